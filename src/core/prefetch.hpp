#pragma once

#include <cstdint>

#include "core/index.hpp"

namespace gridcheck::detail {

/// Starts to load an element into the host's cache, and if it is read `Once`, only into the first.
/// The index may lie outside the array.
template <bool Once = false, class T>
GRIDCHECK_INLINE void prefetch([[maybe_unused]] const T* array, [[maybe_unused]] Index index) {
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__) && !defined(__SYCL_DEVICE_ONLY__)
  const auto address = reinterpret_cast<std::uintptr_t>(array) + sizeof(T) * index;
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0,
                     Once ? 0 : 3);  // NOLINT(*-no-int-to-ptr)
  asm volatile("");                  // Or GCC deletes a loop that only prefetches.
#endif
}

}  // namespace gridcheck::detail
