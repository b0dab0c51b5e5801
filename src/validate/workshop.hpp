#pragma once

#include <optional>
#include <vector>

#include "histogram/members.hpp"
#include "plan/plan.hpp"
#include "runtime/scratch.hpp"
#include "validate/streamer.hpp"

namespace gridcheck::detail {

/// What one rank works with: the rules, its plan for them, and the memory that the plan asks for.
class Workshop {
 public:
  /// Throws Error if the memory cannot be had.
  Workshop(const Space& space, const Grid& rules, Plan planned);

  const Space& space() const { return scratch.space(); }
  const Groups& groups(int family) const { return groups_[family]; }
  /// Grid::covered: one group a board.
  const Groups& covered() const { return groups_.back(); }

  /// The members of a single group. Lasts as long as the scratch frame.
  Members members_of(const Groups& family, Index group, const Region& region);

  const Grid& grid;
  Plan plan;
  Scratch scratch;
  std::optional<Streamer> streamer;

 private:
  Groups place(const GroupSet& family);

  std::vector<Groups> groups_;
};

}  // namespace gridcheck::detail
