#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/chunk.hpp"
#include "io/format.hpp"
#include "io/records.hpp"

namespace gridcheck::io {

/// The boards of one file, a chunk at a time, so that memory does not grow with their number.
/// Throws InputError for malformed input, which includes a file with no boards, and
/// std::system_error for a file that cannot be read.
class Reader {
 public:
  /// "-" is standard input.
  Reader(const std::string& path, const ReadOptions& options);

  const Format& format() const { return format_; }

  /// Overwrites `chunk` with the next boards, a few million cells or one board; false at the end.
  bool next(Chunk& chunk);

 private:
  /// Appends the board that starts with `record_`.
  template <class Cell>
  void read_board(std::vector<Cell>& cells);

  /// Appends `record_`, which must have `count` cells.
  template <class Cell>
  void read_record(std::vector<Cell>& cells, std::int64_t count);

  Records records_;
  Format format_;
  Record record_;
  std::int64_t boards_ = 0;
};

}  // namespace gridcheck::io
