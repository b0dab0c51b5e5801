#include "grid/grid_check.hpp"

#include "core/access.hpp"
#include "core/local_block.hpp"
#include "driver/listing.hpp"
#include "grid/fingerprints.hpp"
#include "grid/local.hpp"

namespace gridcheck::detail {

GridCheck::GridCheck(SpaceRef space, const Board& board, Ranks ranks, Comm::Use use,
                     const Options& options, Operation operation)
    : board_(board),
      options_(options),
      operation_(operation),
      comm_(ranks, use),
      call_(space, board_, comm_, options, same_operation(operation)) {
  call_.request.fingerprints = operation == Operation::fingerprint;
  comm_.agree([&] {
    workspace_.emplace(*call_.space, call_.grid, call_.plan());
    merger_.emplace(*workspace_, comm_, call_.request);
  });
  settle_plan();
}

void GridCheck::settle_plan() {
  const CompiledRules& grid = call_.grid;
  for (int f = 0; f < grid.family_count(); ++f) {
    FamilyPlan& plan = workspace_->plan.families[f];
    if (plan.route != Route::cells) continue;
    Index passes = plan.passes;
    comm_.max(&passes, 1);
    settle_passes(plan, grid.family(f), grid.alphabet().size, call_.request, passes);
  }
}

Report GridCheck::run() { return run(call_.block); }

Report GridCheck::run(const Cells& cells) {
  LocalBlock block;
  comm_.agree([&] {
    Space::require_running();
    block = local_block(board_, cells);
    if (!block.on_device) call_.space->fence();  // Queued work may still be writing them.
    if (block.on_device != call_.block.on_device) {
      throw Error("these cells are not in the kind of memory that the Validator was made for");
    }
  });
  return run(block);
}

bool GridCheck::probably_complete() {
  const bool any = fingerprinted_groups(call_.grid, workspace_->plan) > 0;
  if (any && !fingerprints_match(*workspace_, comm_, call_.block.cells)) return false;
  return run().status() == Status::complete;
}

Report GridCheck::run(const LocalBlock& block) {
  Workspace& workspace = *workspace_;
  const Plan& plan = workspace.plan;
  Index totals[2] = {};
  auto& [violations, blanks] = totals;
  ViolationCollector collector(0, &violations, &blanks, options_.max_violations);

  std::optional<Seen> my_cells;
  for (int f = 0; f < workspace.grid.family_count(); ++f) {
    if (plan.families[f].fingerprinted) {
      my_cells = Seen{};  // Its groups have just been found to hold nothing but values.
      continue;
    }
    const Region& local = plan.families[f].local;
    const std::optional<Seen> seen = check_groups(workspace, f, block.cells, local, collector);
    if (seen && cells_of(local, workspace.grid.family(f).shape) == plan.share) my_cells = seen;
    merger_->check(f, block.cells, collector);
  }

  // A screen that has seen all of this rank's cells spares reading them again.
  if (operation_ == Operation::groups) {
    blanks = 0;
  } else if (my_cells && my_cells->faults == 0 && !block.has_givens) {
    blanks = my_cells->blanks;
  } else {
    check_cells(workspace, block, plan.share, collector);
  }

  comm_.sum(totals, 2);
  const auto locate = [&](const auto& listed, auto& found) {
    locate_cells(workspace, block, options_.max_cells, listed, found);
  };
  return Access::report(blanks, violations,
                        list_violations(comm_, collector, violations, options_, locate));
}

}  // namespace gridcheck::detail
