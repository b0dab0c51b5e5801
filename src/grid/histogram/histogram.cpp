#include "grid/histogram/histogram.hpp"

#include "exec/kokkos.hpp"

namespace gridcheck::detail {

namespace kernels {

template <class Exec>
void add_cells(const Exec& exec, const Members& members, const Tile& tile,
               const CountTable& table) {
  static const std::string label = "gridcheck::histogram::count";
  const ViewOf<Index**, Exec> counts(table.counts, table.rows, table.width);
  const ViewOf<Index*, Exec> blanks(table.blanks, table.rows);

  Kokkos::parallel_for(
      label, range(exec, members.runs()), KOKKOS_LAMBDA(Index run) {
        const Index group = members.slot(run);
        members.for_each_cell(run, [&](const Point& cell) {
          const Index code = tile.code(cell);
          if (tile.alphabet.is_value(code)) {
            Kokkos::atomic_add(&counts(group, table.column(group, code)), Index{1});
          } else if (code == Alphabet::blank_code) {
            Kokkos::atomic_add(&blanks(group), Index{1});
          }
        });
      });
}

template <class Exec>
void judge_rows(const Exec& exec, const CountTable& table, Bounds bounds, const Alphabet& alphabet,
                bool with_sums, Index length, Verdict* verdicts) {
  static const std::string label = "gridcheck::histogram::judge";
  const ViewOf<const Index**, Exec> counts(table.counts, table.rows, table.width);
  const Index parts = divide_up(table.width, length);

  Kokkos::parallel_for(
      label, range(exec, table.rows * parts), KOKKOS_LAMBDA(Index part) {
        const Index group = part / parts;
        const Index begin = part % parts * length;
        Verdict found;
        for (Index column = begin; column < lesser(begin + length, table.width); ++column) {
          const Index count = counts(group, column);
          found.too_many += count > bounds.at_most ? 1 : 0;
          found.enough += count >= greater(bounds.at_least, 1) ? 1 : 0;
          if (with_sums && count > 0)
            found.sum += count * alphabet.value(table.code(group, column));
        }
        Verdict& verdict = verdicts[group];
        if (found.too_many != 0) Kokkos::atomic_add(&verdict.too_many, found.too_many);
        if (found.enough != 0) Kokkos::atomic_add(&verdict.enough, found.enough);
        if (found.sum != 0) Kokkos::atomic_add(&verdict.sum, found.sum);
      });
}

}  // namespace kernels

CountTable count(Arena& arena, const Comm& comm, const Members& members, const Tile& tile,
                 bool sparse) {
  const Space& space = arena.space();
  CountTable table{members.slots, sparse ? members.groups.largest : tile.alphabet.size};
  const Index counters = table.rows * (table.width + 1);
  table.counts = arena.take<Index>(counters);
  table.blanks = table.counts + table.rows * table.width;
  if (sparse) {
    table.codes = arena.take<Index>(table.rows * table.width);
    gather_codes(arena, comm, members, tile, table);
  }

  const Members runs = members.cut(run_length(space));
  comm.attempt([&] {
    space.zero(table.counts, 8 * counters);
    on(space, runs.most_cells(),
       [&](const auto& exec) { kernels::add_cells(exec, runs, tile, table); });
  });
  comm.reduce_in(arena, table.counts, counters,
                 [&](Index* counts) { comm.sum_on_root(counts, counters); });  // MPI_Reduce
  return table;
}

Verdict* judge(Arena& arena, const CountTable& table, Bounds bounds, const Alphabet& alphabet,
               bool with_sums) {
  auto* verdicts = arena.take_zeros<Verdict>(table.rows);
  const Index length = 8 * run_length(arena.space());
  on(arena.space(), table.rows * table.width, [&](const auto& exec) {
    kernels::judge_rows(exec, table, bounds, alphabet, with_sums, length, verdicts);
  });
  return verdicts;
}

}  // namespace gridcheck::detail
