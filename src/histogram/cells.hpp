// The part of the definition that judges single cells, and the search for a violation's cells.
#pragma once

#include "histogram/members.hpp"
#include "rules/tile.hpp"
#include "runtime/scratch.hpp"

namespace gridcheck::detail {

struct Census {
  Index blanks = 0;
  Index strays = 0;   ///< Cells out of range.
  Index changed = 0;  ///< Cells that differ from their given.
};

/// One Census a slot, on the host, in scratch memory.
const Census* take_census(Scratch& scratch, const Members& members, const Held& held);

/// Which cells to look for.
struct Match {
  enum class What { code, changed_given, any };
  What what = What::any;
  Index code = 0;

  GRIDCHECK_INLINE bool operator()(const Held& held, const Point& cell) const {
    if (what == What::code) return held.cells.code(cell) == code;
    return what == What::any || held.changed_given(cell);
  }
};

/// A cell's number, and what it holds or, for a changed given, should hold.
struct Hit {
  Index cell = 0;
  std::int64_t value = 0;
};

/// Calls `take` with the lowest `most` matching cells of one slot, in ascending order, until it
/// returns false. Works within `bytes` of scratch memory.
void find_cells(Scratch& scratch, Index bytes, const Members& members, const Held& held,
                Match match, Index most, FunctionRef<bool(const Hit&)> take);

}  // namespace gridcheck::detail
