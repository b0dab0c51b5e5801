#pragma once

#include "checks/grid/tile.hpp"
#include "exec/space.hpp"

namespace gridcheck::detail {

/// Whether a given with this code is a mistake. Without a blank, it is the way to give nothing.
GRIDCHECK_INLINE bool is_stray_given(const Alphabet& alphabet, Index code) {
  return alphabet.has_blank && code > alphabet.size;
}

/// Throws the Error for such a given, in the space's memory. `grid` is the extent of one board.
[[noreturn]] void refuse_given(const Space& space, const Tile& givens, const Point& grid,
                               const Point& cell);

}  // namespace gridcheck::detail
