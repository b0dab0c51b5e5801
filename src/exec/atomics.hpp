// Updates of memory that several threads share. One that works `alone` is spared the atomic. For
// files that include Kokkos.
#pragma once

#include <cstdint>

#include "exec/kokkos.hpp"

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define GRIDCHECK_DEVICE_CODE
#endif

namespace gridcheck::detail {

inline bool works_alone(const Space& space) { return !space.on_device() && space.threads() == 1; }

/// Calls `visit` with that as a type, for kernels that are compiled both ways.
template <class Visit>
auto with_alone(const Space& space, const Visit& visit) {
  return works_alone(space) ? visit(std::true_type()) : visit(std::false_type());
}

template <class T>
KOKKOS_INLINE_FUNCTION T load_shared(const T* place) {
#ifdef GRIDCHECK_DEVICE_CODE
  return *static_cast<const volatile T*>(place);
#else
  return __atomic_load_n(place, __ATOMIC_RELAXED);
#endif
}

template <class T>
KOKKOS_INLINE_FUNCTION void store_shared(T* place, T value) {
#ifdef GRIDCHECK_DEVICE_CODE
  *static_cast<volatile T*>(place) = value;
#else
  __atomic_store_n(place, value, __ATOMIC_RELAXED);
#endif
}

/// Adds to a counter, and returns what it held.
template <class T>
KOKKOS_INLINE_FUNCTION T advance(T* counter, bool alone, Index amount = 1) {
  const auto step = static_cast<T>(amount);
  if (alone) return (*counter += step) - step;
  if constexpr (std::is_same_v<T, Index>) {
    return fetch_add(counter, step);
  } else {
    return Kokkos::atomic_fetch_add(counter, step);
  }
}

/// Returns the bits that were set before.
KOKKOS_INLINE_FUNCTION std::uint64_t set_bits(std::uint64_t* word, std::uint64_t bits, bool alone) {
  if (!alone) return Kokkos::atomic_fetch_or(word, bits);
  const std::uint64_t before = *word;
  *word = before | bits;
  return before;
}

/// Raises a shared number to `number`, if that is higher. As in fetch_add(), Kokkos may take a loop
/// of compare-and-swaps, which many threads on one address would repeat very often.
template <class T>
KOKKOS_INLINE_FUNCTION void raise_to(T* place, T number) {
  static_assert(sizeof(T) == 8);
#ifdef __CUDA_ARCH__
  using Native = std::conditional_t<std::is_signed_v<T>, long long, unsigned long long>;
  atomicMax(reinterpret_cast<Native*>(place), static_cast<Native>(number));
#else
  Kokkos::atomic_fetch_max(place, number);
#endif
}

/// The highest of some numbers. Memory that is all zeros is one that has seen none.
struct Maximum {
  std::uint64_t bits = 0;

  KOKKOS_FUNCTION static Maximum of(Index number) {
    return {static_cast<std::uint64_t>(number ^ INT64_MIN)};
  }
  KOKKOS_FUNCTION Index get() const { return static_cast<Index>(bits) ^ INT64_MIN; }
  KOKKOS_FUNCTION void add(Maximum other, bool alone) {
    // Most numbers change nothing, and need no atomic.
    if (other.bits <= load_shared(&bits)) return;
    if (alone) bits = other.bits;
    if (!alone) raise_to(&bits, other.bits);
  }
};

/// Likewise the lowest.
struct Minimum {
  Maximum complement;

  KOKKOS_FUNCTION static Minimum of(Index number) { return {Maximum::of(~number)}; }
  KOKKOS_FUNCTION Index get() const { return ~complement.get(); }
  KOKKOS_FUNCTION bool is_empty() const { return complement.bits == 0; }
  KOKKOS_FUNCTION void add(Minimum other, bool alone) { complement.add(other.complement, alone); }
};

}  // namespace gridcheck::detail
