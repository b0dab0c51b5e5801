#include "checks/grid/grid_check.hpp"

#include <algorithm>

#include "checks/grid/fingerprints.hpp"
#include "checks/grid/histogram/group_histogram.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/local.hpp"
#include "checks/grid/locate.hpp"
#include "checks/grid/transfer.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

namespace {

/// How many cells of the cover are in the tiles.
Index covered_among(const Cover& cover, const Tiles& tiles) {
  Index cells = 0;
  for (const Region& region : cover.regions)
    tiles.for_each(region, [&](const Tile&, const Region& part) { cells += part.size(); });
  for (const Index cell : cover.listed)
    cells += tiles.find(cover.grid.point(cell), nullptr) != nullptr ? 1 : 0;
  return cells;
}

void clear_masks(Workspace& workspace) {
  const std::vector<MaskedTile>& tiles = workspace.cells.own().tiles;
  bool column_major = false;
  workspace.pieces.clear();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Tile mask{tiles[i].mask, CellType::u8, tiles[i].region, tiles[i].mask_stride, {}};
    if (mask.data == nullptr) continue;
    if (!workspace.space().on_device() && (mask.is_dense() || mask.is_dense(true))) {
      std::fill_n(tiles[i].mask, mask.region.size(), 0);
    } else {
      if (workspace.pieces.size() == 0) column_major = mask.is_column_major();
      workspace.pieces.add(mask.region, static_cast<int>(i));
    }
  }
  if (workspace.pieces.size() == 0) return;
  clear_marks(workspace.space(), workspace.cells.own().in_space().tiles,
              workspace.pieces.upload(workspace.space(), column_major));
  workspace.space().fence();
}

}  // namespace

GridCheck::GridCheck(Context& context, const Board& board, Operation operation)
    : context_(context), rules_(board.rules()), board_(board), setup_(context, board, operation) {
  if (!setup_.request.marks || !GridAccess::spec(board).is_whole || context.comm().size() == 1) {
    set_up(operation != Operation::scratch_bytes);
    return;
  }
  context.agree([&] {
    own_context_ = std::make_unique<Context>(
        context.given_space(), std::nullopt, context.options,
        context.is_kept() ? Context::Use::repeatedly : Context::Use::once);
    alone_ = std::make_unique<GridCheck>(
        *own_context_, board, operation == Operation::fingerprint ? Operation::board : operation);
    own_context_->end_setup();
  });
}

GridCheck::GridCheck(Context& context, const Rules& rules, const std::vector<Tile>& tiles,
                     const GroupSelection& selection)
    : context_(context), rules_(rules), setup_(context, rules, tiles, selection) {
  set_up(true);
}

void GridCheck::set_up(bool allocates) {
  plan_exchanges();
  const auto finish = [&] {
    const auto has_keys = [](const FamilyPlan& plan) { return plan.route == Route::keys; };
    if (std::any_of(setup_.plan.families.begin(), setup_.plan.families.end(), has_keys))
      large_groups_.emplace(context_);
    if (allocates) allocate();
    if (!allocates) scratch_bytes();  // It may find the limit too low.
  };
  const bool needs_turns = std::any_of(exchanges_.begin(), exchanges_.end(), [](const Exchange& e) {
    return e.ghosts && e.ghosts->needs_turns();
  });
  if (!context_.comm().agree(finish, {}, needs_turns)) return;
  for (Exchange& exchange : exchanges_) {
    if (exchange.ghosts) exchange.ghosts->agree_on_turns();
  }
}

