#include "validate/road.hpp"

#include "rules/access.hpp"
#include "rules/held.hpp"
#include "validate/fingerprints.hpp"
#include "validate/listing.hpp"
#include "validate/local.hpp"

namespace gridcheck::detail {

Road::Road(SpaceRef space, const Board& board, Ranks ranks, Comm::Use use, const Options& options,
           Purpose purpose)
    : board_(board),
      options_(options),
      purpose_(purpose),
      comm_(ranks, use),
      call_(space, board_, comm_, options, same_purpose(purpose)) {
  call_.request.fingerprints = purpose == Purpose::fingerprint;
  comm_.agree([&] {
    shop_.emplace(*call_.space, call_.grid, call_.plan());
    merger_.emplace(*shop_, comm_, call_.request);
  });
  settle_plan();
}

void Road::settle_plan() {
  const Grid& grid = call_.grid;
  for (int f = 0; f < grid.family_count(); ++f) {
    FamilyPlan& plan = shop_->plan.families[f];
    if (plan.route != Route::cells) continue;
    Index passes = plan.passes;
    comm_.max(&passes, 1);
    settle_passes(plan, grid.family(f), grid.alphabet().size, call_.request, passes);
  }
}

Report Road::run() { return run(call_.held); }

Report Road::run(const Cells& cells) {
  Held held;
  comm_.agree([&] {
    Space::require_running();
    held = hold(board_, cells);
    if (!held.on_device) call_.space->fence();  // Queued work may still be writing them.
    if (held.on_device != call_.held.on_device) {
      throw Error("these cells are not in the kind of memory that the Validator was made for");
    }
  });
  return run(held);
}

bool Road::probably_complete() {
  const bool any = fingerprinted_groups(call_.grid, shop_->plan) > 0;
  if (any && !fingerprints_match(*shop_, comm_, call_.held.cells)) return false;
  return run().status() == Status::complete;
}

Report Road::run(const Held& held) {
  Workshop& shop = *shop_;
  const Plan& plan = shop.plan;
  Index totals[2] = {};
  auto& [violations, blanks] = totals;
  Ledger ledger(0, &violations, &blanks, options_.max_violations);

  std::optional<Seen> my_cells;
  for (int f = 0; f < shop.grid.family_count(); ++f) {
    if (plan.families[f].fingerprinted) {
      my_cells = Seen{};  // Its groups have just been found to hold nothing but values.
      continue;
    }
    const Region& local = plan.families[f].local;
    const std::optional<Seen> seen = check_groups(shop, f, held.cells, local, ledger);
    if (seen && cells_of(local, shop.grid.family(f).shape) == plan.share) my_cells = seen;
    merger_->check(f, held.cells, ledger);
  }

  // A screen that has seen all of this rank's cells spares reading them again.
  if (purpose_ == Purpose::groups) {
    blanks = 0;
  } else if (my_cells && my_cells->faults == 0 && !held.has_givens) {
    blanks = my_cells->blanks;
  } else {
    check_cells(shop, held, plan.share, ledger);
  }

  comm_.sum(totals, 2);
  const auto locate = [&](const auto& listed, auto& found) {
    locate_cells(shop, held, options_.max_cells, listed, found);
  };
  return Access::report(blanks, violations,
                        list_violations(comm_, ledger, violations, options_, locate));
}

}  // namespace gridcheck::detail
