// What kernel files need to launch work on a Space.
#pragma once

#include <optional>

#include "exec/device_watcher.hpp"
#include "exec/space.hpp"
#include "exec/this_thread.hpp"
#include "exec/versions.hpp"

namespace gridcheck::detail {

using DeviceExec = Kokkos::DefaultExecutionSpace;
using HostExec = Kokkos::DefaultHostExecutionSpace;
inline constexpr bool has_device = !std::is_same_v<DeviceExec, HostExec>;

struct Space::Instance {
  HostExec host;
  std::optional<DeviceExec> device;
  std::optional<DeviceExec> idle_device;  ///< The caller's, if the data is on the host.
};

/// Calls `kernel(exec)` with the host's instance. Threads that it cannot serve work alone, and so
/// does a caller with work for only one, which is not worth waking the others.
template <class Kernel>
void on_host(const Space& space, const Kernel& kernel, [[maybe_unused]] bool for_one = false) {
#ifdef KOKKOS_ENABLE_OPENMP
  if (for_one || !versions::host_space_serves_this_thread()) return kernel(ThisThread());
#endif
  [[maybe_unused]] const versions::AllThreads all_threads;
  kernel(space.instance().host);
}

/// Calls `request`, which gives the device a kernel, a copy or a fence. Throws Error, which says
/// that the device could not do `what`, if it is refused or earlier work has failed.
void ask_device(const char* what, FunctionRef<void()> request);

/// Calls `kernel(exec)` with the Kokkos instance behind `space`. `items` says about how many cells
/// or counters it will touch. Throws Error if a device refuses it.
template <class Kernel>
void on(const Space& space, Index items, const Kernel& kernel) {
  const auto launch = [&] {
    if constexpr (has_device) {
      if (const auto& device = space.instance().device) return kernel(*device);
    }
    const DeviceWork work(space.on_device());
    on_host(space, kernel, items < 4096 || space.threads() == 1);
  };
  space.on_device() ? ask_device("run a kernel", launch) : launch();
}

/// Passes a kernel's functor as an argument. Else those above 512 bytes share one buffer of
/// constant memory, and each launch waits for the one before it on any instance.
using LightWeight = Kokkos::Experimental::WorkItemProperty::HintLightWeight_t;

/// `0..count` with 64-bit indices, which are not the default on devices.
template <class Exec>
auto range(const Exec& exec, Index count) {
  return Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, LightWeight>(exec, 0, count);
}

/// An atomic addition that the whole device sees. Returns the total before it.
KOKKOS_INLINE_FUNCTION Index fetch_add(Index* total, Index amount) {
#ifdef __CUDA_ARCH__
  // Which 64-bit types Kokkos adds in a compare-and-swap loop depends on its version.
  return static_cast<Index>(atomicAdd(reinterpret_cast<unsigned long long*>(total),
                                      static_cast<unsigned long long>(amount)));
#else
  return Kokkos::atomic_fetch_add(total, amount);
#endif
}

KOKKOS_INLINE_FUNCTION void add_to_total(Index* total, Index amount) { fetch_add(total, amount); }

/// A row-major View of scratch memory.
template <class Data, class Exec>
using ViewOf = Kokkos::View<Data, Kokkos::LayoutRight, typename Exec::memory_space,
                            Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

}  // namespace gridcheck::detail
