// The fast kernels for cells in device memory. A screen only clears groups or boards, and leaves
// the others to the histogram.
#pragma once

#include <cstdint>
#include <vector>

#include "checks/grid/fingerprints.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail::device {

/// Checks groups of up to 16 cells that are no part of a batch, in one launch unless some are
/// listed. Returns whether all their cells hold values.
bool compare_cells(Workspace& workspace, int family, const CellSource& cells, Regions groups,
                   Collector& collector);

struct Screened {
  bool are_clear;   ///< The boxes hold nothing but different values.
  bool are_values;  ///< They hold nothing but values.
};

/// Screens boxes that allow each value once, and whose cells are all in the tile, in `bytes` of the
/// arena. `excess` gets for each box, row-major, its cells that are not blank, less its different
/// values: 0 clears it.
Screened screen_groups(Arena& arena, Index bytes, const Tile& tile, const Point& shape,
                       const Region& groups, Index* excess);

/// Judges whole boards of a batch by their range, givens and repeats. `invalid` is certain; the
/// other statuses hold unless the rules ask for more. Either output may be null.
Tally screen_boards(Arena& arena, const BoardRules& rules, const LocalBlock& block,
                    const Region& boards, Status* statuses, Index* blanks);

/// Adds the key of each cell of a tile to the sums of its groups.
void add_keys(const Space& space, const Tile& tile, const std::uint64_t* keys,
              const std::vector<KeySums>& families);

}  // namespace gridcheck::detail::device