void GridCheck::plan_exchanges() {
  const CompiledRules& grid = setup_.grid;
  const Request& request = setup_.request;
  const Comm& comm = context_.comm();
  Plan& plan = setup_.plan;
  const auto may_span_ranks = [&](int f) {
    return request.patches != nullptr && plan.families[f].route == Route::cells &&
           (comm.size() > 1 || (grid.family(f).is_list() && request.has_gaps()));
  };
  std::vector<GhostCells::Needs> needs;
  context_.attempt([&] {
    setup_.make_plan();
    exchanges_ = std::vector<Exchange>(grid.family_count());
    for (int f = 0; f < grid.family_count(); ++f) {
      if (!may_span_ranks(f) || grid.family(f).is_list()) continue;
      std::optional<GhostCells>& ghosts = exchanges_[f].ghosts;
      ghosts.emplace(comm, grid.family(f), request, plan.families[f].groups, plan.message_room);
      needs.push_back(ghosts->needs());
    }
  });
  // Only after the first vote, which is an agreement, are the ranks known to have equally many.
  auto* const numbers = reinterpret_cast<Index*>(needs.data());
  const Index count = 2 * static_cast<Index>(needs.size());
  Index first[8] = {};
  std::copy_n(numbers, lesser(count, 8), first);
  comm.vote(first);
  std::copy_n(first, lesser(count, 8), numbers);
  if (count > 8) comm.max(numbers + 8, count - 8);

  auto most = needs.begin();
  for (int f = 0; f < grid.family_count(); ++f) {
    if (!may_span_ranks(f)) continue;
    Exchange& exchange = exchanges_[f];
    Index bytes = 0;
    if (!exchange.ghosts) {
      exchange.lists.emplace(comm, grid.family(f), Tiles{setup_.cells.own().on_host()},
                             plan.families[f]);
      bytes = exchange.lists->bytes(plan.message_room);
    } else if (const GhostCells::Needs need = *most++; need.passes == GhostPlan::impossible) {
      exchange.ghosts.reset();
      context_.agree([&] { use_counts(grid.family(f), request, plan.families[f]); });
    } else if (need.passes == 0) {
      exchange.ghosts.reset();
    } else {
      bytes = exchange.ghosts->connect(need);
    }
    plan.memory.exchange = greater(plan.memory.exchange, bytes);
  }
}

void GridCheck::allocate() {
  const CompiledRules& grid = setup_.grid;
  setup_.cells.upload(context_.space());
  workspace_.emplace(context_.budget(), grid, setup_.request, setup_.plan, setup_.cells);
  if (setup_.request.has_gaps()) {
    gap_blanks_ = (setup_.request.rank == 0 ? grid.cover().size : 0) -
                  covered_among(grid.cover(), {setup_.cells.own().on_host()});
  }
  if (!context_.is_kept()) return;
  // The first blank may come at any step, and must not allocate.
  workspace_->select_cells(grid.cover().regions, grid.region());
  workspace_->pieces.upload(context_.space(), false);
  workspace_->listed_cells();
}

Index GridCheck::scratch_bytes() const {
  if (alone_) return alone_->scratch_bytes();
  Index cells = 0;
  for (const Tile& tile : setup_.cells.own().tiles) cells += tile.region.size();
  const Index planned = Arena::cost(context_.space(), setup_.plan.memory.total());
  return planned +
         (large_groups_ ? large_groups_->bytes_for(greater(cells, setup_.plan.cells), planned) : 0);
}

bool GridCheck::rebind(const Cells* other) {
  return alone_ ? alone_->rebind(other) : setup_.rebind(*board_, other);
}

Report GridCheck::execute() {
  if (alone_) {
    std::optional<Report> report;
    context_.comm().agree([&] { report = alone_->execute(); },
                          {same_boards(context_.comm(), *alone_->workspace_, setup_.request)});
    return std::move(*report);
  }
  Collector collector(context_.options.max_violations);
  if (context_.comm().rank() == 0)
    collector.counts.statistics = {rules_.cell_count(), rules_.family_count()};
  const std::optional<Counts> known = check(collector);
  return build_report(
      context_, collector, GridAccess::description(rules_),
      [&](const SortedRows& rows, Listing& listing) {
        describe_entries(
            context_, rows, listing, [&](auto& listed, auto& found) { locate(listed, found); },
            large_groups_.has_value());
      },
      known);
}

