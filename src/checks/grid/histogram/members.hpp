// How the histogram's kernels reach the cells of chosen groups, whatever their form.
#pragma once

#include "checks/grid/rules/groups.hpp"
#include "checks/grid/tiles.hpp"
#include "checks/grid/tiling.hpp"

namespace gridcheck::detail {

/// The cells that some groups have in some tiles. Each group has a slot in the kernel's output,
/// and its cells are cut into runs, one per thread, so that finding a cell's place is paid once per
/// run.
struct Members {
  Groups groups;
  Tiles tiles;
  const Index* ids = nullptr;  ///< The group in each slot.
  Index slots = 0;
  Index largest = 0;  ///< Of these groups.
  Index runs_per_slot = 1;

  Index most_cells() const { return slots * largest; }
  GRIDCHECK_INLINE Index runs() const { return slots * runs_per_slot; }
  GRIDCHECK_INLINE Index slot(Index run) const { return run / runs_per_slot; }
  /// Within its board.
  GRIDCHECK_INLINE Index group(Index slot) const { return ids[slot] % groups.per_board(); }

  GRIDCHECK_INLINE Point anchor(Index slot) const {
    Point point = groups.anchor(group(slot));
    point[0] = ids[slot] / groups.per_board();
    return point;
  }

  /// Calls `visit(tile, cell)` for the cells of one run.
  template <class Visit>
  GRIDCHECK_INLINE void for_each_cell(Index run, const Visit& visit) const {
    const Point at = anchor(slot(run));
    const Index part = run % runs_per_slot;
    if (groups.form == Form::boxes) {
      // By the tiles, since most of a long line may be a gap.
      return tiles.for_each(cells_of(at, groups.shape),
                            [&](const MaskedTile& tile, const Region& held) {
                              const Index begin = fraction(held.size(), part, runs_per_slot);
                              const Index end = fraction(held.size(), part + 1, runs_per_slot);
                              Point cell = held.point(begin);
                              for (Index n = begin; n < end; ++n, held.advance(cell))
                                visit(tile, cell);
                            });
    }
    const Index k = group(slot(run)) % groups.per_anchor;
    const Index size = groups.exists(at, k) ? groups.size(group(slot(run))) : 0;
    const MaskedTile* tile = nullptr;
    for (Index n = part; n < size; n += runs_per_slot) {
      const Point cell = groups.cell(at, k, n);
      tile = tiles.find(cell, tile);
      if (tile != nullptr) visit(*tile, cell);
    }
  }
};

}  // namespace gridcheck::detail
