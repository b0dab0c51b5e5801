#include "grid/histogram/cells.hpp"

#include <numeric>

#include "exec/kokkos.hpp"

namespace gridcheck::detail {

namespace kernels {

template <class Exec>
void count_cells(const Exec& exec, const Members& members, const LocalBlock& block,
                 CellCounts* totals) {
  static const std::string label = "gridcheck::histogram::census";
  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        CellCounts found;
        members.for_each_cell(run, [&](const Point& cell) {
          const Index code = block.cells.code(cell);
          found.blanks += code == Alphabet::blank_code ? 1 : 0;
          found.strays += code == block.cells.alphabet.stray_code() ? 1 : 0;
          found.changed += block.changed_given(cell) ? 1 : 0;
        });
        CellCounts& total = totals[members.slot(run)];
        if (found.blanks != 0) Kokkos::atomic_add(&total.blanks, found.blanks);
        if (found.strays != 0) Kokkos::atomic_add(&total.strays, found.strays);
        if (found.changed != 0) Kokkos::atomic_add(&total.changed, found.changed);
      });
}

template <class Exec>
void count_matches(const Exec& exec, const Members& members, const LocalBlock& block, Match match,
                   Index* counts) {
  static const std::string label = "gridcheck::histogram::count_matches";
  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        Index count = 0;
        members.for_each_cell(run, [&](const Point& cell) { count += match(block, cell) ? 1 : 0; });
        counts[run] = count;
      });
}

/// Writes the matches `begin..end`. `ends[run]` is how many there are up to the end of a run.
template <class Exec>
void list_matches(const Exec& exec, const Members& members, const LocalBlock& block, Match match,
                  const Index* ends, Index begin, Index end, Hit* hits) {
  static const std::string label = "gridcheck::histogram::list_matches";
  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        Index n = run == 0 ? 0 : ends[run - 1];
        if (greater(n, begin) >= lesser(ends[run], end)) return;
        const Tile& shown = match.what == Match::What::changed_given ? block.givens : block.cells;
        members.for_each_cell(run, [&](const Point& cell) {
          if (!match(block, cell)) return;
          if (n >= begin && n < end) {
            hits[n - begin] = {members.groups.number(cell), shown.number(cell)};
          }
          ++n;
        });
      });
}

}  // namespace kernels

const CellCounts* count_cells(Arena& arena, const Members& members, const LocalBlock& block) {
  auto* totals = arena.take_zeros<CellCounts>(members.slots);
  const Members runs = members.cut(8 * run_length(arena.space()));
  on(arena.space(), runs.most_cells(),
     [&](const auto& exec) { kernels::count_cells(exec, runs, block, totals); });
  return arena.download(totals, members.slots);
}

void find_cells(Arena& arena, Index bytes, const Members& members, const LocalBlock& block,
                Match match, Index most, FunctionRef<bool(const Hit&)> take) {
  const Arena::Frame frame(arena);
  const Space& space = arena.space();
  const Index room = lesser(bytes / 32, Index{1} << 16);
  const Members runs = members.cut(256, room);

  auto* ends = arena.take<Index>(runs.runs());
  on(space, runs.most_cells(),
     [&](const auto& exec) { kernels::count_matches(exec, runs, block, match, ends); });
  Index* counts = arena.download(ends, runs.runs());
  std::partial_sum(counts, counts + runs.runs(), counts);
  arena.upload(ends, runs.runs());

  const Index wanted = lesser(most, counts[runs.runs() - 1]);
  auto* hits = arena.take<Hit>(lesser(room, wanted));
  for (Index begin = 0; begin < wanted; begin += room) {
    const Index end = lesser(begin + room, wanted);
    on(space, runs.most_cells(), [&](const auto& exec) {
      kernels::list_matches(exec, runs, block, match, ends, begin, end, hits);
    });
    const Hit* found = arena.download(hits, end - begin);
    for (Index i = 0; i < end - begin; ++i) {
      if (!take(found[i])) return;
    }
  }
}

}  // namespace gridcheck::detail
