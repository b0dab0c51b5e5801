#include "checks/grid/rules/cover.hpp"

#include <algorithm>
#include <set>

#include "checks/grid/rules/compiled_rules.hpp"
#include "checks/grid/tiling.hpp"

namespace gridcheck::detail {

namespace {

/// Calls `visit` for regions that together are the cells of a family that is no list.
template <class Visit>
void for_each_covered(const Groups& family, const Visit& visit) {
  const Region grid{{}, family.board};
  if (family.form != Form::neighbors) return family.per_board() > 0 ? visit(grid) : void();
  for (Index k = 0; k < family.per_anchor; ++k) {
    Point step = family.steps[k];
    for (int axis = 0; axis < axes; ++axis) step[axis] = family.wraps(axis) ? 0 : step[axis];
    for (const Region& ends : {intersect(grid, grid - step), intersect(grid, grid + step)}) {
      if (!ends.empty()) visit(ends);
    }
  }
}

std::vector<Index> members_of(const CompiledRules& rules) {
  std::set<const Lists*> all;
  Index members = 0;
  for (const auto& family : rules.families) {
    if (family->is_list() && all.insert(family->lists.get()).second)
      members += static_cast<Index>(family->lists->members.size());
  }
  std::vector<Index> cells;
  if (members < rules.cell_count() / 32) {
    for (const Lists* lists : all)
      cells.insert(cells.end(), lists->members.begin(), lists->members.end());
    std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
  }
  std::vector<char> is_member(rules.cell_count());
  for (const Lists* lists : all) {
    for (const Index cell : lists->members) is_member[cell] = 1;
  }
  cells.reserve(std::count(is_member.begin(), is_member.end(), 1));
  for (Index cell = 0; cell < rules.cell_count(); ++cell) {
    if (is_member[cell] != 0) cells.push_back(cell);
  }
  return cells;
}

}  // namespace

Cover::Cover(const CompiledRules& rules) : grid(rules.region()) {
  std::vector<Region> holes{grid};
  for (int f = 0; f < rules.family_count(); ++f) {
    if (rules.family(f).is_list()) continue;
    for_each_covered(rules.family(f), [&](const Region& cells) {
      for (const Region& hole : holes) {
        if (hole.meets(cells)) regions.push_back(intersect(hole, cells));
      }
      subtract(holes, cells);
    });
  }
  if (!holes.empty()) {
    std::vector<Index> members = members_of(rules);
    const auto is_in_regions = [&](Index cell) { return contains(cell); };
    if (!regions.empty())
      members.erase(std::remove_if(members.begin(), members.end(), is_in_regions), members.end());
    listed = std::move(members);
  }
  size = static_cast<Index>(listed.size());
  for (const Region& region : regions) size += region.size();
  if (!is_whole()) return;
  regions = {grid};
  listed = std::vector<Index>();
}

bool Cover::contains(Index cell) const {
  const auto has = [&](const Region& region) { return region.contains(grid.point(cell)); };
  return is_whole() || std::binary_search(listed.begin(), listed.end(), cell) ||
         std::any_of(regions.begin(), regions.end(), has);
}

}  // namespace gridcheck::detail
