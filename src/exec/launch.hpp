// Kernels over a range, in runs. For files that include Kokkos.
#pragma once

#include <algorithm>
#include <string>

#include "core/hash.hpp"
#include "exec/arena.hpp"
#include "exec/atomics.hpp"

namespace gridcheck::detail {

/// Keeps a rare path out of the loop that calls it, whose registers it would take.
#ifdef __CUDA_ARCH__
#define GRIDCHECK_COLD KOKKOS_INLINE_FUNCTION
#else
#define GRIDCHECK_COLD __attribute__((noinline)) KOKKOS_FUNCTION
#endif

/// Queues `body(task)` for `0..tasks`, which together touch about so many `items`.
template <class Body>
void for_each_task(const Space& space, const std::string& label, Index tasks, Index items,
                   const Body& body) {
  on(space, items, [&](const auto& exec) { parallel_for(label, range(exec, tasks), body); });
}

template <class Body>
struct Runs {
  Index begin;
  Index end;
  Index length;
  Body body;

  // Flattened, with a copy of its own, a body keeps what it has captured in registers.
  __attribute__((flatten)) KOKKOS_FUNCTION void operator()(Index run) const {
    const Body mine = body;
    mine(begin + run * length, lesser(begin + (run + 1) * length, end));
  }
};

/// Queues `body(first, last)` for runs that together are `begin..end`.
template <class Body>
void for_runs(const Space& space, const std::string& label, Index begin, Index end,
              const Body& body) {
  if (begin >= end) return;
  const Runs<Body> runs{begin, end, run_length(space), body};
  for_each_task(space, label, divide_up(end - begin, runs.length), end - begin, runs);
}

/// Calls `visit(i)` for as many of `0..count` as a run has. On a device, 32 runs share their items
/// out in turn, so that a warp's loads are coalesced.
template <class Visit>
KOKKOS_FORCEINLINE_FUNCTION void for_each_in_run(Index begin, [[maybe_unused]] Index end,
                                                 Index count, const Visit& visit) {
#ifdef GRIDCHECK_DEVICE_CODE
  constexpr Index span = 32 * device_run_length;
  const Index first = (begin & -span) | (begin & (span - 1)) >> 2;
  static_assert(device_run_length == 1 << 2);
  for (Index i = first, last = lesser(first + span, count); i < last; i += 32) visit(i);
#else
  for (Index i = begin, last = lesser(end, count); i < last; ++i) visit(i);
#endif
}

/// Likewise, but calls `visit(first, last)`: on the host once, so that it keeps its own loop.
template <class Visit>
KOKKOS_FORCEINLINE_FUNCTION void for_spans_in_run(Index begin, Index end, Index count,
                                                  const Visit& visit) {
#ifdef GRIDCHECK_DEVICE_CODE
  for_each_in_run(begin, end, count, [&](Index i) { visit(i, i + 1); });
#else
  visit(lesser(begin, count), lesser(end, count));
#endif
}

/// Where the runs for those end.
inline Index end_of_runs(const Space& space, Index count) {
  return space.on_device() ? round_up(count, 32 * device_run_length) : count;
}

template <class Visit>
struct Each {
  Visit visit;
  Index count;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    for_each_in_run(begin, end, count, visit);
  }
};

/// Queues `visit(i)` for `0..count`.
template <class Visit>
void for_each_index(const Space& space, const std::string& label, Index count, const Visit& visit) {
  for_runs(space, label, 0, end_of_runs(space, count), Each<Visit>{visit, count});
}

template <class Body>
struct LongRuns {
  static constexpr Index span = 1024;  ///< Of a host thread, or of a warp.
  Body body;
  Index count;

  __attribute__((flatten)) KOKKOS_FUNCTION void operator()(Index run) const {
#ifdef GRIDCHECK_DEVICE_CODE
    constexpr Index step = 32;
#else
    constexpr Index step = 1;
#endif
    const Index first = (run & -step) * (span / step);
    const Body mine = body;
    mine(first + (run & (step - 1)), lesser(first + span, count), step);
  }
};

/// Queues `body(first, last, step)` for runs that together are `0..count`. It is for so little work
/// per item that starting a device's threads would otherwise be most of it.
template <class Body>
void for_long_runs(const Space& space, const std::string& label, Index count, const Body& body) {
  if (count == 0) return;
  const Index runs = divide_up(count, LongRuns<Body>::span) * (space.on_device() ? 32 : 1);
  for_each_task(space, label, runs, count, LongRuns<Body>{body, count});
}

template <class Body>
struct ScanningRuns {
  /// On a device, Kokkos spends some 300 instructions on each index of a scan.
  static constexpr Index length = 32;
  using value_type = typename Body::value_type;
  Body body;
  Index count;

