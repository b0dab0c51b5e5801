#pragma once

#include "core/index.hpp"

namespace gridcheck::detail {

/// Heap sort: Kokkos 3.4 has no sort that one device thread can call.
GRIDCHECK_INLINE void sort(Index* data, Index count) {
  for (Index start = count / 2, end = count; end > 1;) {
    Index sinking = 0;
    if (start > 0) {
      sinking = data[--start];
    } else {
      sinking = data[--end];
      data[end] = data[0];
    }
    Index hole = start;
    for (Index child = 2 * hole + 1; child < end; child = 2 * hole + 1) {
      if (child + 1 < end && data[child] < data[child + 1]) ++child;
      if (data[child] <= sinking) break;
      data[hole] = data[child];
      hole = child;
    }
    data[hole] = sinking;
  }
}

}  // namespace gridcheck::detail
