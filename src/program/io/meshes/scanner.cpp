#include "program/io/meshes/scanner.hpp"

#include <fmt/format.h>

#include "program/io/meshes/piece.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {

namespace {
constexpr std::int64_t portion = 1 << 16;
}

Scanner::Scanner(Input& input, std::int64_t offset) : input_(input) {
  seek(offset == 0 && input.at(0, 3) == "\xEF\xBB\xBF" ? 3 : offset);
}

void Scanner::seek(std::int64_t offset) {
  if (offset < start_ || offset - start_ > static_cast<std::int64_t>(window_.size())) {
    window_.clear();
    start_ = offset;
    is_last_ = false;
    end_ = window_.data();
  }
  at_ = window_.data() + (offset - start_);
}

bool Scanner::refill(std::int64_t least) {
  if (is_last_) return false;
  const auto wanted = static_cast<std::size_t>(std::max(least, portion));
  start_ = offset();
  window_ = input_.at(start_, wanted);
  is_last_ = window_.size() < wanted;
  at_ = window_.data();
  end_ = at_ + window_.size();
  return true;
}

void Scanner::require(std::int64_t count) {
  if (count <= input_.size().value_or(INT64_MAX) - offset()) refill(count);
  if (end_ - at_ < count) fail("the file is cut short, or a count before this is too high");
}

std::string_view Scanner::ahead(std::int64_t least) {
  if (end_ - at_ < least) refill(least);
  return {at_, static_cast<std::size_t>(end_ - at_)};
}

std::string_view Scanner::word() {
  skip_spaces();
  const char* const first = at_;
  while (at_ != end_ && !ends_word(*at_)) ++at_;
  return {first, static_cast<std::size_t>(at_ - first)};
}

std::string Scanner::line() {
  const std::string_view text = ahead(portion / 2);
  const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view end = text.substr(length, 3);
  at_ += length + (end == "\r\r\n" ? 3 : starts_with(end, "\r\n") ? 2 : end.substr(0, 1).size());
  return std::string(text.substr(0, length));
}

std::int64_t Scanner::checked_count(std::int64_t count) const {
  if (count < 0 || count > most_items) fail(fmt::format("{} is impossible as a count", count));
  return count;
}

void Scanner::skip_bytes(std::int64_t count) {
  if (count == 0) return;
  if (count > input_.size().value_or(INT64_MAX) - offset()) require(count);
  seek(offset() + count - 1);
  bytes(1);
}

void Scanner::skip_words(std::int64_t count) {
  for (; count > 0; --count) {
    if (word().empty()) expected("a number", "");
  }
}

bool Scanner::skip_past(std::string_view text) {
  for (;;) {
    const std::string_view bytes = ahead(portion / 2);
    const std::size_t found = bytes.find(text);
    if (found == npos && is_last_) return false;
    at_ += found == npos ? bytes.size() - text.size() : found + text.size();
    if (found != npos) return true;
  }
}

void Scanner::fail(const std::string& cause) const {
  if (is_binary) throw InputError(input_.name(), fmt::format("byte {}: {}", offset(), cause));
  std::int64_t line = 1;
  for (std::int64_t first = 0; first < offset(); first += portion) {
    const std::string_view text = input_.at(first, std::min(portion, offset() - first));
    if (text.empty()) break;
    line += std::count(text.begin(), text.end(), '\n');
  }
  throw InputError(input_.name(), line, cause);
}

void Scanner::expected(const std::string& what, std::string_view found) {
  if (!found.empty())
    fail(fmt::format("expected {}, not {}: this is damaged, or a count before it is false", what,
                     shown(found)));
  fail(fmt::format("expected {}, but {}", what,
                   ahead(1).empty() ? "the file is cut short" : "the data ends here"));
}

}  // namespace gridcheck::io
