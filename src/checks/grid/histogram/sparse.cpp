// For a huge range of values, a row of the histogram has a column only for what its group holds.
#include "checks/grid/histogram/histogram.hpp"
#include "core/sort.hpp"
#include "exec/kokkos.hpp"

namespace gridcheck::detail {

namespace kernels {

template <class Exec>
void copy_codes(const Exec& exec, const Members& members, const CountTable& table) {
  static const std::string label = "gridcheck::histogram::copy_codes";
  parallel_for(
      label, range(exec, table.rows * table.width), KOKKOS_LAMBDA(Index i) {
        const Index slot = i / table.width;
        const Index group = members.group(slot);
        table.codes[i] = 0;
        if (i % table.width >= members.groups.size(group)) return;
        const Point cell = members.groups.cell(members.anchor(slot),
                                               group % members.groups.per_anchor, i % table.width);
        if (const Tile* tile = members.tiles.find(cell, nullptr)) table.codes[i] = tile->code(cell);
      });
}

template <class Exec>
void sort_codes(const Exec& exec, const CountTable& table) {
  static const std::string label = "gridcheck::histogram::sort_codes";
  parallel_for(
      label, range(exec, table.rows),
      KOKKOS_LAMBDA(Index row) { sort(table.codes + row * table.width, table.width); });
}

}  // namespace kernels

void gather_codes(Arena& arena, const Comm& comm, const Members& members, const CountTable& table) {
  const auto launch = [&](const auto& kernel) {
    comm.attempt([&] { on(arena.space(), members.most_cells(), kernel); });
  };
  launch([&](const auto& exec) { kernels::copy_codes(exec, members, table); });
  // One rank holds each cell, and the others add 0.
  const Index count = table.rows * table.width;
  comm.reduce_in(arena, table.codes, count, [&](Index* codes) { comm.sum(codes, count); });
  launch([&](const auto& exec) { kernels::sort_codes(exec, table); });
}

}  // namespace gridcheck::detail
