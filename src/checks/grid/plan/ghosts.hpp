// Which cells of other ranks the owner of some groups needs, and in how many passes it gets them.
#pragma once

#include <vector>

#include "checks/grid/plan/decomposition.hpp"

namespace gridcheck::detail {

/// Some cells of one patch of another rank.
struct Ghost {
  Region cells;
  int rank;
};

class GhostPlan {
 public:
  /// The passes if even one group needs more than there is room for.
  static constexpr Index impossible = max_size;

  /// No pass needs more than `room` cells.
  GhostPlan(const Groups& family, const Decomposition& patches, int rank,
            const std::vector<Region>& groups, Index room);

  /// 0 if no group needs a ghost.
  Index passes() const { return passes_; }

  /// Those of one pass. There are none in a pass beyond this rank's.
  Regions groups(Index pass) const;

  /// The same for their ghosts, in the order of the ranks. They last until the next call.
  const std::vector<Ghost>& ghosts(Index pass);

 private:
  Index find(Regions groups);
  void find_around(const Region& anchors, Index first_step, Index end_step, const Region& reach);
  Index most_needed(const Region& anchors) const;
  void cut(const Region& anchors, Index needed);

  Groups family_;
  const Decomposition& patches_;
  int rank_;
  Index room_;
  Index passes_ = 0;
  std::vector<Region> parts_;
  std::vector<Index> ends_;  ///< Of each pass's parts.
  Index taken_ = 0;          ///< Of the room in the last pass.
  std::vector<Ghost> ghosts_;
  Index found_for_ = 0;
};

}  // namespace gridcheck::detail
