#include "validate/workshop.hpp"

#include <algorithm>
#include <utility>

#include "screens/host/kernels.hpp"

namespace gridcheck::detail {

Workshop::Workshop(const Space& space, const Grid& rules, Plan planned)
    : grid(rules), plan(std::move(planned)), scratch(space, plan.memory.total()) {
  host::kernels();  // It may throw, and must do so before the ranks go ahead.
  if (plan.memory.lane > 0) streamer.emplace(space, plan.memory);
  for (const auto& family : grid.families) groups_.push_back(place(*family));
  groups_.push_back(place(*grid.covered));
}

Groups Workshop::place(const GroupSet& family) {
  Groups groups = groups_of(family, grid);
  if (!family.is_list() || !space().on_device()) return groups;
  const auto count = static_cast<Index>(family.offsets.size() + family.members.size());
  auto* lists = scratch.take<Index>(count);
  std::copy(family.members.begin(), family.members.end(),
            std::copy(family.offsets.begin(), family.offsets.end(), scratch.host(lists)));
  scratch.upload(lists, count);
  groups.offsets = lists;
  groups.members = lists + family.offsets.size();
  return groups;
}

Members Workshop::members_of(const Groups& family, Index group, const Region& region) {
  auto* id = scratch.take<Index>(1);
  *scratch.host(id) = group;
  scratch.upload(id, 1);
  return {family, id, 1, region};
}

}  // namespace gridcheck::detail
