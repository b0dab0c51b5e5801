#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program/io/output_file.hpp"

namespace gridcheck::io {

/// Writes boards a row at a time, so that one may be larger than memory: as .npy if the path ends
/// so, else as text that Reader reads. Throws std::system_error if it cannot.
class Writer {
 public:
  /// Throws Error for a side too large for text.
  Writer(const std::string& path, std::int64_t side, std::int64_t boards);

  /// The next row: `side` values up to `side`, with 0 for a blank.
  void write_row(const std::vector<std::uint32_t>& row);

  /// Puts the file in place, after the last row.
  void commit() { file_.commit(); }

 private:
  bool is_npy_;
  OutputFile file_;
  std::int64_t side_;
  std::int64_t rows_written_ = 0;
  std::string bytes_;
};

}  // namespace gridcheck::io
