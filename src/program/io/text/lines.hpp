#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "program/io/parts/part.hpp"
#include "program/io/read_position.hpp"

namespace gridcheck::io {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

/// The lines of UTF-8 text. LF, CRLF and CR all end a line.
class Lines {
 public:
  /// From the start of the file. A pipe keeps these lines, so that they can be read again.
  explicit Lines(Input& input) : input_(input) { input.seek(0); }
  /// Those of a part, numbered as in the whole file.
  Lines(Input& input, const FilePart& part, Reached reached = {});

  /// Overwrites `line`; false at the end. Throws InputError for a line past the limit.
  bool next(std::string& line);

  /// Calls `take(line)` until it returns false, and says whether it did. An Error from it
  /// becomes an InputError at that line.
  template <class Take>
  bool take_while(const Take& take) {
    for (std::string line; next(line);) {
      const std::int64_t first = number_;
      try {
        if (!take(std::string_view(line))) return true;
      } catch (const Error& error) {
        throw InputError(name(), first, error.what());
      }
    }
    return false;
  }
  template <class Take>
  void for_each(const Take& take) {
    take_while([&](std::string_view line) { return take(line), true; });
  }

  /// All lines after the last.
  FilePart rest() const { return {offset(), end_, {number_}}; }
  const std::string& name() const { return input_.name(); }
  /// Of the last line, from 1.
  std::int64_t number() const { return number_; }
  /// The offsets of the last line, and of the next.
  std::int64_t last_start() const { return last_start_; }
  std::int64_t offset() const { return input_.offset(); }
  /// What ended the last line, if that is LF or CRLF and next() has left out nothing else.
  std::string_view plain_end() const { return plain_end_; }

  void go_to(const ReadPosition& place);
  /// Goes to the first line that starts at `offset` or later.
  void go_to_line(std::int64_t offset);
  /// Passes over lines of one length, their ends included.
  void skip(std::int64_t count, std::int64_t length);

 private:
  Input& input_;
  std::int64_t end_ = INT64_MAX;
  Reached reached_;
  std::int64_t number_ = 0;
  std::int64_t last_start_ = -1;
  std::string_view plain_end_;
};

}  // namespace gridcheck::io
