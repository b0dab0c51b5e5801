#include "program/io/text/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridcheck::io {

Lines::Lines(Input& input, const FilePart& part, Reached reached) : Lines(input) {
  if (part.begin > 0) go_to_line(part.begin);
  end_ = part.end;
  number_ = part.before.lines;
  reached_ = std::move(reached);
  input.hold(false);
}

bool Lines::next(std::string& line) {
  if (offset() >= end_ || input_.peek(1).empty()) return false;
  line.clear();
  if (++number_ % 4096 == 0 && reached_) reached_(offset());
  last_start_ = input_.offset();
  for (bool whole = false; !whole;) {
    const std::string_view bytes = input_.peek(4096);
    const std::string_view before_feed = bytes.substr(0, bytes.find('\n'));
    const std::size_t length = std::min(before_feed.size(), before_feed.find('\r'));
    line.append(bytes.data(), length);
    input_.skip(length);
    whole = length < bytes.size() || bytes.empty();
    if (line.size() > max_line_bytes) {
      throw InputError(
          name(), number_,
          fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
    }
  }
  // Writing CRLF in text mode on Windows doubles the CR.
  const std::string_view end = starts_with(input_.peek(1), "\r") ? input_.peek(3) : input_.peek(1);
  plain_end_ = end == "\n" ? "\n" : starts_with(end, "\r\n") ? "\r\n" : "";
  input_.skip(end == "\r\r\n" ? 3 : std::max(plain_end_.size(), end.substr(0, 1).size()));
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
  input_.seek(offset - 1);
  std::string rest;
  next(rest);
}

void Lines::skip(std::int64_t count, std::int64_t length) {
  input_.skip(count * length);
  number_ += count;
  last_start_ = input_.offset() - length;
}

}  // namespace gridcheck::io
