// Words of 32 bits, in the forms for which a device has one instruction.
#pragma once

#include <cstdint>

#include "exec/kokkos.hpp"

/// nvcc would unroll a short loop, and spend more on its remainder than that saves.
#ifdef __CUDA_ARCH__
#define GRIDCHECK_NO_UNROLL _Pragma("unroll 1")
#else
#define GRIDCHECK_NO_UNROLL
#endif

namespace gridcheck::detail {

/// One load or store.
struct __attribute__((aligned(8), may_alias)) WordPair {
  std::uint32_t words[2];
};

/// The bit that stands for a number, in its word of a bitmap.
KOKKOS_INLINE_FUNCTION std::uint32_t bit_of_word(std::uint32_t number) {
#ifdef __CUDA_ARCH__
  return __funnelshift_l(0, 1, number);
#else
  return 1U << number % 32;
#endif
}

KOKKOS_INLINE_FUNCTION int bits_in_word(std::uint32_t word) {
#ifdef __CUDA_ARCH__
  return __popc(word);
#else
  return count_bits(word);
#endif
}

}  // namespace gridcheck::detail
