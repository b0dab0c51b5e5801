// The first step of the road: the ranks agree on the call, and learn who holds what.
#pragma once

#include <optional>

#include <gridcheck/validate.hpp>

#include "comm/comm.hpp"
#include "core/tile.hpp"
#include "exec/space.hpp"
#include "grid/plan/plan.hpp"

namespace gridcheck::detail {

/// What ranks must all have called. `groups` is `validate` without blanks and the faults of cells.
enum class Operation {
  validate,
  groups,
  batch,
  histogram,
  fingerprint,
  scratch_bytes,
  ids,
  coloring,
  solve
};

Same same_operation(Operation operation, Index detail = 0);
Same same_rules(const CompiledRules& grid);
Same same_options(const Options& options);

/// Tells a device's space whether MPI takes its memory. Throws Error.
void choose_transport(Space& space, const Comm& comm, const Options& options);

/// Whether a device should screen these host cells, whose work `sharers` ranks divide.
bool is_worth_streaming(const Space& space, const Tile& cells, int sharers);

/// A call on a board that has been checked on all ranks.
struct Call {
  /// Collective; throws Error.
  Call(SpaceRef given, const Board& board, const Comm& comm, const Options& options,
       Same operation);

  /// Throws Error if the blocks do not tile the grid, on some ranks only: call it within agree().
  Plan plan() const;

  const CompiledRules& grid;
  LocalBlock block;
  std::optional<Space> space;
  Request request;
};

}  // namespace gridcheck::detail
