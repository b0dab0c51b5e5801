#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "io/input.hpp"
#include "io/read_position.hpp"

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
  /// The offsets of the last line, and of the next.
  std::int64_t last_start() const { return last_start_; }
  std::int64_t offset() const { return input_.offset(); }
  bool is_utf8() const { return encoding_ == Encoding::utf8; }
  /// What ended the last line, if that is LF or CRLF and next() has left out nothing else.
  std::string_view plain_end() const { return plain_end_; }

  void go_to(const ReadPosition& place);
  /// Goes to the first line that starts at `offset` or later.
  void go_to_line(std::int64_t offset);
  /// Passes over lines of one length, their ends included.
  void skip(std::int64_t count, std::int64_t length);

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
  std::int64_t last_start_ = -1;
  std::string_view plain_end_;
};

}  // namespace gridcheck::io
