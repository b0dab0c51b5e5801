// Kernels on the calling thread alone. Kokkos::Serial will not do: a default OpenMP build of Kokkos
// lacks it, and it runs only one thread's kernel at a time.
#pragma once

#include <cstdint>
#include <string>

#include "core/index.hpp"
#include "exec/versions.hpp"

namespace gridcheck::detail {

/// Stands in for an execution space.
struct ThisThread {
  using memory_space = Kokkos::HostSpace;

  static int concurrency() { return 1; }
  static void fence(const std::string& /*label*/ = {}) {}
};

/// Stands in for a RangePolicy.
struct PlainLoop {
  Index count;

  PlainLoop set_chunk_size(int /*size*/) const { return *this; }
};

inline PlainLoop range(ThisThread /*exec*/, Index count) { return {count}; }

using Kokkos::parallel_for;
using Kokkos::parallel_scan;

template <class Kernel>
void parallel_for(const std::string& label, PlainLoop loop, const Kernel& kernel) {
  // A profiler expects one kernel at a time.
  const bool is_seen = Kokkos::Profiling::profileLibraryLoaded() && !versions::in_parallel_region();
  std::uint64_t id = 0;
  if (is_seen) Kokkos::Profiling::beginParallelFor(label, 0, &id);
  for (Index i = 0; i < loop.count; ++i) kernel(i);
  if (is_seen) Kokkos::Profiling::endParallelFor(id);
}

template <class Kernel>
void parallel_scan(const std::string& label, PlainLoop loop, const Kernel& kernel) {
  typename Kernel::value_type sum{};
  parallel_for(label, loop, [&](Index i) { kernel(i, sum, true); });
}

}  // namespace gridcheck::detail
