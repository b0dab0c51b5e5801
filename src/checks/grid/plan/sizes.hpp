// How much scratch memory each kernel needs. The plan adds these up, and the kernels keep to them.
#pragma once

#include "checks/grid/rules/compiled_rules.hpp"
#include "core/tuning.hpp"

namespace gridcheck::detail {

inline constexpr Index cache_line = 64;

/// Device memory has a mirror on the host.
inline Index copies_of_scratch(bool on_device) { return on_device ? 2 : 1; }

/// Whether a row with a column for every value would be almost all zeros, for groups of this size.
inline bool is_sparse(Index size, Index values) { return values / 64 > greater(size, 4); }

/// A row of the histogram, and its totals.
inline Index row_bytes(Index size, Index values) {
  return 8 * (is_sparse(size, values) ? 2 * size : lesser(values, max_size / 16)) + 40;
}

/// One bit per code, from the blank's on, in whole words.
inline Index words_per_group(Index values) { return divide_up(values + 2, 64); }

/// Boxes and lists of up to so many cells are checked by comparing their cells with each other.
inline constexpr Index most_compared = 16;
/// Windows may be, up to so many: their cells need not be gathered into lanes.
inline constexpr Index most_compared_in_window = 64;

enum class WindowKernel {
  comparing,  ///< Each cell with those before it.
  sliding,    ///< Through a table.
  adding,     ///< Each value's counts in all windows, from shifted copies of the cells.
};

/// The cheapest per window. The unit is a comparison of two bytes in a vector, and the factors are
/// measured: a counter for each value is several times as quick as a hash table.
inline WindowKernel window_kernel(const Groups& family, bool marks) {
  Index additions = 3;
  Index longest = 1;
  for (int axis = 0; axis < axes; ++axis) {
    additions +=
        63 - __builtin_clzll(family.shape[axis]) + __builtin_popcountll(family.shape[axis]) - 1;
    longest = greater(longest, family.shape[axis]);
  }
  const Index size = family.largest;
  const Index sliding = (family.values <= 1 << 16 ? 400 : 2300) * lesser(size / longest, 1 << 12);
  const Index comparing =
      size <= most_compared_in_window
          ? (size * size / 2 + 4 * size) * code_bytes(family.values) * (marks ? 2 : 1)
          : INT64_MAX;
  if (family.bounds.at_least == 0 && family.sums == nullptr && family.values < 255 &&
      2 * family.values * additions <= lesser(comparing, sliding))
    return WindowKernel::adding;
  return size <= most_compared || comparing <= sliding ? WindowKernel::comparing
                                                       : WindowKernel::sliding;
}

/// What one host thread works in, to check the groups of a family. Sizes count elements.
struct WorkerSizes {
  static constexpr Index most_hashed = Index{1} << 16;
  static constexpr Index most_values = Index{1} << 23;  ///< In a table with a counter for each.
  /// Boxes at least this wide are read where they lie.
  static constexpr Index shortest_run = 32;

  /// `cells` says about how many there are to check.
  WorkerSizes(const Groups& family, Index cells, bool column_major, bool marks)
      : code(code_bytes(family.values)), block(greater(256, tuning().block_bytes / code)) {
    const Index size = family.largest;
    const Index values = family.values;
    if (family.form == Form::windows) windows = window_kernel(family, marks);
    const bool is_tiny =
        family.form == Form::windows ? windows == WindowKernel::comparing : size <= most_compared;
    // A counter for each value must not take longer to clear than the cells to count.
    const Index worthwhile = greater(lesser(16 * cells, 1 << 20), 8 * lesser(size, most_values));
    is_direct = !is_tiny && values <= lesser(greater(1 << 16, worthwhile), most_values);
    is_possible =
        family.is_stencil() ? size <= 1 << 20 : size <= (is_direct ? INT32_MAX : most_hashed);
    if (!is_possible) return;
    if (family.is_stencil()) block = 4 * greater(block, size);
    places = family.is_stencil() ? 2 * size + block / 4 : 2 * block;
    if (windows == WindowKernel::adding)
      places = 6 * block * code_bytes(size) / 4;  // Three arrays of two blocks.
    counters =
        is_direct ? values + 2 : slots_for(family.is_stencil() && size < 1024 ? 4 * size : size);
    if (marks && windows == WindowKernel::sliding) unmarked = counters;
    if (is_direct && family.bounds.at_most == 1 && family.sums == nullptr)
      flags = 64 * words_per_group(values);
    if (family.form != Form::boxes) return;
    for (int n = axes; n-- > 0;) {
      if (family.board[nth_axis(n, column_major)] > 1) axis = nth_axis(n, column_major);
    }
    const Index lines = size / family.shape[axis];
    if (family.shape[axis] < shortest_run && lines >= 64 && family.lattice[axis] > 1)
      pitch = (divide_up(lines, band()) | 1) * band();  // Odd, to spread over the cache's sets.
  }

