#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "io/lines.hpp"

namespace gridcheck::io {

inline constexpr std::string_view spaces = " \t";

/// A line with cells on it, less its comment and the spaces around it. Never empty.
struct Record {
  std::string text;
  std::int64_t line = 0;
  bool after_gap = false;  ///< An empty line or a comment line comes just before it.
};

/// The records of a file. One can look ahead, since a pipe cannot be read twice.
class Records {
 public:
  explicit Records(const std::string& path) : lines_(path) {}

  /// Overwrites `record` with the next one; false at the end.
  bool next(Record& record);

  /// The records to come: at least `count`, unless the file ends first.
  const std::deque<Record>& peek(std::size_t count);

  const std::string& name() const { return lines_.name(); }

 private:
  bool read(Record& record);

  Lines lines_;
  std::deque<Record> ahead_;
};

}  // namespace gridcheck::io
