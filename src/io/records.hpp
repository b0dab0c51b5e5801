#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "io/lines.hpp"

namespace gridcheck::io {

inline constexpr std::string_view spaces = " \t";
inline constexpr int max_nesting = 8;

/// A line, or an innermost JSON array, that may have cells. Its comment is gone, quotes and bars
/// have become spaces, and spaces around it are gone, but not tabs, which may stand around empty
/// cells.
struct Record {
  std::string text;
  std::int64_t line = 0;
  bool after_gap = false;  ///< An empty line, or the end of a nested array, comes just before it.
};

/// The records of a file. One can look ahead, since a pipe cannot be read twice.
class Records {
 public:
  explicit Records(Input& input) : lines_(input) {}

  /// Overwrites `record` with the next one; false at the end.
  bool next(Record& record);

  /// The records to come, up to a few thousand or a few MB.
  const std::deque<Record>& head();

  const std::string& name() const { return lines_.name(); }

 private:
  bool read_line();
  bool is_in_other_section(std::string_view text);
  void scan_arrays(std::string_view text);
  void add(std::string_view text, std::int64_t line);

  Lines lines_;
  std::string line_;
  std::deque<Record> ahead_;
  std::size_t bytes_ = 0;
  bool gap_ = false;
  bool has_sections_ = false;
  bool skipping_ = false;
  int depth_ = 0;  ///< Of arrays.
  Record array_;   ///< The innermost, so far.
};

}  // namespace gridcheck::io
