// Kernels over a range, in runs. For files that include Kokkos.
#pragma once

#include <string>

#include "histogram/histogram.hpp"
#include "histogram/items.hpp"
#include "runtime/kokkos.hpp"

namespace gridcheck::detail {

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
  const Runs<Body> runs{begin, end, run_length(space), body};
  on(space, end - begin, [&](const auto& exec) {
    Kokkos::parallel_for(label, range(exec, divide_up(end - begin, runs.length)), runs);
  });
}

template <class Count>
struct Summing {
  Count count;
  Index* total;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    Index sum = 0;
    for (Index i = begin; i < end; ++i) sum += count(i);
    if (sum != 0) Kokkos::atomic_add(total, sum);
  }
};

/// The sum of `count(i)` over `0..size`.
template <class Count>
Index sum_of(Scratch& scratch, const std::string& label, Index size, const Count& count) {
  const Scratch::Frame frame(scratch);
  auto* total = scratch.take_zeros<Index>(1);
  for_runs(scratch.space(), label, 0, size, Summing<Count>{count, total});
  return *scratch.download(total, 1);
}

/// A run first counts its items, so that it takes its place in the outbox with one atomic.
template <class Make>
struct Emit {
  Make make;
  Outbox outbox;
  Index* size;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    Outbox trial{outbox.filter};
    make(begin, end, trial);
    if (trial.size == 0) return;
    Outbox mine = outbox;
    mine.size = Kokkos::atomic_fetch_add(size, trial.size);
    make(begin, end, mine);
  }
};

/// `make(begin, end, outbox)` must put the same items each time that it is called.
template <class Make>
Source source_of(const Space& space, const char* label, Index count, Index most_per_index,
                 const Make& make) {
  return {count, most_per_index,
          [&space, label = std::string(label), make](Index begin, Index end, const Outbox& outbox,
                                                     Index* size) {
            for_runs(space, label, begin, end, Emit<Make>{make, outbox, size});
          }};
}

}  // namespace gridcheck::detail
