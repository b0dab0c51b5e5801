#include "grid/plan/merge.hpp"

#include <algorithm>
#include <utility>

#include "grid/plan/ownership.hpp"
#include "grid/plan/sizes.hpp"

namespace gridcheck::detail {

namespace {

Index saturating_product(Index a, Index b) { return b != 0 && a > max_size / b ? max_size : a * b; }

Index group_count(const std::vector<Region>& shared_groups) {
  Index count = 0;
  for (const Region& shared : shared_groups) count += shared.size();
  return count;
}

Index pass_bytes(const FamilyPlan& plan, const GroupSet& family, Index values,
                 const Request& request, Index pass) {
  if (plan.route == Route::bits) {
    const Index rows = rows_per_rank(plan, pass, request.ranks) * request.ranks;
    return saturating_product(8 * rows, words_per_group(values) + 1) +
           saturating_product(8 * rows / request.ranks, words_per_group(values));
  }
  const Transfers transfers{plan, family.shape, request, pass};
  Index moved = 0;
  Index largest = 0;
  Index pieces = 0;
  const auto add = [&](int /*rank*/, const Region& cells) {
    moved += cells.size();
    ++pieces;
  };
  transfers.for_each_send(add);
  for (const SharedGroups& shared : plan.shared_groups) {
    transfers.for_each_receive(shared, add);
    largest = greater(largest, transfers.owned(shared).size() * family.largest);
  }
  return (moved + largest) * code_bytes(values) +
         lesser(pieces, Piece::per_launch) * Index{sizeof(Piece)};
}

/// Doubles the passes until each fits, which then also holds for any higher power of two.
void fit_passes(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                Index most_bytes) {
  Index largest = 1;
  for (const SharedGroups& shared : plan.shared_groups)
    largest = greater(largest, shared.groups.size());
  for (plan.passes = 1; plan.passes < 4 * largest; plan.passes *= 2) {
    Index pass = 0;
    while (pass < plan.passes && pass_bytes(plan, family, values, request, pass) <= most_bytes) {
      ++pass;
    }
    if (pass == plan.passes) return;
  }
  plan.passes = impossible_passes;
}

void use_route(FamilyPlan& plan, Route route, const std::vector<Region>& shared_groups) {
  plan.route = route;
  plan.passes = 1;
  plan.bytes_sent = 0;
  plan.shared_groups.clear();
  for (const Region& shared : shared_groups) plan.shared_groups.push_back({shared, {}});
}

bool merge_by_bits(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                   const std::vector<Region>& shared_groups, Index most_bytes) {
  use_route(plan, Route::bits, shared_groups);
  fit_passes(plan, family, values, request, most_bytes);
  if (plan.passes == impossible_passes) return false;
  for (Index pass = 0; pass < plan.passes; ++pass) {
    plan.bytes_sent += 8 * rows_per_rank(plan, pass, request.ranks) * request.ranks *
                       (words_per_group(values) + 1);
  }
  return true;
}

void merge_by_cells(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                    const std::vector<Region>& shared_groups, Index most_bytes) {
  use_route(plan, Route::cells, {});
  for (const Region& groups : shared_groups) {
    const Region cells = cells_of(groups, family.shape);
    if (intersect(cells, request.blocks[request.rank]).empty()) continue;
    SharedGroups shared{groups, {}};
    for (int rank = 0; rank < request.ranks; ++rank) {
      if (!intersect(cells, request.blocks[rank]).empty()) shared.holders.push_back(rank);
    }
    plan.shared_groups.push_back(std::move(shared));
  }
  Transfers{plan, family.shape, request, 0}.for_each_send([&](int /*rank*/, const Region& cells) {
    plan.bytes_sent += cells.size() * code_bytes(values);
  });
  fit_passes(plan, family, values, request, most_bytes);
}

/// The most cells that any rank has in groups that span ranks.
Index most_spanning_cells(const GroupSet& family, const Blocks& blocks) {
  Index most = 0;
  for (int rank = 0; rank < blocks.size(); ++rank) {
    const Region block = blocks[rank];
    most = greater(most, block.size() - boxes_within(block, family.shape).size() * family.largest);
  }
  return most;
}

}  // namespace

Region Transfers::owned(const SharedGroups& shared) const {
  const auto me = std::lower_bound(shared.holders.begin(), shared.holders.end(), request.rank);
  return owned(shared, me - shared.holders.begin());
}

void merge_by_counts(FamilyPlan& plan, const GroupSet& family, Index values,
                     const std::vector<Region>& shared_groups) {
  use_route(plan, Route::counts, shared_groups);
  plan.bytes_sent = saturating_product(group_count(shared_groups), row_bytes(family, values) - 24);
}

void plan_merge(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                Index most_bytes) {
  const std::vector<Region> shared_groups = boxes_across(request.blocks, family.shape);
  if (shared_groups.empty()) return;

  const Index groups = group_count(shared_groups);
  std::pair<Index, Route> offers[] = {
      {saturating_product(groups, row_bytes(family, values)), Route::counts},
      {saturating_product(groups, 8 * (words_per_group(values) + 1)), Route::bits},
      {most_spanning_cells(family, request.blocks) * code_bytes(values), Route::cells}};
  for (auto& [bytes, route] : offers) {
    if (route == tuning().preferred_route) bytes = -1;
  }
  std::sort(std::begin(offers), std::end(offers));

  for (const auto& [bytes, route] : offers) {
    if (route == Route::counts) break;
    if (route == Route::cells && code_bytes(values) != 0) {
      return merge_by_cells(plan, family, values, request, shared_groups, most_bytes);
    }
    if (route == Route::bits && plan.screened &&
        merge_by_bits(plan, family, values, request, shared_groups, most_bytes)) {
      return;
    }
  }
  merge_by_counts(plan, family, values, shared_groups);
}

void settle_passes(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                   Index most_passes) {
  plan.passes = most_passes;
  if (most_passes == impossible_passes) {
    merge_by_counts(plan, family, values, boxes_across(request.blocks, family.shape));
  }
}

Index exchange_bytes(const FamilyPlan& plan, const GroupSet& family, Index values,
                     const Request& request) {
  if ((plan.route != Route::bits && plan.route != Route::cells) ||
      plan.passes == impossible_passes) {
    return 0;
  }
  Index most = 0;
  for (Index pass = 0; pass < plan.passes; ++pass) {
    most = greater(most, pass_bytes(plan, family, values, request, pass));
  }
  return most;
}

}  // namespace gridcheck::detail
