// The definition of every result: count(group, value).
#pragma once

#include "checks/grid/histogram/members.hpp"
#include "checks/grid/rules/compiled_rules.hpp"
#include "checks/grid/tile.hpp"
#include "comm/comm.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// The histogram of some groups, one row each, in scratch memory.
struct CountTable {
  Index rows = 0;
  Index width = 0;
  Index* counts = nullptr;  ///< rows x width, and then:
  Index* filled = nullptr;  ///< for each row, its cells that are not blank.
  /// Null if column c counts the value with code c + 1. For a huge range of values, rows x width:
  /// the sorted codes that each group holds. Then the first column with a code counts it.
  Index* codes = nullptr;

  GRIDCHECK_INLINE Index code(Index row, Index column) const {
    return codes == nullptr ? column + 1 : codes[row * width + column];
  }

  GRIDCHECK_INLINE Index column(Index row, Index wanted) const {
    if (codes == nullptr) return wanted - 1;
    Index low = 0;
    for (Index high = width; low < high;) {
      const Index middle = low + (high - low) / 2;
      if (code(row, middle) < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
};

/// Takes a table of zeros, with a row for each of the members' slots.
CountTable take_table(Arena& arena, const Comm& comm, const Members& members, bool sparse);

/// Counts the members' values.
void add_cells(const Space& space, const Members& members, const CountTable& table);

/// Sums the ranks' counts on rank 0, or on all. Collective.
void merge_counts(Arena& arena, const Comm& comm, const CountTable& table, bool on_all_ranks);

/// One Totals for each row, in scratch memory.
Totals* add_up(Arena& arena, const CountTable& table, const Groups& family);

/// Marks the members that take part in a violation.
void mark_members(const Space& space, const Members& members, const CountTable& table,
                  const Totals* totals);

/// Fills CountTable::codes with what all ranks hold of the groups. Collective.
void gather_codes(Arena& arena, const Comm& comm, const Members& members, const CountTable& table);

}  // namespace gridcheck::detail
