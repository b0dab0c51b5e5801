#include "grid/grid_check.hpp"

#include <algorithm>
#include <vector>

#include "core/access.hpp"
#include "core/local_block.hpp"
#include "driver/report_builder.hpp"
#include "grid/fingerprints.hpp"
#include "grid/local.hpp"

namespace gridcheck::detail {

GridCheck::GridCheck(Context& context, const Board& board, Operation operation)
    : context_(context), rules_(board.rules()), board_(board), setup_(context, board, operation) {
  plan();
}

GridCheck::GridCheck(Context& context, const Rules& rules, const Tile& cells,
                     const GroupSelection& selection)
    : context_(context), rules_(rules), setup_(context, rules, cells, selection) {
  plan();
}

void GridCheck::plan() {
  const CompiledRules& grid = setup_.grid;
  std::vector<Index> passes;  // Of each family that sends cells. Only those depend on the rank.
  context_.agree([&] {
    workspace_.emplace(context_.space(), grid, setup_.plan());
    merger_.emplace(*workspace_, context_.comm(), setup_.request);
    for (const FamilyPlan& plan : workspace_->plan.families) {
      if (plan.route == Route::cells) passes.push_back(plan.passes);
    }
  });
  context_.comm().max(passes.data(), static_cast<Index>(passes.size()));
  const auto settle = [&] {
    auto most = passes.begin();
    for (int f = 0; f < grid.family_count(); ++f) {
      FamilyPlan& plan = workspace_->plan.families[f];
      if (plan.route == Route::cells)
        settle_passes(plan, grid.family(f), grid.alphabet().size, setup_.request, *most++);
    }
  };
  // Only a change of route allocates.
  std::count(passes.begin(), passes.end(), impossible_passes) > 0 ? context_.agree(settle)
                                                                  : settle();
}

bool GridCheck::rebind(const Cells* other) {
  setup_.block = local_block(*board_, other != nullptr ? *other : Access::cells(*board_));
  return setup_.block.on_device;
}

Report GridCheck::execute() {
  ViolationCollector collector(context_.options.max_violations);
  check(collector);
  const auto locate = [&](const auto& listed, auto& found) {
    locate_cells(*workspace_, setup_.block, context_.options.max_cells, listed, found);
  };
  return build_report(context_, collector, locate,
                      [&](auto& /*listed*/, Labels& labels) { labels.rules = rules_; });
}

void GridCheck::check(ViolationCollector& collector) {
  Workspace& workspace = *workspace_;
  const Plan& plan = workspace.plan;
  const LocalBlock& block = setup_.block;

  std::optional<Seen> my_cells;
  for (int f = 0; f < workspace.grid.family_count(); ++f) {
    if (plan.families[f].fingerprinted) {
      my_cells = Seen{};  // Its groups have just been found to hold nothing but values.
      continue;
    }
    const Region& groups = plan.families[f].local;
    const std::optional<Seen> seen = context_.attempt(
        [&] { return check_groups(workspace, f, block.cells, groups, collector); });
    if (seen && cells_of(groups, workspace.grid.family(f).shape) == plan.share) my_cells = seen;
    merger_->check(f, block.cells, collector);
  }

  if (!plan.checks_cells) return;
  // A screen that has seen all of this rank's cells spares reading them again.
  if (my_cells && my_cells->faults == 0 && !block.has_givens) {
    collector.add_blanks(0, my_cells->blanks);
  } else {
    context_.attempt([&] { check_cells(workspace, block, plan.share, collector); });
  }
}

bool GridCheck::fingerprints_match() {
  return fingerprinted_groups(setup_.grid, workspace_->plan) == 0 ||
         detail::fingerprints_match(*workspace_, context_.comm(), setup_.block.cells);
}

}  // namespace gridcheck::detail
