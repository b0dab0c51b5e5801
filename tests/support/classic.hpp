#pragma once

#include <string_view>
#include <vector>

namespace support {

/// The best-known Sudoku puzzle: valid, with 51 blanks.
inline std::vector<int> classic() {
  constexpr std::string_view text =
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  std::vector<int> cells;
  for (const char c : text) cells.push_back(c == '.' ? 0 : c - '0');
  return cells;
}

}  // namespace support
