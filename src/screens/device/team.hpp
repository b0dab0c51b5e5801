// What the screens for devices share: launching teams, and reading cells 16 bytes a thread.
#pragma once

#include <cstdint>
#include <string>

#include "plan/tuning.hpp"
#include "rules/tile.hpp"
#include "runtime/kokkos.hpp"

namespace gridcheck::detail::device {

inline constexpr int team_threads = 256;
using Policy = Kokkos::TeamPolicy<DeviceExec, Kokkos::LaunchBounds<team_threads, 1>, LightWeight>;
using Team = Policy::member_type;

/// The team scratch that a kernel may ask for.
inline Index team_scratch_bytes() {
  // Less what aligning it may cost.
  return lesser(tuning().team_scratch_bytes, Index{Policy::scratch_size_max(0)} - 16);
}

/// Queues a kernel. On the host, where tests run it, a team is all threads.
template <class Kernel>
void for_teams(const Space& space, const std::string& label, Index teams, Index scratch_bytes,
               const Kernel& kernel) {
  if (teams == 0) return;
  [[maybe_unused]] const versions::AllThreads all_threads;
  const DeviceExec& exec = *space.instance().device;
  const auto scratch = Kokkos::PerTeam(static_cast<int>(scratch_bytes + 16));
  const Policy probe = Policy(exec, 1, 1).set_scratch_size(0, scratch);
  const auto size =
      static_cast<int>(lesser(team_threads, probe.team_size_max(kernel, Kokkos::ParallelForTag())));
  Kokkos::parallel_for(
      label, Policy(exec, static_cast<int>(teams), size).set_scratch_size(0, scratch), kernel);
}

/// All the team's scratch, aligned for a Word. Call it once.
template <class T>
KOKKOS_INLINE_FUNCTION T* team_scratch(const Team& team, Index bytes) {
  char* memory = static_cast<char*>(team.team_shmem().get_shmem(bytes + 16));
  return reinterpret_cast<T*>(memory + (16 - reinterpret_cast<std::uintptr_t>(memory) % 16) % 16);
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

/// One load's worth of cells.
struct __attribute__((aligned(16), may_alias)) Word {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  /// Takes the first cell off, which has `size` bytes.
  KOKKOS_FUNCTION std::uint64_t pop(int size) {
    const std::uint64_t first = size == 8 ? low : low & ((std::uint64_t{1} << 8 * size) - 1);
    low = size == 8 ? high : low >> 8 * size | high << (64 - 8 * size);
    high = size == 8 ? 0 : high >> 8 * size;
    return first;
  }

  /// The inverse.
  KOKKOS_FUNCTION void push(std::uint64_t cell, int size) {
    high = size == 8 ? low : high << 8 * size | low >> (64 - 8 * size);
    low = size == 8 ? cell : low << 8 * size | (cell & ((std::uint64_t{1} << 8 * size) - 1));
  }
};

/// Shares a region among the team, and calls `visit(line, column, count, word)` for each few cells
/// along `axis`: `line` is the region's first cell in their line, and `column` counts from there.
/// Cells that follow each other in memory come in aligned, coalesced 16-byte loads.
template <class Visit>
KOKKOS_INLINE_FUNCTION void for_each_word(const Team& team, const Tile& tile, const Region& region,
                                          int axis, const Visit& visit) {
  const int size = size_of(tile.type);
  const Index stride = tile.stride[axis];
  const Index width = region.extent[axis];
  const Index per_word = stride == 1 ? 16 / size : 1;
  // One more, as a line may start inside a word.
  const Index words = divide_up(width + per_word - 1, per_word);
  const Region lines = region.along(axis, region.offset[axis], region.offset[axis] + 1);
  strided(team, region.empty() ? 0 : lines.size() * words, [&](Index i) {
    const Point line = lines.point(i / words);
    const char* data = tile.address(line);
    const auto lead =
        static_cast<Index>(reinterpret_cast<std::uintptr_t>(data) % 16) / size & (per_word - 1);
    const Index first = i % words * per_word - lead;
    const Index begin = greater(first, 0);
    const Index end = lesser(first + per_word, width);
    Word word;
    if ((end - begin) * size == 16) {
      word = *reinterpret_cast<const Word*>(data + begin * size);
    } else {
      for (Index k = end - 1; k >= begin; --k)
        word.push(load(data, tile.type, k * stride).bits, size);
    }
    if (begin < end) visit(line, begin, static_cast<int>(end - begin), word);
  });
}

}  // namespace gridcheck::detail::device
