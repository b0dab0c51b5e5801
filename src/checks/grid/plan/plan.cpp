#include "checks/grid/plan/plan.hpp"

#include <algorithm>

#include "checks/grid/plan/ownership.hpp"
#include "checks/grid/plan/sizes.hpp"
#include "checks/grid/tiling.hpp"
#include "core/fail.hpp"
#include "exec/budget.hpp"

namespace gridcheck::detail {

namespace {

constexpr Index megabyte = 1'000'000;
constexpr Index least_slots = 64;
constexpr Index most_slots = Index{1} << 16;
/// A group's number and excess, and a board's counts and status.
constexpr Index slot_bytes = 56;
/// Each thing taken from scratch memory is rounded up to a cache line.
constexpr Index rounding = 16 * cache_line;
/// A larger table saves few collectives, and leaves the cache.
constexpr Index largest_table = 8 * megabyte;
constexpr Index largest_exchange = 256 * megabyte;
/// Left for the counting engine, which has an arena of its own.
constexpr Index least_for_keys = megabyte;

Index rule_bytes(const CompiledRules& grid) {
  const auto bytes = [](const auto& array) {
    return round_up(static_cast<Index>(array.size() * sizeof array[0]), cache_line);
  };
  Index total = 0;
  for (const auto& family : grid.families) {
    total += bytes(family->all_steps) + bytes(family->all_sums);
    if (family->is_list()) total += bytes(family->lists->offsets) + bytes(family->lists->members);
  }
  return total;
}

bool is_large(const Groups& family) {
  return !family.is_stencil() && family.largest > WorkerSizes::most_hashed;
}

/// Whether its groups have too many values for a table, and too many cells to be hashed.
bool needs_keys(const Groups& family, const Request& request) {
  return request.may_use_keys() && request.selection == nullptr && is_large(family) &&
         !WorkerSizes(family, family.largest, false, false).is_possible;
}

/// Enough for one group at a time.
Memory least_memory(const CompiledRules& grid, const Request& request) {
  Memory memory;
  memory.rules = request.on_device ? rule_bytes(grid) : 0;
  memory.slots = least_slots;
  memory.table = 4096;
  for (int f = 0; f < grid.family_count(); ++f) {
    if (needs_keys(grid.family(f), request)) continue;
    memory.table = greater(memory.table, row_bytes(grid.family(f).largest, grid.alphabet().size));
  }
  return memory;
}

Index fingerprint_bytes(Index values, Index groups) { return 8 * (values + 2 + groups); }

/// Whether a group is complete exactly when it has each value once.
bool is_permutation(const GroupSet& family) {
  return family.form == Form::boxes && family.only_forbids_repeats() &&
         family.largest == family.values;
}

/// For one host thread, or for a device, to which the groups are copied. 0 if there is no kernel.
Index stack_bytes(const std::optional<BoardRules>& rules, bool on_device) {
  if (!rules) return 0;
  if (!on_device) {
    const bool is_quick = rules->largest <= 64 || code_bytes(rules->values) == 1;
    return is_quick ? StackSizes{rules->cells, rules->values}.total() : 0;
  }
  const auto numbers =
      rules->holes.size() + rules->screened_sizes.size() + rules->screened_members.size();
  return StackSizes::has_screen(*rules) ? 2 * static_cast<Index>(numbers) + 2 * cache_line : 0;
}

class Planner {
 public:
  Planner(const CompiledRules& grid, const Request& request)
      : grid_(grid),
        request_(request),
        values_(grid.alphabet().size),
        is_automatic_(request.engine == Engine::automatic),
        budget_(request.budget / copies_of_scratch(request.on_device)),
        common_budget_(request.common_budget / copies_of_scratch(request.on_device)) {
    plan_.memory = least_memory(grid, request);
    const Index cells = request.patches != nullptr ? request.patches->cells() : grid.cell_count();
    plan_.cells = divide_up(cells, request.ranks) * request.boards.value_or(1);
    if (request.patches == nullptr && request.ranks > 1)
      plan_.share = piece(grid.region(), request.ranks, request.rank);
    plan_.families.resize(grid.family_count());
  }

  Plan plan() {
    if (request_.boards && is_automatic_ && plan_stacks()) return std::move(plan_);
    choose_keys();
    share_out_memory();
    for (int f = 0; f < grid_.family_count(); ++f) {
      if (plan_.families[f].route == Route::none && !takes_fingerprint(grid_.family(f)))
        choose_route(grid_.family(f), plan_.families[f]);
    }
    plan_.memory.kernels = lesser(plan_.memory.kernels, kernel_room(budget_));
    return std::move(plan_);
  }

 private:
  Index spare() const { return greater(0, common_budget_ - plan_.memory.total()); }