  KOKKOS_FUNCTION void operator()(Index run, value_type& sum, bool is_final) const {
    value_type own = sum;
    for (Index i = run * length, end = lesser(i + length, count); i < end; ++i)
      body(i, own, is_final);
    sum = own;
  }
};

/// Queues Kokkos' scan `body(i, sum, is_final)` for `0..count`.
template <class Body>
void scan_in_runs(const Space& space, const std::string& label, Index count, const Body& body) {
  const ScanningRuns<Body> runs{body, count};
  on(space, count, [&](const auto& exec) {
    parallel_scan(label, range(exec, divide_up(count, runs.length)), runs);
  });
}

/// Puts `entry` in the first empty slot from `at` on, unless an earlier one `holds` its key. Leaves
/// `at` at whichever that is, and returns whether the key was new.
template <class Slot, class Holds>
KOKKOS_INLINE_FUNCTION bool enter(const HashTable<Slot>& table, Index& at, Slot entry,
                                  const Holds& holds, bool alone = false) {
  for (;; at = table.next(at)) {
    Slot* const slot = table.slots + at;
#ifdef GRIDCHECK_DEVICE_CODE
    Slot there = 0;  // A plain load would race with the other threads' atomics.
#else
    Slot there = __atomic_load_n(slot, __ATOMIC_RELAXED);
#endif
    if (there == 0 && alone) *slot = entry;
    if (there == 0 && !alone) there = Kokkos::atomic_compare_exchange(slot, Slot{0}, entry);
    if (there == 0 || holds(there, at)) return there == 0;
  }
}

struct Sums {
  static constexpr int size = 8;
  Index of[size] = {};

  KOKKOS_FUNCTION Index& operator[](int k) { return of[k]; }
};

template <class Body, int Size>
struct SummingRuns {
  Body body;
  Index* totals;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    Sums sums;
    body(begin, end, sums);
    for (int k = 0; k < Size; ++k) {
      if (sums[k] != 0) add_to_total(totals + k, sums[k]);
    }
  }
};

/// A device has too many threads for an atomic each.
template <class Body, int Size>
struct ReducingRuns {
  using value_type = Index[];
  Index begin;
  Index end;
  Body body;
  unsigned value_count = Size;

  KOKKOS_FUNCTION void operator()(Index run, Index* totals) const {
    Sums sums;
    const Index first = begin + run * device_run_length;
    body(first, lesser(first + device_run_length, end), sums);
    for (int k = 0; k < Size; ++k) {
      if (sums[k] != 0) totals[k] += sums[k];
    }
  }
};

/// Runs `body(first, last, sums)` for runs that together are `begin..end`, and waits. It may use
/// the first `Size` sums.
template <int Size = Sums::size, class Body>
Sums sum_runs(Arena& arena, const std::string& label, Index begin, Index end, const Body& body) {
  if (begin >= end) return {};
  const Space& space = arena.space();
  const Arena::Frame frame(arena);
  auto* const totals = arena.take<Index>(Size);
  const Runs<SummingRuns<Body, Size>> runs{begin, end, run_length(space), {body, totals}};
  const Index count = divide_up(end - begin, runs.length);
  if (!has_device || !space.on_device()) space.zero(totals, 8 * Size);
  on(space, end - begin, [&](const auto& exec) {
    if constexpr (has_device && std::is_same_v<decltype(exec), const DeviceExec&>) {
      Kokkos::parallel_reduce(label, range(exec, count), ReducingRuns<Body, Size>{begin, end, body},
                              ViewOf<Index*, DeviceExec>(totals, Size));
    } else {
      parallel_for(label, range(exec, count), runs);
    }
  });
  Sums sums;
  std::copy_n(arena.download(totals, Size), Size, sums.of);
  return sums;
}

template <class Body>
struct Spans {
  Body body;
  Index count;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    for_spans_in_run(begin, end, count, [&](Index first, Index last) { body(first, last, sums); });
  }
};

/// As sum_runs() for `0..count`, but with a warp's threads on neighbouring items.
template <int Size, class Body>
Sums sum_spans(Arena& arena, const std::string& label, Index count, const Body& body) {
  return sum_runs<Size>(arena, label, 0, end_of_runs(arena.space(), count),
                        Spans<Body>{body, count});
}

template <class Count>
struct Summing {
  Count count;
  Index size;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    for_each_in_run(begin, end, size, [&](Index i) { sums[0] += count(i); });
  }
};

/// The sum of `count(i)` over `0..size`.
template <class Count>
Index sum_of(Arena& arena, const std::string& label, Index size, const Count& count) {
  return sum_runs<1>(arena, label, 0, end_of_runs(arena.space(), size),
                     Summing<Count>{count, size})[0];
}

}  // namespace gridcheck::detail
