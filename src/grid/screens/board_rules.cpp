#include <algorithm>

#include "grid/histogram/members.hpp"
#include "grid/screens/screens.hpp"

namespace gridcheck::detail {

namespace {

bool is_classic(const CompiledRules& grid) {
  const auto has = [&](Index rows, Index columns) {
    return std::any_of(grid.families.begin(), grid.families.end(), [&](const auto& family) {
      return family->forbids_repeats() && family->shape == Point{{1, 1, 1, rows, columns}};
    });
  };
  return grid.family_count() == 3 && has(1, 9) && has(9, 1) && has(3, 3);
}

}  // namespace

BoardRules::BoardRules(const CompiledRules& grid)
    : cells(static_cast<int>(grid.cell_count())), values(static_cast<int>(grid.alphabet().size)) {
  side = cells == values * values ? values : 0;
  for (const auto& family : grid.families) {
    if (!family->forbids_repeats()) continue;
    if (family->smallest != side || family->largest != side) side = 0;
    const Groups groups = groups_of(*family, grid);
    for (Index group = 0; group < family->count(); ++group) {
      const Index size = groups.size(group);
      sizes.push_back(static_cast<std::uint16_t>(size | 1));
      for (Index n = 0; n < sizes.back(); ++n) {
        const Index cell = n < size ? grid.region().number(groups.cell(group, n)) : cells;
        members.push_back(static_cast<std::uint16_t>(cell));
      }
    }
  }
  classic = side == 9 && is_classic(grid);
  const std::vector<Index>& covered = grid.covered->members;
  for (int cell = 0; grid.covered->is_list() && cell < cells; ++cell) {
    if (!std::binary_search(covered.begin(), covered.end(), cell)) {
      holes.push_back(static_cast<std::uint16_t>(cell));
    }
  }
}

}  // namespace gridcheck::detail
