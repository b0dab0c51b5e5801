// Arithmetic on sizes and positions, for host and device code.
#pragma once

#include <cstdint>

// Kokkos' own annotation would drag its headers into all of the library.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define GRIDCHECK_INLINE __host__ __device__ inline
#else
#define GRIDCHECK_INLINE inline
#endif

// Unrolled, a loop keeps its small arrays in registers, and its constant tables cost nothing.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define GRIDCHECK_UNROLL _Pragma("unroll")
#elif defined(__GNUC__) && !defined(__CUDACC__)
#define GRIDCHECK_UNROLL _Pragma("GCC unroll 8")
#else
#define GRIDCHECK_UNROLL
#endif

namespace gridcheck::detail {

using Index = std::int64_t;

/// The most cells, values or possible violations, so that sums of a few never overflow.
inline constexpr Index max_size = Index{1} << 62;

/// How often something may occur.
struct Bounds {
  Index at_least = 0;
  Index at_most = 1;
};

GRIDCHECK_INLINE Index lesser(Index a, Index b) { return a < b ? a : b; }
GRIDCHECK_INLINE Index greater(Index a, Index b) { return a < b ? b : a; }
GRIDCHECK_INLINE Index divide_up(Index a, Index b) { return (a + b - 1) / b; }
GRIDCHECK_INLINE Index round_up(Index a, Index b) { return divide_up(a, b) * b; }

/// For the limits in Options.
inline Index capped(Index count, std::uint64_t limit) {
  return static_cast<std::uint64_t>(count) < limit ? count : static_cast<Index>(limit);
}

/// `extent * k / n`, rounded up, without overflow.
GRIDCHECK_INLINE Index fraction(Index extent, Index k, Index n) {
  return extent / n * k + divide_up(extent % n * k, n);
}

/// Compilers know this form, and use the processor's instruction where there is one.
GRIDCHECK_INLINE int count_bits(std::uint64_t word) {
  word -= word >> 1U & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + (word >> 2U & 0x3333333333333333U);
  return static_cast<int>(((word + (word >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >>
                          56U);
}

/// The place of the lowest bit that is set. There must be one.
GRIDCHECK_INLINE int lowest_bit(std::uint64_t word) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(word)) - 1;
#else
  return __builtin_ctzll(word);
#endif
}

}  // namespace gridcheck::detail