  Index kernel_room(Index budget) const {
    Memory rest = plan_.memory;
    rest.table = rest.kernels = 0;
    rest.exchange = plan_.message_room;
    return budget - rest.total();
  }

  /// Returns whether that is all: pinning memory for a histogram would take longer than a screen.
  bool plan_stacks() {
    const Index bytes = stack_bytes(grid_.board_rules(), request_.on_device);
    plan_.takes_stacks = bytes > 0 && bytes <= kernel_room(budget_);
    if (!plan_.takes_stacks) return false;
    // At most half, unless one thread needs more: the slots get their share of the rest.
    plan_.memory.kernels = std::clamp(kernel_room(budget_) / 2, bytes,
                                      request_.on_device ? bytes : bytes * request_.threads);
    plan_.stacks_suffice = request_.kernel_writes_results &&
                           (!request_.on_device || (grid_.board_rules()->only_forbids_repeats &&
                                                    !request_.counts_violations));
    return plan_.stacks_suffice;
  }

  bool suits_private_histogram(const Groups& family) const {
    constexpr Index most = PrivateHistogramSizes::most_counters;
    return family.form == Form::boxes && values_ < most &&
           family.per_board() <= most / (values_ + 2);
  }

  bool counts_are_few(const Groups& family) const {
    return suits_private_histogram(family) &&
           16 * family.per_board() * (values_ + 2) <= plan_.cells;
  }

  void choose_keys() {
    bool any = false;
    for (int f = 0; f < grid_.family_count(); ++f) {
      const GroupSet& family = grid_.family(f);
      const bool may = request_.may_use_keys() && request_.selection == nullptr &&
                       !family.is_stencil() && spare() >= least_for_keys &&
                       !(request_.fingerprints && is_permutation(family));
      // With fewer groups than ranks, an owner for each would leave most ranks idle.
      const bool is_better = is_large(family) && family.per_board() < request_.ranks &&
                             !counts_are_few(family) && tuning().preferred_route == Route::none;
      if (needs_keys(family, request_) ||
          (may && (is_better || tuning().preferred_route == Route::keys))) {
        plan_.families[f].route = Route::keys;
        any = true;
      }
    }
    if (!any) return;
    budget_ = plan_.memory.total() + (budget_ - plan_.memory.total()) / 4;
    common_budget_ = plan_.memory.total() + spare() / 4;
  }

  /// Shares out what all ranks have beyond the least, and takes no more than the work can use.
  void share_out_memory() {
    const Index spare = this->spare();
    const Index boards = greater(1, request_.boards.value_or(1));
    Index groups = greater(1024, boards);
    Index table = 65536;
    for (int f = 0; f < grid_.family_count(); ++f) {
      if (plan_.families[f].route == Route::keys) continue;
      const GroupSet& family = grid_.family(f);
      const Index most =
          family.is_list() ? most_slots : lesser(most_slots, 4 * request_.ranks * plan_.cells);
      const Index count = lesser(lesser(boards, most) * lesser(family.per_board(), most), most);
      groups = greater(groups, count);
      table = greater(table, count * lesser(row_bytes(family.largest, values_), largest_table));
    }
    plan_.memory.slots = std::min({most_slots, groups, least_slots + spare / 8 / slot_bytes});
    plan_.memory.table = greater(plan_.memory.table, std::min({largest_table, table, spare / 4}));
    if (request_.patches != nullptr || request_.fingerprints)
      plan_.message_room = lesser(largest_exchange, spare / 2) / cache_line * cache_line;
  }

  bool takes_fingerprint(const GroupSet& family) {
    if (!request_.fingerprints || !is_automatic_ || !is_permutation(family) ||
        code_bytes(values_) > 4 || family.per_board() > plan_.message_room)
      return false;
    const Index bytes = fingerprint_bytes(values_, fingerprinted_ + family.per_board());
    if (bytes > plan_.message_room) return false;
    fingerprinted_ += family.per_board();
    plan_.memory.exchange = bytes;
    return true;
  }

  /// Returns whether `least` fits.
  bool reserve_for_kernel(Index least, Index wanted, Index budget) {
    if (least > kernel_room(budget)) return false;
    plan_.memory.kernels = greater(plan_.memory.kernels, wanted);
    return true;
  }

