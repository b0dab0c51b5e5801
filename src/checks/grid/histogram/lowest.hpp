// How the threads of a kernel find the lowest violations, for files that include Kokkos.
#pragma once

#include <algorithm>

#include <gridcheck/report.hpp>

#include "checks/grid/rules/compiled_rules.hpp"
#include "driver/collector.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

/// A violation's kind and its group or cell make a key, and keys are spread over buckets. One
/// launch finds the lowest of each bucket above the one that the launch before it found.
struct Lowest {
  static constexpr Index places = Index{1} << 60;
  static constexpr Index none = INT64_MAX;

  Index* minima = nullptr;
  const Index* floors = nullptr;
  Index buckets = 0;  ///< A power of two, or 0 in a launch that only counts.

  static Kind kind_of(Index key) { return static_cast<Kind>(key / places); }

  KOKKOS_FUNCTION void offer(Kind kind, Index place) const {
    const Index key = static_cast<Index>(kind) * places + place;
    const auto bucket = static_cast<Index>(mix(0, key) & (buckets - 1));
    if (key > floors[bucket] && key < *static_cast<volatile Index*>(minima + bucket))
      Kokkos::atomic_fetch_min(minima + bucket, key);
  }
};

/// Calls `launch(lowest)`, and then `take(keys, count)` with an array of the arena whose host
/// mirror has ascending keys, until the collector wants no more. It needs 16 bytes for each of
/// `slots`.
template <class Launch, class Take>
void list_lowest(Arena& arena, Index slots, const Collector& collector, int family,
                 const Launch& launch, const Take& take) {
  const Arena::Frame frame(arena);
  const Index buckets = Index{1} << (63 - __builtin_clzll(slots));
  auto* const minima = arena.take<Index>(2 * buckets);
  Index* const keys = arena.host(minima);
  Index* const floors = keys + buckets;
  std::fill_n(floors, buckets, -1);
  const auto is_unwanted = [&](Index key) {
    return key == Lowest::none ||
           !collector.wants({Lowest::kind_of(key), family, key % Lowest::places, INT64_MIN});
  };
  while (collector.capacity() > 0) {
    std::fill_n(keys, buckets, Lowest::none);
    arena.upload(minima, 2 * buckets);
    launch(Lowest{minima, minima + buckets, buckets});
    std::copy_n(arena.download(minima, buckets), buckets, floors);
    Index* const end = std::remove_if(keys, keys + buckets, is_unwanted);
    if (end == keys) return;
    std::sort(keys, end);
    take(minima, capped(end - keys, collector.capacity()));
  }
}

}  // namespace gridcheck::detail
