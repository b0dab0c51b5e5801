#pragma once

#include <optional>

#include <gridcheck/validate.hpp>

#include "driver/context.hpp"
#include "grid/merger.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

/// The one road from a board to its Report:
///
///     agree on the call -> plan -> screen -> merge -> histogram of the suspects -> report
///
/// The constructor takes the first two steps, and all the memory. All methods are collective.
class GridCheck {
 public:
  GridCheck(SpaceRef space, const Board& board, Ranks ranks, Comm::Use use, const Options& options,
            Operation operation = Operation::validate);

  /// Checks the board's own cells.
  Report run();

  /// Agrees that these cells may stand in for the board's own, and checks them.
  Report run(const Cells& cells);

  /// For Operation::fingerprint.
  bool probably_complete();

  const Board& board() const { return board_; }

 private:
  void settle_plan();
  Report run(const LocalBlock& block);

  Board board_;
  Options options_;
  Operation operation_;
  Comm comm_;
  Call call_;
  std::optional<Workspace> workspace_;
  std::optional<Merger> merger_;
};

}  // namespace gridcheck::detail