  void choose_route(const Groups& family, FamilyPlan& plan) {
    const Route preferred = tuning().preferred_route;
    const bool is_one_grid = !request_.boards && request_.selection == nullptr;
    // A lone cell breaks a bound of 0, also in a pair whose anchor is in a gap and has no owner.
    const bool has_owners = family.form != Form::neighbors || family.bounds.at_most > 0;
    const bool sums_counts = is_one_grid && (preferred == Route::none ? counts_are_few(family)
                                                                      : preferred == Route::counts);
    if (!is_automatic_ || !has_owners || sums_counts) {
      use_counts(family, request_, plan);
      if (!is_automatic_ || request_.on_device || !is_one_grid || !suits_private_histogram(family))
        return;
      const PrivateHistogramSizes sizes{family.per_board(), values_};
      plan.is_fast = reserve_for_kernel(sizes.shared() + sizes.per_worker(),
                                        sizes.shared() + sizes.per_worker() * request_.threads,
                                        common_budget_);
      return;
    }

    plan.route = Route::cells;
    if (request_.patches == nullptr) {
      plan.groups = {piece({{}, family.lattice}, request_.ranks, request_.rank)};
      if (plan.groups.front().empty()) plan.groups.clear();
    } else if (!family.is_list() || (request_.ranks == 1 && !request_.has_gaps())) {
      plan.groups = owned_groups(family, *request_.patches, request_.rank);
      // In the order of memory, a halo's scattered cells are those that the next block needs.
      std::sort(plan.groups.begin(), plan.groups.end(), [&](const Region& a, const Region& b) {
        const Point stride = dense_strides(family.lattice, request_.column_major);
        return dot(a.offset, stride) < dot(b.offset, stride);
      });
    }
    if (request_.on_device) {
      const TeamScreenSizes sizes{values_};
      if (has_screen(family) && request_.patches != nullptr &&
          request_.patches->first(request_.ranks) > 1)
        plan_.memory.staging =
            lesser(plan_.message_room / 4, 2 * plan_.cells * code_bytes(values_));
      plan.is_fast = has_screen(family) &&
                     reserve_for_kernel(sizes.least(), sizes.wanted(tuning().team_scratch_bytes),
                                        common_budget_);
    } else if (!plan_.takes_stacks) {
      const WorkerSizes sizes(family, plan_.cells, request_.column_major, request_.marks);
      plan.is_fast = sizes.is_possible &&
                     reserve_for_kernel(sizes.within(0).least(), sizes.wanted() * request_.threads,
                                        common_budget_);
    }
  }

  /// On a device.
  bool has_screen(const Groups& family) const {
    return family.form == Form::boxes && family.bounds.at_most == 1 && family.sums == nullptr &&
           (family.bounds.at_least == 0 || family.largest >= values_) && code_bytes(values_) <= 4 &&
           family.largest <= TeamScreenSizes::most_cells && !is_sparse(family.largest, values_) &&
           !request_.has_gaps();
  }

  const CompiledRules& grid_;
  const Request& request_;
  Index values_;
  bool is_automatic_;
  Index budget_;
  Index common_budget_;
  Index fingerprinted_ = 0;
  Plan plan_;
};

}  // namespace

Index Memory::total() const {
  return rules + slots * slot_bytes + exchange + staging + greater(table, kernels) + rounding;
}

Index memory_budget(const CompiledRules& grid, const Request& request, std::uint64_t limit,
                    Index cell_bytes) {
  Index least = least_memory(grid, request).total();
  for (int f = 0; f < grid.family_count(); ++f) {
    if (!needs_keys(grid.family(f), request)) continue;
    least += least_for_keys;
    break;
  }
  least *= copies_of_scratch(request.on_device);
  if (limit != 0) {
    if (limit < static_cast<std::uint64_t>(least)) throw LimitTooLow(limit, least);
    return capped(max_size, limit);
  }
  const Index usual = cell_bytes / 4 + 64 * megabyte;
  if (least > greater(usual, 1000 * megabyte)) {
    fail(
        "counting the {} values of one group needs at least {} bytes: set the memory limit to that",
        grid.alphabet().size, least);
  }
  return greater(usual, least);
}

Index fingerprinted_groups(const CompiledRules& grid, const Plan& plan) {
  Index groups = 0;
  for (int f = 0; f < grid.family_count(); ++f)
    groups += plan.families[f].route == Route::none ? grid.family(f).per_board() : 0;
  return groups;
}

Plan make_plan(const CompiledRules& grid, const Request& request) {
  Plan plan = Planner(grid, request).plan();
  for (std::size_t f = 0; f < plan.families.size() && request.selection != nullptr; ++f) {
    plan.families[f].groups.clear();
    if (!request.selection->groups[f].empty())
      plan.families[f].groups = {request.selection->groups[f]};
  }
  return plan;
}

void use_counts(const Groups& family, const Request& request, FamilyPlan& plan) {
  plan = {Route::counts, {{{}, family.lattice}}};
  if (request.patches != nullptr) plan.groups = existing_groups(family, *request.patches);
}

}  // namespace gridcheck::detail
