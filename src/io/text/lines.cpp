#include "io/text/lines.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gridcheck::io {

Lines::Lines(Input& input) : input_(input) {
  using namespace std::string_view_literals;
  const std::string_view start = input.at(0, 4);
  if (start == "\xFF\xFE\0\0"sv || start == "\0\0\xFE\xFF"sv) {
    throw InputError(name(), "this is UTF-32 text: save it as UTF-8");
  }
  if (starts_with(start, "\x1F\x8B") || start == "PK\x03\x04") {
    throw InputError(name(), "this is a compressed file: unpack it first");
  }
  // Without a byte-order mark, the zero half of the first character gives UTF-16 away.
  if (start.size() < 2) return;
  if (starts_with(start, "\xFF\xFE") || start[1] == '\0') encoding_ = Encoding::little_endian;
  if (starts_with(start, "\xFE\xFF") || start[0] == '\0') encoding_ = Encoding::big_endian;
}

int Lines::unit(std::size_t offset) {
  const std::size_t size = encoding_ == Encoding::utf8 ? 1 : 2;
  const std::string_view bytes = input_.peek(size * (offset + 1));
  if (bytes.size() < size * (offset + 1)) return -1;
  const int first = static_cast<unsigned char>(bytes[size * offset]);
  const int last = static_cast<unsigned char>(bytes.back());
  if (size == 1) return first;
  return encoding_ == Encoding::little_endian ? last << 8 | first : first << 8 | last;
}

bool Lines::append_utf8(std::string& line) {
  const std::string_view bytes = input_.peek(4096);
  const std::string_view before_feed = bytes.substr(0, bytes.find('\n'));
  const std::size_t length = std::min(before_feed.size(), before_feed.find('\r'));
  line.append(bytes.data(), length);
  input_.skip(length);
  return length < bytes.size() || bytes.empty();
}

bool Lines::append_utf16(std::string& line) {
  const int code = unit(0);
  if (code < 0 && !input_.peek(1).empty())
    throw InputError(name(), number_, "the UTF-16 text is cut short");
  if (code < 0 || code == '\n' || code == '\r') return true;
  input_.skip(2);
  // The halves of a surrogate pair stay apart. They can only be part of a title or a comment.
  if (code >= 0x800) line += static_cast<char>(0xE0 | code >> 12);
  if (code >= 0x80)
    line += static_cast<char>(code >= 0x800 ? 0x80 | (code >> 6 & 0x3F) : 0xC0 | code >> 6);
  line += static_cast<char>(code >= 0x80 ? 0x80 | (code & 0x3F) : code);
  return false;
}

void Lines::skip_line_end() {
  const int first = unit(0);
  std::size_t units = first < 0 ? 0 : 1;
  if (first == '\r' && unit(1) == '\n') units = 2;
  // Writing CRLF in text mode on Windows doubles the CR.
  if (first == '\r' && unit(1) == '\r' && unit(2) == '\n') units = 3;
  plain_end_ = first == '\n' ? "\n" : units == 2 ? "\r\n" : "";
  input_.skip(units * (encoding_ == Encoding::utf8 ? 1 : 2));
}

bool Lines::next(std::string& line) {
  if (input_.peek(1).empty()) return false;
  line.clear();
  ++number_;
  last_start_ = input_.offset();
  for (bool whole = false; !whole;) {
    whole = encoding_ == Encoding::utf8 ? append_utf8(line) : append_utf16(line);
    if (line.size() > max_line_bytes) {
      throw InputError(
          name(), number_,
          fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
    }
  }
  skip_line_end();
  // Files joined by `cat` have a byte-order mark on later lines too.
  if (starts_with(line, "\xEF\xBB\xBF")) {
    line.erase(0, 3);
    plain_end_ = {};
  }
  return true;
}

void Lines::go_to(const ReadPosition& place) {
  input_.seek(place.offset);
  number_ = place.before.lines;
  last_start_ = place.last_line;
}

void Lines::go_to_line(std::int64_t offset) {
  const std::int64_t size = is_utf8() ? 1 : 2;
  input_.seek((offset - 1) / size * size);
  std::string rest;
  next(rest);
}

void Lines::skip(std::int64_t count, std::int64_t length) {
  input_.skip(count * length);
  number_ += count;
  last_start_ = input_.offset() - length;
}

}  // namespace gridcheck::io
