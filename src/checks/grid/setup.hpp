// The first step of each call on a board: the ranks agree on it, and learn who holds what.
#pragma once

#include <optional>

#include "checks/grid/access.hpp"
#include "checks/grid/plan/plan.hpp"
#include "checks/grid/tiles.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

inline Same same_rules(const CompiledRules& grid) {
  return {grid.digest, "the rules differ between ranks"};
}

/// Fills in what a rank knows without the others. Throws Error.
void describe_rank(const CompiledRules& grid, const LocalCells& cells, const Space& space,
                   const Options& options, Request& request);

class BoardSetup {
 public:
  /// Collective; throws Error. `family` is that of a histogram.
  BoardSetup(Context& context, const Board& board, Operation operation, int family = 0);

  /// For some groups of a grid, on one rank, whose cells the tiles hold.
  BoardSetup(Context& context, const Rules& rules, const std::vector<Tile>& tiles,
             const GroupSelection& selection);

  /// Makes the plan, and indexes the cells. It throws Error on some ranks only, such as for patches
  /// that overlap, so call it in an attempt.
  void make_plan();

  /// Takes the board's own cells again, or others. Local; throws Error. Returns whether they are on
  /// the device.
  bool rebind(const Board& board, const Cells* other);

  const CompiledRules& grid;
  LocalCells cells;
  Request request;
  Plan plan;

 private:
  bool read(const Board& board, const Cells* other);
  void gather_patches(const BoardSpec& spec);

  Context& context_;
  bool fills_masks_ = false;
  bool allows_gaps_ = false;
  std::optional<std::uint64_t> whereabouts_;  ///< Of the board's own arrays, if `cells` has those.
  bool changes_space_ = false;  ///< This rank has no cells, and the others' are elsewhere.
  std::vector<std::byte> infos_;
  std::vector<int> firsts_;
  std::vector<std::byte> blocks_;
  std::optional<Decomposition> patches_;
};

}  // namespace gridcheck::detail
