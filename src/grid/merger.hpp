#pragma once

#include <vector>

#include "comm/distributor.hpp"
#include "driver/violation_collector.hpp"
#include "grid/plan/merge.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

/// Checks the groups that span ranks, by the route that the plan has chosen.
class Merger {
 public:
  Merger(Workspace& workspace, const Comm& comm, const Request& request);

  /// Collective.
  void check(int family, const Tile& tile, ViolationCollector& collector);

 private:
  void by_counts(int family, const Tile& tile, ViolationCollector& collector);
  void by_bits(int family, const Tile& tile, ViolationCollector& collector, Index pass);
  void by_cells(int family, const Tile& tile, ViolationCollector& collector, Index pass);

  /// Dense codes for a region, in the order in which cells travel.
  Tile codes_at(const char* data, const Region& region) const;

  Workspace& workspace_;
  const Comm& comm_;
  const Request& request_;
  Distributor distributor_;
  /// All ranks that this one shares groups with, and the bytes of the pass at hand.
  Distributor::Peers sends_;
  Distributor::Peers receives_;
};

}  // namespace gridcheck::detail
