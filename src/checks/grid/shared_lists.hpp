#pragma once

#include <vector>

#include "checks/grid/workspace.hpp"
#include "comm/comm.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail {

/// The lists of a family that lie within no one rank. Every rank has all lists anyway, so it costs
/// little more that all get the codes of these.
class SharedLists {
 public:
  /// Collective. Gives the plan the lists that lie within this rank.
  SharedLists(const Comm& comm, const Groups& lists, const Tiles& own, FamilyPlan& plan);

  /// How much of `room` its messages will take.
  Index bytes(Index room) const;

  /// Collective. Returns as check_groups().
  bool check(Workspace& workspace, int family, Collector& collector) const;

 private:
  bool check_gathered(Workspace& workspace, int family, Index begin, Index end,
                      Collector& collector) const;

  const Comm& comm_;
  int code_;
  bool gathers_;  ///< Otherwise the ranks' histograms are summed.
  std::vector<Index> ids_;
  std::vector<Index> offsets_;
};

}  // namespace gridcheck::detail
