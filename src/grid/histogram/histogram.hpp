// The definition of every result: count(group, value).
#pragma once

#include "comm/comm.hpp"
#include "core/compiled_rules.hpp"
#include "core/tile.hpp"
#include "exec/arena.hpp"
#include "grid/histogram/members.hpp"

namespace gridcheck::detail {

/// The histogram of some groups, one row each, in scratch memory.
struct CountTable {
  Index rows = 0;
  Index width = 0;
  Index* counts = nullptr;  ///< rows x width, and then:
  Index* blanks = nullptr;  ///< one a row.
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

/// What one row of a CountTable comes to.
struct Verdict {
  Index too_many = 0;  ///< Values above the upper bound.
  Index enough = 0;    ///< Values that occur, and reach the lower bound.
  std::int64_t sum = 0;
};

/// Counts the members' values, and sums the ranks' counts on rank 0. Collective.
CountTable count(Arena& arena, const Comm& comm, const Members& members, const Tile& tile,
                 bool sparse);

/// One Verdict a row, in scratch memory. Sums are of the rules' values, and are made on request.
Verdict* judge(Arena& arena, const CountTable& table, Bounds bounds, const Alphabet& alphabet,
               bool with_sums);

/// Fills CountTable::codes with what all ranks hold of the groups. Collective.
void gather_codes(Arena& arena, const Comm& comm, const Members& members, const Tile& tile,
                  const CountTable& table);

}  // namespace gridcheck::detail