/// Returns true only if the cells that this rank has read for it hold nothing but values.
bool GridCheck::check_family(int f, Collector& collector) {
  Workspace& workspace = *workspace_;
  const FamilyPlan& plan = setup_.plan.families[f];
  const Comm& comm = context_.comm();
  if (plan.route == Route::none) return true;  // Its fingerprints have matched.
  if (plan.route == Route::keys) {
    large_groups_->check(workspace, f, collector);
    return false;
  }
  if (plan.route == Route::counts) {
    const Phase phase("gridcheck::histogram");
    GroupHistogram histogram(workspace, comm, f, {setup_.cells.own()}, collector);
    bool is_clear = false;
    if (plan.is_fast) {
      histogram.check_all(
          [&](const CountTable& table) { is_clear = host::add_to_histogram(workspace, f, table); });
    } else {
      for (const Region& anchors : plan.groups) histogram.add_all(anchors);
      histogram.flush();
    }
    return is_clear;
  }

  Exchange& exchange = exchanges_[f];
  const auto check_own = [&](const TileStore* ghosts, Regions groups) {
    return comm.attempt([&] {
      return check_groups(workspace, f, {setup_.cells.held(), ghosts}, groups, collector);
    });
  };
  if (!exchange.ghosts) {
    const bool is_clear = check_own(nullptr, span_of(plan.groups));
    return (!exchange.lists || exchange.lists->check(workspace, f, collector)) && is_clear;
  }
  GhostCells& ghosts = *exchange.ghosts;
  bool is_clear = true;
  for (Index pass = 0; pass < ghosts.passes(); ++pass) {
    is_clear = check_own(&ghosts.fetch(workspace, pass), ghosts.groups(pass)) && is_clear;
    if (setup_.request.marks) ghosts.return_marks(workspace);
  }
  return is_clear;
}

/// Returns all ranks' counts if it has come by them.
std::optional<Counts> GridCheck::check(Collector& collector) {
  Workspace& workspace = *workspace_;
  const CompiledRules& grid = setup_.grid;
  const GroupSelection* const selection = setup_.request.selection;
  if (setup_.request.marks) context_.attempt([&] { clear_masks(workspace); });

  // The kernels have mostly seen that all cells hold values, which spares reading them again. One
  // family of boxes or windows has them all. Otherwise it takes all families.
  const Same boards = same_boards(context_.comm(), workspace, setup_.request);
  std::array<Index, 2> has_other{};
  bool has_witness = false;
  for (int f = 0; f < grid.family_count(); ++f) {
    workspace.watches_cells = !has_witness;
    const bool is_clear = check_family(f, collector);
    const GroupSet& family = grid.family(f);
    const bool covers_all =
        family.form == Form::boxes || (family.form == Form::windows && family.per_board() > 0);
    if (covers_all && !std::exchange(has_witness, true)) has_other[0] = is_clear ? 0 : 1;
    if (!is_clear) has_other[1] = 1;
  }
  collector.add_blanks(gap_blanks_);
  const auto finish = [&](bool reads_cells) {
    context_.attempt([&] {
      if (reads_cells && selection == nullptr) check_cells(workspace, grid.region(), collector);
      if (reads_cells && selection != nullptr && !selection->cells.empty())
        check_cells(workspace, selection->cells, collector);
      if (setup_.request.marks) workspace.space().fence();
    });
  };
  const bool reads_anyway = selection != nullptr || setup_.cells.givens() != nullptr;
  finish(reads_anyway);
  if (setup_.request.patches == nullptr) context_.comm().agree([] {}, {boards});
  const GlobalCounts all = add_up(context_, collector, has_other);
  if (all.open[has_witness ? 0 : 1] == 0) return all.counts;
  finish(!reads_anyway);
  return std::nullopt;
}

void GridCheck::locate(std::vector<Violation>& listed, FoundCells& found) {
  const std::uint64_t max_cells = context_.options.max_cells;
  if (!large_groups_) return locate_cells(*workspace_, max_cells, listed, found, nullptr);
  std::vector<Index> counts;
  context_.agree([&] {
    counts.resize(listed.size());
    locate_cells(*workspace_, max_cells, listed, found, counts.data());
  });
  context_.comm().sum(counts.data(), static_cast<Index>(counts.size()));
  for (std::size_t i = 0; i < listed.size(); ++i)
    listed[i].count = greater(listed[i].count, counts[i]);
}

bool GridCheck::fingerprints_match() {
  return alone_ || fingerprinted_groups(setup_.grid, setup_.plan) == 0 ||
         detail::fingerprints_match(*workspace_, context_.comm());
}

}  // namespace gridcheck::detail
