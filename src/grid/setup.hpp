// The first step of each call on a board: the ranks agree on it, and learn who holds what.
#pragma once

#include "driver/context.hpp"
#include "grid/plan/plan.hpp"

namespace gridcheck::detail {

/// What the planner is asked by a rank that works alone. Throws Error.
Request request_for(const CompiledRules& grid, const LocalBlock& block, const Space& space,
                    const Options& options);

struct BoardSetup {
  /// Collective; throws Error. `family` is that of a histogram.
  BoardSetup(Context& context, const Board& board, Operation operation, int family = 0);

  /// For some groups of a grid, on one rank.
  BoardSetup(Context& context, const Rules& rules, const Tile& cells,
             const GroupSelection& selection);

  /// Throws Error if the blocks do not tile the grid, on some ranks only: call it in an agreement.
  Plan plan() const;

  const CompiledRules& grid;
  LocalBlock block;
  Request request;
};

}  // namespace gridcheck::detail
