#pragma once

#include <vector>

#include "comm/comm.hpp"
#include "plan/merge.hpp"
#include "validate/ledger.hpp"
#include "validate/workshop.hpp"

namespace gridcheck::detail {

/// Checks the groups that span ranks, by the route that the plan has chosen.
class Merger {
 public:
  Merger(Workshop& shop, const Comm& comm, const Request& request);

  /// Collective.
  void check(int family, const Tile& tile, Ledger& ledger);

 private:
  void by_counts(int family, const Tile& tile, Ledger& ledger);
  void by_bits(int family, const Tile& tile, Ledger& ledger, Index pass);
  void by_cells(int family, const Tile& tile, Ledger& ledger, Index pass);

  /// Dense codes for a region, in the order in which cells travel.
  Tile codes_at(const char* data, const Region& region) const;

  Workshop& shop_;
  const Comm& comm_;
  const Request& request_;
  Parcels sent_;
  Parcels received_;
  std::vector<int> cursors_;
};

}  // namespace gridcheck::detail
