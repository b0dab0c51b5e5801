#include "io/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "io/input_error.hpp"

namespace gridcheck::io {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

/// Names the kinds of file that would otherwise be refused for a puzzling first character.
void refuse_other_kinds(const std::string& name, std::string_view start) {
  if (starts_with(start, "\x93NUMPY")) {
    throw InputError(name, "this is a .npy file, and only text files can be read");
  }
  if (starts_with(start, "\xFF\xFE") || starts_with(start, "\xFE\xFF")) {
    throw InputError(name, "this is UTF-16 or UTF-32 text: save it as UTF-8");
  }
  if (starts_with(start, "\x1F\x8B") || starts_with(start, "PK\x03\x04")) {
    throw InputError(name, "this is a compressed file, and only text files can be read");
  }
}

int close_unless_stdin(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

Lines::Lines(const std::string& path)
    : name_(path),
      buffer_(2 * max_line_bytes),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close_unless_stdin) {
  if (!file_) throw std::system_error(errno, std::generic_category(), name_ + ": cannot open");
  refill();
  refuse_other_kinds(name_, unread_);
}

void Lines::refill() {
  if (std::feof(file_.get()) != 0) return;
  const std::size_t kept = unread_.size();
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  const std::size_t got = std::fread(buffer_.data() + kept, 1, buffer_.size() - kept, file_.get());
  if (std::ferror(file_.get()) != 0) {
    throw std::system_error(errno, std::generic_category(), name_ + ": cannot read");
  }
  unread_ = {buffer_.data(), kept + got};
}

std::optional<std::string_view> Lines::next() {
  std::size_t end = unread_.find('\n');
  if (end == npos) {
    // The buffer is larger than any line allowed, so one refill finds the end or proves the excess.
    refill();
    if (unread_.empty()) return std::nullopt;
    end = unread_.find('\n');
  }
  std::string_view line = unread_.substr(0, end);
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  ++number_;

  // Files joined by `cat` have a mark on later lines too.
  if (starts_with(line, byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  while (!line.empty() && line.back() == '\r') line.remove_suffix(1);
  // Passing over one would let a comment swallow the boards behind it.
  if (line.find('\r') != npos) {
    throw InputError(name_, number_, "a carriage return inside a line: end lines with LF or CRLF");
  }
  if (line.size() > max_line_bytes) {
    throw InputError(name_, number_,
                     fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
  }
  return line;
}

}  // namespace gridcheck::io
