#pragma once

#include <optional>
#include <vector>

#include "exec/arena.hpp"
#include "grid/histogram/members.hpp"
#include "grid/plan/plan.hpp"
#include "grid/streamer.hpp"

namespace gridcheck::detail {

/// What one rank works with: the rules, its plan for them, and the memory that the plan asks for.
class Workspace {
 public:
  /// Throws Error if the memory cannot be had.
  Workspace(const Space& space, const CompiledRules& rules, Plan planned);

  const Space& space() const { return arena.space(); }
  const Groups& groups(int family) const { return groups_[family]; }
  /// CompiledRules::covered: one group a board.
  const Groups& covered() const { return groups_.back(); }

  /// The members of a single group. Lasts as long as the scratch frame.
  Members members_of(const Groups& family, Index group, const Region& region);

  const CompiledRules& grid;
  Plan plan;
  Arena arena;
  std::optional<Streamer> streamer;

 private:
  Groups place(const GroupSet& family);

  std::vector<Groups> groups_;
};

}  // namespace gridcheck::detail
