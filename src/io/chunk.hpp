#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace gridcheck::io {

/// Bytes where a cell is a character. Numbers get more room, so that 257 stays 257, and a
/// rules file may have any 64-bit values.
using CellArray =
    std::variant<std::vector<std::uint8_t>, std::vector<std::uint32_t>, std::vector<std::int64_t>>;

/// Whole boards that follow one another in a file.
struct Chunk {
  CellArray cells;                   ///< Board after board, row-major; a blank is the rules' own.
  std::vector<std::uint8_t> givens;  ///< Likewise, if the file has puzzles beside its boards.
  std::vector<std::int64_t> lines;   ///< The line on which each board starts, from 1; 0 in .npy.
  std::int64_t boards_before = 0;    ///< In this file.

  std::int64_t boards() const { return static_cast<std::int64_t>(lines.size()); }
};

}  // namespace gridcheck::io
