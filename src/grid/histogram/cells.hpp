// The part of the definition that judges single cells, and the search for a violation's cells.
#pragma once

#include "core/tile.hpp"
#include "exec/arena.hpp"
#include "grid/histogram/members.hpp"

namespace gridcheck::detail {

struct CellCounts {
  Index blanks = 0;
  Index strays = 0;   ///< Cells out of range.
  Index changed = 0;  ///< Cells that differ from their given.
};

/// One CellCounts per slot, on the host, in scratch memory.
const CellCounts* count_cells(Arena& arena, const Members& members, const LocalBlock& block);

/// Which cells to look for.
struct Match {
  enum class What { code, changed_given, any };
  What what = What::any;
  Index code = 0;

  GRIDCHECK_INLINE bool operator()(const LocalBlock& block, const Point& cell) const {
    if (what == What::code) return block.cells.code(cell) == code;
    return what == What::any || block.changed_given(cell);
  }
};

/// A cell's number, and what it holds or, for a changed given, should hold.
struct Hit {
  Index cell = 0;
  Number value;
};

/// Calls `take` with the lowest `most` matching cells of one slot, in ascending order, until it
/// returns false. Works within `bytes` of scratch memory.
void find_cells(Arena& arena, Index bytes, const Members& members, const LocalBlock& block,
                Match match, Index most, FunctionRef<bool(const Hit&)> take);

}  // namespace gridcheck::detail
