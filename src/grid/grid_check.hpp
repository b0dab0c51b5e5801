#pragma once

#include <optional>

#include "grid/merger.hpp"
#include "grid/setup.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

/// The check of one board, as driver/check.hpp describes it. The setup takes all the memory.
class GridCheck {
 public:
  GridCheck(Context& context, const Board& board, Operation operation = Operation::board);

  /// For the selected groups alone, whose cells the tile holds. Violations are numbered as in the
  /// whole grid.
  GridCheck(Context& context, const Rules& rules, const Tile& cells,
            const GroupSelection& selection);

  bool rebind(const Cells* other);
  Report execute();

  /// Whether the families that Operation::fingerprint covers seem complete. execute() skips them.
  bool fingerprints_match();

 private:
  void plan();
  void check(ViolationCollector& collector);

  const Context& context_;
  Rules rules_;
  std::optional<Board> board_;
  BoardSetup setup_;
  std::optional<Workspace> workspace_;
  std::optional<Merger> merger_;
};

}  // namespace gridcheck::detail
