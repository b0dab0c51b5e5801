#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <gridcheck/board.hpp>
#include <gridcheck/report.hpp>
#include <gridcheck/rules.hpp>

#include "rules/grid.hpp"

namespace gridcheck::detail {

/// The library's one door into the private parts of the public types.
struct Access {
  static Family family(FamilySpec spec) {
    return Family(std::make_shared<const FamilySpec>(std::move(spec)));
  }
  static const FamilySpec& spec(const Family& family) { return *family.spec_; }
  static const Grid& grid(const Rules& rules) { return *rules.grid_; }

  static CellType type(const Cells& cells) { return cells.type_; }
  template <class Borrowed>
  static const Array& array(const Borrowed& borrowed) {
    return borrowed.array_;
  }

  template <class Boards>
  static const Cells& cells(const Boards& boards) {
    return boards.cells_;
  }
  template <class Boards>
  static const std::optional<Cells>& givens(const Boards& boards) {
    return boards.givens_;
  }
  static const std::optional<Block>& block(const Board& board) { return board.block_; }

  static const auto& statuses(const Results& results) { return results.statuses_; }
  static const auto& violation_counts(const Results& results) { return results.violation_counts_; }
  static const auto& blank_counts(const Results& results) { return results.blank_counts_; }

  static Report report(Index blanks, Index violation_count, std::vector<Violation> violations) {
    Report report;
    report.blanks_ = blanks;
    report.violation_count_ = violation_count;
    report.violations_ = std::move(violations);
    return report;
  }
};

}  // namespace gridcheck::detail
