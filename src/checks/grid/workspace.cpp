#include "checks/grid/workspace.hpp"

#include <algorithm>

namespace gridcheck::detail {

template <class T>
const T* Workspace::place(const std::vector<T>& array) {
  if (array.empty()) return nullptr;
  T* const copy = arena.take<T>(static_cast<Index>(array.size()));
  std::copy(array.begin(), array.end(), arena.host(copy));
  arena.upload(copy, static_cast<Index>(array.size()));
  return copy;
}

Workspace::Workspace(Budget& budget, const CompiledRules& rules, const Request& asked,
                     const Plan& planned, const LocalCells& local)
    : grid(rules),
      request(asked),
      plan(planned),
      cells(local),
      arena(budget, plan.memory.total(),
            plan.stacks_suffice ? Arena::Mirror::kept : Arena::Mirror::yes),
      exchange(arena.take<char>(plan.memory.exchange)) {
  const Space& space = arena.space();
  groups_.reserve(grid.family_count());
  if (space.on_device() && !request.boards)
    neighbor_screens = std::vector<device::NeighborScreen>(grid.family_count());
  for (int f = 0; f < grid.family_count() && !plan.stacks_suffice; ++f) {
    Groups& groups = groups_.emplace_back(grid.family(f));
    if (!space.on_device()) continue;
    const GroupSet& family = grid.family(f);
    groups.steps = place(family.all_steps);
    groups.sums = place(family.all_sums);
    if (!family.is_list()) continue;
    groups.offsets = place(family.lists->offsets);
    groups.members = place(family.lists->members);
  }
}

const Index* Workspace::listed_cells() {
  return listed_cells_.data() != nullptr ? listed_cells_.data()
                                         : listed_cells_.of(space(), grid.cover().listed);
}

void Workspace::select_cells(const std::vector<Region>& regions, const Region& limit) {
  pieces.clear();
  for (const Region& region : regions) {
    const Region wanted = intersect(region.along(0, limit.offset[0], limit.end(0)), limit);
    if (wanted.empty()) continue;
    cells.own().on_host().tree.for_each(
        wanted, [&](int tile, const Region& box) { pieces.add(intersect(box, wanted), tile); });
  }
}

}  // namespace gridcheck::detail
