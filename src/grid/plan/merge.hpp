// How the groups that span ranks are merged: the choice of route, and what each pass moves.
#pragma once

#include <vector>

#include "core/pieces.hpp"
#include "grid/plan/plan.hpp"

namespace gridcheck::detail {

/// The passes of a route that does not fit in memory however finely it is cut.
inline constexpr Index impossible_passes = max_size;

/// Finds a family's shared groups, and takes the route that sends the fewest bytes within
/// `most_bytes` of messages a pass.
void plan_merge(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                Index most_bytes);

void merge_by_counts(FamilyPlan& plan, const GroupSet& family, Index values,
                     const std::vector<Region>& shared_groups);

/// For Route::cells each rank has planned the passes that it needs. Given the most of any rank,
/// takes those, or Route::counts if one rank cannot hold a single group.
void settle_passes(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                   Index most_passes);

/// The memory for the messages of the largest pass.
Index exchange_bytes(const FamilyPlan& plan, const GroupSet& family, Index values,
                     const Request& request);

/// Route::bits. Calls `visit(groups, first_row)` for each region's part of a pass, and returns the
/// number of rows.
template <class Visit>
Index for_each_part(const FamilyPlan& plan, Index pass, const Visit& visit) {
  Index rows = 0;
  for (const SharedGroups& shared : plan.shared_groups) {
    const Region groups = piece(shared.groups, plan.passes, pass);
    if (!groups.empty()) visit(groups, rows);
    rows += groups.size();
  }
  return rows;
}

/// Route::bits. Each rank gets as many rows back as any other, so the last may be padding.
inline Index rows_per_rank(const FamilyPlan& plan, Index pass, int ranks) {
  return divide_up(for_each_part(plan, pass, [](const Region&, Index) {}), ranks);
}

/// Route::cells. Some cells, and where their codes lie in a buffer of messages.
struct Piece {
  static constexpr Index per_launch = 1024;

  Region cells;
  Index first_byte = 0;
  Index end_run = 0;  ///< How many runs of cells a launch has, up to the end of this piece.
};

/// Route::cells. What one pass moves, in an order on which sender and receiver agree.
struct Transfers {
  const FamilyPlan& plan;
  const Point& shape;
  const Request& request;
  Index pass;

  /// The shared groups that its h-th holder checks in this pass.
  Region owned(const SharedGroups& shared, Index h) const {
    return piece(piece(shared.groups, static_cast<Index>(shared.holders.size()), h), plan.passes,
                 pass);
  }

  /// The same for this rank.
  Region owned(const SharedGroups& shared) const;

  /// Calls `send(rank, cells)` for what this rank gives to others.
  template <class Send>
  void for_each_send(const Send& send) const {
    for (const SharedGroups& shared : plan.shared_groups) {
      for (std::size_t h = 0; h < shared.holders.size(); ++h) {
        const Region cells = intersect(cells_of(owned(shared, static_cast<Index>(h)), shape),
                                       request.blocks[request.rank]);
        if (shared.holders[h] != request.rank && !cells.empty()) send(shared.holders[h], cells);
      }
    }
  }

  /// Calls `receive(rank, cells)` for what others give to this rank of one region.
  template <class Receive>
  void for_each_receive(const SharedGroups& shared, const Receive& receive) const {
    const Region mine = cells_of(owned(shared), shape);
    for (const int holder : shared.holders) {
      const Region cells = intersect(mine, request.blocks[holder]);
      if (holder != request.rank && !cells.empty()) receive(holder, cells);
    }
  }
};

}  // namespace gridcheck::detail
