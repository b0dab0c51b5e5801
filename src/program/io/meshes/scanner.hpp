#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "program/io/input.hpp"
#include "program/io/stored_number.hpp"

namespace gridcheck::io {

/// Reads words, numbers and bytes, for formats that mix them. Several may share an input. The
/// methods throw InputError, and their views are valid until the next call.
class Scanner {
 public:
  /// Skips a byte-order mark at the start.
  explicit Scanner(Input& input, std::int64_t offset = 0);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  ~Scanner() = default;

  std::int64_t offset() const { return start_ + (at_ - window_.data()); }
  void seek(std::int64_t offset);

  /// Up to a space or a '<', and so empty before that and at the end.
  std::string_view word();
  /// The rest of this one, without its end.
  std::string line();

  template <class T>
  T number() {
    skip_spaces();
    T value{};
    const auto [rest, error] = std::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, value);
    if (error != std::errc() || (rest != end_ && !ends_word(*rest)))
      expected(std::is_integral_v<T> ? "an integer" : "a number", word());
    at_ = rest;
    return value;
  }
  /// The same, for a number of items.
  std::int64_t count() { return checked_count(number<std::int64_t>()); }
  std::int64_t checked_count(std::int64_t count) const;

  /// Exactly so many.
  const char* bytes(std::int64_t count) {
    if (end_ - at_ < count) require(count);
    at_ += count;
    return at_ - count;
  }
  /// At least `least` unless the file ends, without passing them.
  std::string_view ahead(std::int64_t least);
  void skip_bytes(std::int64_t count);
  void skip_words(std::int64_t count);
  /// False if the text never comes.
  bool skip_past(std::string_view text);

  /// Names the line or, in binary data, the byte.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void expected(const std::string& what, std::string_view found);

  bool is_binary = false;

 private:
  static constexpr std::int64_t longest_word = 512;
  static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
  static bool ends_word(char c) { return is_space(c) || c == '<'; }

  void skip_spaces() {
    do {
      while (is_space(*at_)) ++at_;  // The window ends with a zero.
    } while (end_ - at_ < longest_word && refill(longest_word));
  }
  /// False if it has had all already.
  bool refill(std::int64_t least);
  void require(std::int64_t count);

  Input& input_;
  std::string window_;
  std::int64_t start_ = 0;
  bool is_last_ = false;
  const char* at_ = window_.data();
  const char* end_ = at_;
};

}  // namespace gridcheck::io
