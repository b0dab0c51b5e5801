// The sum over each placement of a box, for all placements at once, in vectors.
#pragma once

#include <utility>

#include "checks/grid/geometry.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::host {

/// Returns the array whose element i is the sum of `items` over the box at i, for the first
/// `count - dot(shape - 1, stride)` elements. That is one of the three arrays, and the other two
/// are overwritten. A length is built up from its highest bit, so it takes about log2 passes.
template <class Count>
Count* box_sums(Count* items, Count* spare, Count* other, Index count, const Point& shape,
                const Point& stride) {
  for (int axis = 0; axis < axes; ++axis) {
    if (shape[axis] == 1) continue;
    const Index step = stride[axis];
    const Count* sums = items;
    for (int bit = 62 - __builtin_clzll(shape[axis]); bit >= 0; --bit) {
      const Index half = shape[axis] >> (bit + 1);
      const Index length = shape[axis] >> bit;
      vectorized([=, n = count - (length - 1) * step](auto) {
        Count* __restrict const out = spare;
        if (length % 2 == 0) {
          for (Index i = 0; i < n; ++i) out[i] = sums[i] + sums[i + half * step];
        } else {
          for (Index i = 0; i < n; ++i)
            out[i] = sums[i] + sums[i + half * step] + items[i + 2 * half * step];
        }
      });
      sums = spare;
      std::swap(spare, other);
    }
    std::swap(items, other);
    count -= (shape[axis] - 1) * step;
  }
  return items;
}

}  // namespace gridcheck::detail::host
