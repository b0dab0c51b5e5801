// How much scratch memory each kernel needs. The plan adds these up, and the kernels keep to them.
#pragma once

#include "core/compiled_rules.hpp"

namespace gridcheck::detail {

inline constexpr Index cache_line = 64;

/// Device memory has a mirror on the host.
inline Index copies_of_scratch(bool on_device) { return on_device ? 2 : 1; }

/// Whether a row with a column for every value would be almost all zeros.
inline bool is_sparse(const GroupSet& family, Index values) {
  return values / 64 > greater(family.largest, 4);
}

/// A row of the histogram with its blanks and its verdict.
inline Index row_bytes(const GroupSet& family, Index values) {
  return 8 * (is_sparse(family, values) ? 2 * family.largest : lesser(values, max_size / 16)) + 32;
}

/// Screens work on codes (see Alphabet) of this size. 0 if there are too many values for them.
inline int code_bytes(Index values) {
  if (values + 1 <= 0xffff) return 2;
  return values + 1 <= 0xffffffff ? 4 : 0;
}

/// One bit a code, from the blank's on, in whole words.
inline Index words_per_group(Index values) { return divide_up(values + 2, 64); }

/// What one host thread of the group screen works in.
struct GroupScreenSizes {
  static constexpr Index buffer_codes = 1024;
  /// Lines that are transposed together: a cache line of 16-bit codes.
  static constexpr Index band = 32;
  /// Groups at least this wide are read where they lie.
  static constexpr Index shortest_run = 32;

  Index values;

  Index marks() const { return 64 * words_per_group(values); }
  Index buffer() const { return buffer_codes * code_bytes(values); }
  Index least() const { return marks() + buffer(); }

  /// The codes in one transposed line. An odd number of bands spreads lines over the cache's sets.
  static Index pitch(Index lines) { return (divide_up(lines, band) | 1) * band; }
  /// Cells across a strip. Wider ones read memory better, until the strip leaves the cache.
  Index strip_width(Index lines) const { return lines * code_bytes(values) <= 32768 ? 256 : 128; }
  /// What each cell of a strip's width adds.
  Index strip_column(Index lines) const { return (band + pitch(lines)) * code_bytes(values); }
};

/// What the group screen of a device works in, beside its teams' scratch.
struct TeamScreenSizes {
  static constexpr int counters = 10;              ///< Of 32 bits, in each group's table.
  static constexpr Index most_cells = 0xffffffff;  ///< In a group: what those can count.

  Index values;

  Index table() const { return 8 * words_per_group(values) + 4 * Index{counters}; }
  /// The totals and, in case that a team's scratch is too small for them, its bits.
  Index least() const { return round_up(16 + table(), cache_line); }
  Index wanted(Index team_scratch) const {
    return (table() > team_scratch / 2 ? 512 : 1) * least();
  }
};

/// What one host thread of the board screen works in.
struct BoardScreenSizes {
  static constexpr Index stack = 64;  ///< Boards at a time: the most lanes that a vector has.
  static constexpr Index most_values = 32;
  static constexpr Index most_cells = 1024;

  Index cells;
  Index values;

  /// With room for a vector load that starts at the last cell.
  Index codes() const { return stack * cells + cache_line; }
  Index lined_up() const { return stack * (cells + 1); }
  Index total() const { return 2 * codes() + lined_up(); }
};

}  // namespace gridcheck::detail
