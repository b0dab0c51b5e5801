#pragma once

#include "core/index.hpp"

namespace gridcheck::detail {

/// Heap sort: Kokkos 3.4 has no sort that one device thread can call.
template <class T, class Less>
GRIDCHECK_INLINE void sort(T* data, Index count, const Less& is_less) {
  for (Index start = count / 2, end = count; end > 1;) {
    T sinking{};
    if (start > 0) {
      sinking = data[--start];
    } else {
      sinking = data[--end];
      data[end] = data[0];
    }
    Index hole = start;
    for (Index child = 2 * hole + 1; child < end; child = 2 * hole + 1) {
      if (child + 1 < end && is_less(data[child], data[child + 1])) ++child;
      if (!is_less(sinking, data[child])) break;
      data[hole] = data[child];
      hole = child;
    }
    data[hole] = sinking;
  }
}

GRIDCHECK_INLINE void sort(Index* data, Index count) {
  sort(data, count, [](Index a, Index b) { return a < b; });
}

}  // namespace gridcheck::detail
