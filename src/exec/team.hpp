// Launching teams, and what the threads of one share.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "core/tuning.hpp"
#include "exec/kokkos.hpp"

namespace gridcheck::detail::device {

inline constexpr Index most_teams = 4096;
inline constexpr int team_threads = 256;
/// Room for 1,024 threads holds a kernel to 64 registers. So would room for four teams, but Kokkos
/// then grants no threads to a team that needs over a quarter of a multiprocessor's scratch.
using Policy = Kokkos::TeamPolicy<DeviceExec, Kokkos::LaunchBounds<1024, 1>, LightWeight>;
using Team = Policy::member_type;

/// The team scratch that the device grants a kernel.
inline Index team_scratch_bytes() {
  // Less what aligning it may cost.
  return lesser(tuning().team_scratch_bytes, Index{Policy::scratch_size_max(0)} - 16);
}

/// Queues a kernel for one team or more, each as large as the device allows. On the host, where
/// tests run the kernels, a team is all threads. Throws Error if it cannot run.
template <class Kernel>
void for_teams(const Space& space, const std::string& label, Index teams, Index scratch_bytes,
               const Kernel& kernel) {
  ask_device("run a kernel", [&] {
    [[maybe_unused]] const versions::AllThreads all_threads;
    const DeviceWork work;
    const DeviceExec& exec = *space.instance().device;
    const auto scratch = Kokkos::PerTeam(static_cast<int>(scratch_bytes + 16));
    const Policy probe = Policy(exec, 1, 1).set_scratch_size(0, scratch);
    const auto size = static_cast<int>(
        lesser(team_threads, probe.team_size_max(kernel, Kokkos::ParallelForTag())));
    // Kokkos skips an empty launch in silence.
    if (teams < 1 || size < 1 || scratch_bytes > team_scratch_bytes()) {
      throw std::runtime_error(label + " gets no team with " + std::to_string(scratch_bytes) +
                               " bytes of scratch; Engine::histogram needs none");
    }
    Kokkos::parallel_for(
        label, Policy(exec, static_cast<int>(teams), size).set_scratch_size(0, scratch), kernel);
  });
}

/// All the team's scratch, aligned to 16 bytes. Call it once.
template <class T>
KOKKOS_INLINE_FUNCTION T* team_scratch(const Team& team, Index bytes) {
  char* memory = static_cast<char*>(team.team_shmem().get_shmem(bytes + 16));
  memory += (16 - reinterpret_cast<std::uintptr_t>(memory) % 16) % 16;
#ifdef __CUDA_ARCH__
  __builtin_assume(__isShared(memory));  // Else each access finds that out at run time.
#endif
  return reinterpret_cast<T*>(memory);
}

/// An atomic addition that only the team need see. Kokkos' atomics are for the whole device.
KOKKOS_INLINE_FUNCTION std::uint32_t team_add(std::uint32_t* sum, std::uint32_t amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(sum, amount);
#else
  return Kokkos::atomic_fetch_add(sum, amount);
#endif
}

/// Calls `visit(i)` for `0..count`, with neighbouring threads on neighbouring i. TeamThreadRange
/// would do that on a device only, and tests on the host should see the same interleaving.
template <class Count, class Visit>
KOKKOS_INLINE_FUNCTION void strided(const Team& team, Count count, const Visit& visit) {
  for (Count i = team.team_rank(); i < count; i += team.team_size()) visit(i);
}

/// A reduction over the team, with the result on all its threads.
template <class Reducer>
KOKKOS_INLINE_FUNCTION Index over_team(const Team& team, Index mine) {
  team.team_reduce(Reducer(mine));
  team.team_barrier();  // Kokkos 3.4 lets the next reduction overwrite this one's result.
  return mine;
}

KOKKOS_INLINE_FUNCTION Index team_sum(const Team& team, Index mine) {
  return over_team<Kokkos::Sum<Index>>(team, mine);
}

}  // namespace gridcheck::detail::device
