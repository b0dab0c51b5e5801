#include "histogram/cells.hpp"

#include <numeric>

#include "histogram/histogram.hpp"
#include "runtime/kokkos.hpp"

namespace gridcheck::detail {

namespace kernels {

template <class Exec>
void census(const Exec& exec, const Members& members, const Held& held, Census* totals) {
  static const std::string label = "gridcheck::histogram::census";
  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        Census found;
        members.for_each_cell(run, [&](const Point& cell) {
          const Index code = held.cells.code(cell);
          found.blanks += code == Alphabet::blank_code ? 1 : 0;
          found.strays += code == held.cells.alphabet.stray_code() ? 1 : 0;
          found.changed += held.changed_given(cell) ? 1 : 0;
        });
        Census& total = totals[members.slot(run)];
        if (found.blanks != 0) Kokkos::atomic_add(&total.blanks, found.blanks);
        if (found.strays != 0) Kokkos::atomic_add(&total.strays, found.strays);
        if (found.changed != 0) Kokkos::atomic_add(&total.changed, found.changed);
      });
}

template <class Exec>
void count_matches(const Exec& exec, const Members& members, const Held& held, Match match,
                   Index* counts) {
  static const std::string label = "gridcheck::histogram::count_matches";
  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        Index count = 0;
        members.for_each_cell(run, [&](const Point& cell) { count += match(held, cell) ? 1 : 0; });
        counts[run] = count;
      });
}

/// Writes the matches `begin..end`. `ends[run]` is how many there are up to the end of a run.
template <class Exec>
void list_matches(const Exec& exec, const Members& members, const Held& held, Match match,
                  const Index* ends, Index begin, Index end, Hit* hits) {
  static const std::string label = "gridcheck::histogram::list_matches";
  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        Index n = run == 0 ? 0 : ends[run - 1];
        if (greater(n, begin) >= lesser(ends[run], end)) return;
        const Tile& shown = match.what == Match::What::changed_given ? held.givens : held.cells;
        members.for_each_cell(run, [&](const Point& cell) {
          if (!match(held, cell)) return;
          if (n >= begin && n < end) {
            hits[n - begin] = {Region{{}, members.groups.board}.number(cell),
                               shown.number(cell).bits};
          }
          ++n;
        });
      });
}

}  // namespace kernels

const Census* take_census(Scratch& scratch, const Members& members, const Held& held) {
  auto* totals = scratch.take_zeros<Census>(members.slots);
  const Members runs = members.cut(8 * run_length(scratch.space()));
  on(scratch.space(), runs.most_cells(),
     [&](const auto& exec) { kernels::census(exec, runs, held, totals); });
  return scratch.download(totals, members.slots);
}

void find_cells(Scratch& scratch, Index bytes, const Members& members, const Held& held,
                Match match, Index most, FunctionRef<bool(const Hit&)> take) {
  const Scratch::Frame frame(scratch);
  const Space& space = scratch.space();
  const Index room = lesser(bytes / 32, Index{1} << 16);
  const Members runs = members.cut(256, room);

  auto* ends = scratch.take<Index>(runs.runs());
  on(space, runs.most_cells(),
     [&](const auto& exec) { kernels::count_matches(exec, runs, held, match, ends); });
  Index* counts = scratch.download(ends, runs.runs());
  std::partial_sum(counts, counts + runs.runs(), counts);
  scratch.upload(ends, runs.runs());

  const Index wanted = lesser(most, counts[runs.runs() - 1]);
  auto* hits = scratch.take<Hit>(lesser(room, wanted));
  for (Index begin = 0; begin < wanted; begin += room) {
    const Index end = lesser(begin + room, wanted);
    on(space, runs.most_cells(), [&](const auto& exec) {
      kernels::list_matches(exec, runs, held, match, ends, begin, end, hits);
    });
    const Hit* found = scratch.download(hits, end - begin);
    for (Index i = 0; i < end - begin; ++i) {
      if (!take(found[i])) return;
    }
  }
}

}  // namespace gridcheck::detail
