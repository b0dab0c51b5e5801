#include "grid/plan/plan.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/pieces.hpp"
#include "grid/plan/merge.hpp"
#include "grid/plan/ownership.hpp"
#include "grid/plan/sizes.hpp"

namespace gridcheck::detail {

namespace {

constexpr Index megabyte = 1'000'000;
constexpr Index least_slots = 64;
constexpr Index most_slots = Index{1} << 16;
/// A group's number and excess, and a board's two counts and status.
constexpr Index slot_bytes = 40;
/// Each thing taken from scratch memory is rounded up to a cache line.
constexpr Index rounding = 16 * cache_line;
/// A larger table saves few collectives, and leaves the cache.
constexpr Index largest_table = 8 * megabyte;
constexpr Index largest_stream = 32 * megabyte;
constexpr Index largest_exchange = 256 * megabyte;

Index list_bytes(const CompiledRules& grid) {
  const auto bytes = [](const GroupSet& set) {
    return round_up(8 * static_cast<Index>(set.offsets.size() + set.members.size()), cache_line);
  };
  Index total = bytes(*grid.covered);
  for (const auto& family : grid.families) total += bytes(*family);
  return total;
}

/// Enough for one group at a time.
Memory least_memory(const CompiledRules& grid, bool on_device) {
  Memory memory;
  memory.lists = on_device ? list_bytes(grid) : 0;
  memory.slots = least_slots;
  memory.table = 4096;
  for (const auto& family : grid.families) {
    memory.table = greater(memory.table, row_bytes(*family, grid.alphabet().size));
  }
  return memory;
}

/// Shares out what all ranks have beyond the least, and takes no more than the work can use.
Memory common_memory(const CompiledRules& grid, const Request& request) {
  Memory memory = least_memory(grid, request.on_device);
  const Index spare = greater(0, request.common_budget - memory.total());
  const Index boards = greater(1, request.boards);
  Index groups = 1024;  // Slabs of cells use slots too.
  Index table = 0;
  for (const auto& family : grid.families) {
    const Index row = row_bytes(*family, grid.alphabet().size);
    const Index count = lesser(boards * lesser(family->count(), most_slots), most_slots);
    groups = greater(groups, greater(count, boards));
    table = greater(table, count * lesser(row, largest_table));
  }
  memory.slots = std::min({most_slots, groups, least_slots + spare / 8 / slot_bytes});
  memory.table = greater(memory.table, std::min({largest_table, table, spare / 4}));
  if (!request.blocks.empty() || request.fingerprints) {
    memory.exchange = lesser(largest_exchange, spare / 2);
  }
  return memory;
}

/// What is left of a budget for screens.
Index screen_room(Memory memory, Index budget) {
  memory.table = 0;
  return budget - memory.total();
}

bool has_screen(const GroupSet& family, Index values, Index room) {
  return !family.is_list() && family.only_forbids_repeats(values) && code_bytes(values) != 0 &&
         family.largest <= TeamScreenSizes::most_cells && !is_sparse(family, values) &&
         GroupScreenSizes{values}.least() <= room;
}

/// Whether a group is complete exactly when it has each value once.
bool is_permutation(const GroupSet& family, Index values) {
  return !family.is_list() && family.only_forbids_repeats(values) && family.largest == values;
}

Index fingerprint_bytes(Index values, Index groups) { return 8 * (values + 2 + groups); }

/// For one host thread, or for a device, to which the groups are copied.
Index board_screen_bytes(const CompiledRules& grid, bool on_device) {
  if (!on_device) return BoardScreenSizes{grid.cell_count(), grid.alphabet().size}.total();
  Index numbers = grid.cell_count();
  for (const auto& family : grid.families) numbers += family->count() * (family->largest + 2);
  return 2 * numbers + 2 * cache_line;
}

bool has_board_screen(const CompiledRules& grid, bool on_device, Index room) {
  return grid.cell_count() <= BoardScreenSizes::most_cells &&
         grid.alphabet().size <= BoardScreenSizes::most_values &&
         board_screen_bytes(grid, on_device) <= room;
}

Index wanted_for_screens(const CompiledRules& grid, const Plan& plan, const Request& request) {
  const Index values = grid.alphabet().size;
  Index bytes = plan.screens_boards ? board_screen_bytes(grid, request.on_device) : 0;
  const GroupScreenSizes sizes{values};
  for (int f = 0; f < grid.family_count(); ++f) {
    if (!plan.families[f].screened) continue;
    if (request.on_device) return TeamScreenSizes{values}.wanted(tuning().team_scratch_bytes);
    const Index lines = lesser(grid.family(f).largest, Index{1} << 32);
    bytes = greater(bytes, sizes.least() + sizes.strip_width(lines) * sizes.strip_column(lines));
  }
  return request.on_device ? bytes : bytes * request.threads;
}

/// Gives half of `spare` to two streams with their host mirrors, if any family's groups fit a tile
/// there.
void plan_streams(const CompiledRules& grid, Plan& plan, Index spare) {
  const TeamScreenSizes sizes{grid.alphabet().size};
  const Index stream = lesser(largest_stream, spare / 8);
  const Index screen =
      greater(sizes.least(), lesser(stream / 4, sizes.wanted(tuning().team_scratch_bytes)));
  for (int f = 0; f < grid.family_count(); ++f) {
    if (!plan.families[f].screened) continue;
    const Index group_bytes = grid.family(f).largest * code_bytes(sizes.values) + 8;
    plan.families[f].streamed_groups = greater(0, stream - screen - 4 * cache_line) / group_bytes;
    if (plan.families[f].streamed_groups == 0) continue;
    plan.memory.stream = stream;
    plan.memory.stream_screen = screen;
  }
}

/// Ranks that all hold the whole grid share it along the first family's groups if they can: that
/// family's screen then sees all of a rank's cells, and they need not be read again.
Region share_of(const CompiledRules& grid, const Request& request) {
  if (request.selection != nullptr) return request.selection->cells;
  if (!request.blocks.empty()) return request.blocks[request.rank];
  if (request.engine == Engine::histogram || grid.families.empty() || grid.family(0).is_list()) {
    return piece(grid.region(), request.ranks, request.rank);
  }
  const GroupSet& first = grid.family(0);
  return cells_of(piece({{}, first.lattice}, request.ranks, request.rank), first.shape);
}

void assign_groups(FamilyPlan& plan, const GroupSet& family, Index values, const Request& request,
                   Index exchange_bytes) {
  const Region all{{}, family.lattice};
  const bool automatic = request.engine == Engine::automatic;
  if (request.ranks == 1 || (automatic && request.blocks.empty())) {
    plan.local = piece(all, request.ranks, request.rank);
  } else if (automatic && !family.is_list()) {
    plan.local = boxes_within(request.blocks[request.rank], family.shape);
    plan_merge(plan, family, values, request, exchange_bytes);
  } else {
    merge_by_counts(plan, family, values, {all});
  }
}

void select_groups(Plan& plan, const GroupSelection& selection) {
  plan.by_member = selection.by_member;
  plan.checks_cells = selection.checks_cells;
  for (std::size_t f = 0; f < plan.families.size(); ++f) {
    plan.families[f].local = selection.groups[f];
    plan.families[f].screened &= !selection.groups[f].empty();
  }
}

}  // namespace

Index Memory::total() const {
  return lists + slots * slot_bytes + exchange + greater(table, screen) + rounding;
}

Index memory_budget(const CompiledRules& grid, std::uint64_t limit, Index cell_bytes,
                    bool on_device) {
  const Index copies = copies_of_scratch(on_device);
  const Index least = least_memory(grid, on_device).total() * copies;
  if (limit != 0) {
    if (limit < static_cast<std::uint64_t>(least)) {
      fail("the memory limit of {} bytes is too low: these rules need at least {} bytes", limit,
           least);
    }
    return static_cast<Index>(std::min<std::uint64_t>(limit, max_size)) / copies;
  }
  const Index usual = cell_bytes / 4 + 64 * megabyte;
  if (least > greater(usual, 1000 * megabyte)) {
    fail(
        "counting the {} values of one group needs at least {} bytes: set the memory limit to that",
        grid.alphabet().size, least);
  }
  return greater(usual, least) / copies;
}

Index scratch_bytes(const Plan& plan, bool on_device) {
  return plan.memory.total() * copies_of_scratch(on_device) + 4 * plan.memory.stream;
}

Index fingerprinted_groups(const CompiledRules& grid, const Plan& plan) {
  Index groups = 0;
  for (int f = 0; f < grid.family_count(); ++f) {
    groups += plan.families[f].fingerprinted ? grid.family(f).count() : 0;
  }
  return groups;
}

Plan make_plan(const CompiledRules& grid, const Request& request) {
  const Index values = grid.alphabet().size;
  const bool screens = request.engine == Engine::automatic;
  Plan plan;
  plan.share = share_of(grid, request);
  plan.memory = common_memory(grid, request);
  const Index room = screen_room(plan.memory, request.common_budget);
  plan.screens_cells = screens && !grid.covered->is_list() && code_bytes(values) != 0;
  plan.screens_boards =
      screens && request.boards > 0 && has_board_screen(grid, request.on_device, room);

  const auto is_cleared = [&](const auto& family) { return family->only_forbids_repeats(values); };
  plan.board_screen_suffices = plan.screens_boards && request.screen_writes_results &&
                               std::all_of(grid.families.begin(), grid.families.end(), is_cleared);
  // Pinning memory for a histogram that is never made would take longer than the screen.
  if (plan.board_screen_suffices) plan.memory = least_memory(grid, request.on_device);

  Index exchange = 0;
  Index fingerprinted = 0;
  for (const auto& family : grid.families) {
    FamilyPlan& next = plan.families.emplace_back();
    next.fingerprinted =
        request.fingerprints && screens && is_permutation(*family, values) &&
        code_bytes(values) != 0 &&
        fingerprint_bytes(values, fingerprinted + family->count()) <= plan.memory.exchange;
    if (next.fingerprinted) {
      fingerprinted += family->count();
      exchange = greater(exchange, fingerprint_bytes(values, fingerprinted));
      continue;
    }
    next.screened = screens && !plan.screens_boards && has_screen(*family, values, room);
    assign_groups(next, *family, values, request,
                  lesser(plan.memory.exchange, tuning().max_message_bytes));
    exchange = greater(exchange, exchange_bytes(next, *family, values, request));
  }
  plan.memory.exchange = exchange;
  if (request.selection != nullptr) select_groups(plan, *request.selection);
  const Index own_room = screen_room(plan.memory, request.budget);
  if (request.streams) {
    plan_streams(grid, plan,
                 own_room - greater(plan.memory.table, GroupScreenSizes{values}.least()));
  }
  plan.memory.screen =
      lesser(wanted_for_screens(grid, plan, request), own_room - 4 * plan.memory.stream);
  return plan;
}

}  // namespace gridcheck::detail
