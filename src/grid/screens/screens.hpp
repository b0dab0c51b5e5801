// Screens are fast kernels that clear groups, cells or boards. What they do not clear goes to the
// histogram, which alone produces violations. Each works within `bytes` of scratch memory, and
// leaves its answers in the memory of its space.
#pragma once

#include <cstdint>
#include <vector>

#include <gridcheck/report.hpp>

#include "core/compiled_rules.hpp"
#include "core/tile.hpp"
#include "exec/arena.hpp"
#include "grid/plan/sizes.hpp"

namespace gridcheck::detail {

/// The cells that a screen came across, other than good values.
struct Seen {
  Index blanks = 0;
  Index faults = 0;  ///< If 0, no cell is out of range or, if checked, off its given.

  Seen& operator+=(const Seen& other) {
    blanks += other.blanks;
    faults += other.faults;
    return *this;
  }
};

/// Boxes to screen, and where the answers go: one a box, row-major within `groups`. A box counts
/// with the cells that it has in `cells`, and is left alone if it has none.
struct GroupScreen {
  Tile tile;
  Region cells;
  Point shape;
  bool needs_all_values = false;  ///< Then a stray takes the place of one, and counts as a value.
  Region groups;
  /// The cells that hold values, less the distinct values among them: 0 clears the group. A device
  /// counts every stray as a value.
  Index* excess = nullptr;
  /// If set, the distinct values are not subtracted but written here, words_per_group() each, to be
  /// merged with other ranks'.
  std::uint64_t* bits = nullptr;
};

Seen screen_groups(Arena& arena, Index bytes, const GroupScreen& job);

/// Takes the set bits of each of `rows` rows from its excess.
void subtract_bits(const Space& space, const std::uint64_t* bits, Index words, Index rows,
                   Index* excess);

/// Looks at every cell of `count` slabs of a region, and leaves one Seen a slab.
void screen_cells(const Space& space, const LocalBlock& block, const Region& region, int axis,
                  Index count, Seen* slabs);

/// Dense codes for a region, of code_bytes() each.
inline Tile tile_of_codes(const char* data, const Region& region, const Alphabet& alphabet,
                          bool column_major) {
  return {data, code_bytes(alphabet.size) == 2 ? CellType::u16 : CellType::u32, region,
          dense_strides(region.extent, column_major), alphabet.of_codes()};
}

/// Writes the codes of a region's cells to the same cells of `to`, from tile_of_codes().
void copy_codes(const Space& space, const Tile& from, const Region& region, const Tile& to);

/// The rules of a small board, as the board screen takes them.
struct BoardRules {
  explicit BoardRules(const CompiledRules& grid);

  int cells = 0;
  int values = 0;
  int side = 0;  ///< n, if there are n values, n * n cells and n cells in each group; else 0.
  bool classic = false;  ///< Whether the groups are just those of a 9x9 Sudoku.
  /// Of all groups that forbid repeats, one after another. Kernels take a group's first cell and
  /// then pairs, so each has an odd size: the cell numbered `cells` pads it, and is always blank.
  std::vector<std::uint16_t> members;
  std::vector<std::uint16_t> sizes;
  std::vector<std::uint16_t> holes;
};

/// Judges whole boards of a batch by their range, givens and repeats. `invalid` is certain; the
/// other statuses hold unless the rules ask for more. Either output may be null.
Tally screen_boards(Arena& arena, Index bytes, const BoardRules& rules, const LocalBlock& block,
                    const Region& boards, Status* statuses, Index* blanks);

// A group with as many cells as there are values is complete exactly when it holds each value. Give
// each value a random key: the keys of a complete group add up to the sum of all keys, and those of
// any other miss at least one, and so add up to that with probability 2^-64.

/// A family of boxes, and one sum for each.
struct KeySums {
  Point shape;
  Point lattice;
  std::uint64_t* sums = nullptr;
};

/// Adds the key of each cell of a region to the sums of its groups: for two extents, in one pass.
/// `keys` has one for each code.
void add_keys(const Space& space, const Tile& tile, const Region& region, const std::uint64_t* keys,
              const std::vector<KeySums>& families);

}  // namespace gridcheck::detail
