#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "io/input.hpp"

namespace gridcheck::io {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

/// The lines of UTF-8 or UTF-16 text, as UTF-8. LF, CRLF and CR all end a line.
class Lines {
 public:
  /// Throws InputError for a kind of file that is known not to be text.
  explicit Lines(Input& input);

  /// Overwrites `line`; false at the end. Throws InputError for a line past the limit.
  bool next(std::string& line);

  const std::string& name() const { return input_.name(); }
  /// Of the last line, from 1.
  std::int64_t number() const { return number_; }

 private:
  enum class Encoding : std::uint8_t { utf8, little_endian, big_endian };

  /// Each appends up to the next line end, and returns whether it found one or the file ended.
  bool append_utf8(std::string& line);
  bool append_utf16(std::string& line);
  void skip_line_end();
  /// The code unit `offset` units ahead, or -1.
  int unit(std::size_t offset);

  Input& input_;
  Encoding encoding_ = Encoding::utf8;
  std::int64_t number_ = 0;
};

}  // namespace gridcheck::io