  /// Of a hash table.
  static Index slots_for(Index codes) { return Index{4} << (64 - __builtin_clzll(codes | 3)); }

  /// Lines that are transposed together.
  Index band() const { return code == 1 ? 64 : 32; }
  /// Each buffer of codes has room for vectors that reach beyond them.
  Index buffer_bytes() const { return round_up(block * code, cache_line) + 17 * cache_line; }
  Index least() const {
    return 3 * buffer_bytes() + round_up(4 * places, cache_line) +
           round_up(4 * (counters + unmarked), cache_line) + (is_direct ? flags : counters * code) +
           cache_line;
  }

  /// Short of memory, each wrong window is marked by itself.
  WorkerSizes within(Index bytes) const {
    WorkerSizes sizes = *this;
    if (least() > bytes) sizes.unmarked = 0;
    return sizes;
  }

  /// Thin boxes are transposed in strips. Wider ones read memory better, until they leave the
  /// cache.
  Index widest_strip() const { return pitch == 0 ? 0 : (pitch * code <= 33000 ? 256 : 128); }
  Index strip_column_bytes() const { return (band() + pitch) * code; }
  Index wanted() const { return least() + widest_strip() * strip_column_bytes(); }

  int code;
  Index block;
  bool is_possible = false;
  bool is_direct = false;  ///< Whether a code is the number of its counter, or is hashed.
  WindowKernel windows = WindowKernel::comparing;
  Index places = 0;
  Index counters = 0;
  Index unmarked = 0;  ///< Further counters, for the marks of a window that slides.
  Index flags = 0;
  int axis = axes - 1;  ///< The fastest in memory.
  Index pitch = 0;      ///< Of a strip's columns.
};

/// For a histogram of all of a family's boxes, of which each host thread has a copy.
struct PrivateHistogramSizes {
  static constexpr Index most_counters = Index{1} << 17;
  static constexpr Index chunk = 2048;

  Index groups;
  Index values;

  Index counters() const { return groups * (values + 2); }
  Index per_worker() const { return round_up(8 * counters(), cache_line) + 8 * chunk; }
  Index shared() const { return groups * (8 * values + 48) + 4 * cache_line; }
};

/// What the group screen of a device works in, beside its teams' scratch.
struct TeamScreenSizes {
  static constexpr int counters = 4;               ///< Of 32 bits, in each group's table.
  static constexpr Index most_cells = 0xffffffff;  ///< In a group: what those can count.

  Index values;

  Index table() const { return 8 * words_per_group(values) + 4 * Index{counters}; }
  /// The totals and, in case that a team's scratch is too small for them, its bits.
  Index least() const { return round_up(16 + table(), cache_line); }
  Index wanted(Index team_scratch) const {
    return (table() > team_scratch / 2 ? 512 : 1) * least();
  }
};

/// What one host thread works in, to check small boards.
struct StackSizes {
  static constexpr Index stack = 64;  ///< Boards at a time: the most lanes that a vector has.
  static constexpr Index most_screened = 1024;  ///< Cells of a board.

  /// The screens, on the host and on a device, take only some.
  static bool has_screen(const BoardRules& rules) {
    return rules.cells <= most_screened && rules.values <= 32;
  }

  Index cells;
  Index values;

  /// With room for the blank cell, and for a vector load that starts at the last one.
  Index buffer_bytes() const { return stack * (cells + 1) * code_bytes(values) + cache_line; }
  Index total() const { return 4 * buffer_bytes(); }
};

}  // namespace gridcheck::detail
