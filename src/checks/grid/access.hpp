// Rules, boards and batches, laid open.
#pragma once

#include <gridcheck/board.hpp>

#include "checks/grid/rules/compiled_rules.hpp"
#include "core/access.hpp"

namespace gridcheck::detail {

struct PatchSpec {
  const Cells& cells;
  const Block& block;
  const std::optional<Cells>& givens;
  const std::optional<Output<std::uint8_t>>& mask;
};

struct BoardSpec {
  PatchSpec own;
  const std::vector<Patch>* patches;  ///< If there is a list, it stands in for `own`.
  bool is_whole;
  bool allows_gaps;
};

template <>
struct Access::To<Board> {
  static Family family(FamilySpec spec) {
    return Family(std::make_shared<const FamilySpec>(std::move(spec)));
  }
  static const FamilySpec& spec(const Family& family) { return *family.spec_; }
  static const CompiledRules& grid(const Rules& rules) { return *rules.grid_; }
  /// It lies in the rules, so that a report on a small board allocates nothing.
  static std::shared_ptr<const Description> description(const Rules& rules) {
    return {rules.grid_, &rules.grid_->description()};
  }
  /// The same rules, with some number as their blank if they have none.
  static Rules with_some_blank(Rules rules);

  static PatchSpec spec(const Patch& patch) {
    return {patch.cells_, patch.block_, patch.givens_, patch.mask_};
  }
  static BoardSpec spec(const Board& board) {
    return {spec(board.patch_), board.patches_.get(), board.is_whole_, board.allows_gaps_};
  }

  static const Cells& cells(const Batch& batch) { return batch.cells_; }
  static const std::optional<Cells>& givens(const Batch& batch) { return batch.givens_; }
  static const auto& statuses(const Results& results) { return results.statuses_; }
  static const auto& violation_counts(const Results& results) { return results.violation_counts_; }
  static const auto& blank_counts(const Results& results) { return results.blank_counts_; }
};
using GridAccess = Access::To<Board>;

}  // namespace gridcheck::detail
