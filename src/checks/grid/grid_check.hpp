#pragma once

#include <memory>
#include <optional>

#include "checks/grid/ghost_cells.hpp"
#include "checks/grid/large_groups.hpp"
#include "checks/grid/setup.hpp"
#include "checks/grid/shared_lists.hpp"
#include "checks/grid/workspace.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

/// The check of one board, as driver/check.hpp describes it. The setup takes the memory, unless the
/// operation only asks how much that is.
class GridCheck {
 public:
  GridCheck(Context& context, const Board& board, Operation operation = Operation::board);

  /// For the selected groups alone, whose cells the tiles hold. Violations are numbered as in the
  /// whole grid.
  GridCheck(Context& context, const Rules& rules, const std::vector<Tile>& tiles,
            const GroupSelection& selection);

  /// Rules and blocks never change.
  static bool is_stale(const Cells* /*other*/) { return false; }
  bool rebind(const Cells* other);
  Report execute();

  /// Whether the families that Operation::fingerprint covers seem complete. execute() skips them.
  bool fingerprints_match();

  Index scratch_bytes() const;

 private:
  /// How the groups of a family that span ranks get their cells.
  struct Exchange {
    std::optional<GhostCells> ghosts;
    std::optional<SharedLists> lists;
  };

  void set_up(bool allocates);
  void plan_exchanges();
  void allocate();
  bool check_family(int family, Collector& collector);
  std::optional<Counts> check(Collector& collector);
  void locate(std::vector<Violation>& listed, FoundCells& found);

  Context& context_;
  Rules rules_;
  std::optional<Board> board_;
  BoardSetup setup_;
  /// A mask of a grid that all ranks hold needs all groups, so each rank then works alone.
  std::unique_ptr<Context> own_context_;
  std::unique_ptr<GridCheck> alone_;
  std::vector<Exchange> exchanges_;  ///< One per family.
  std::optional<LargeGroups> large_groups_;
  std::optional<Workspace> workspace_;
  Index gap_blanks_ = 0;  ///< This rank's term of their sum.
};

}  // namespace gridcheck::detail
