#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <gridcheck/board.hpp>
#include <gridcheck/coloring.hpp>
#include <gridcheck/ids.hpp>
#include <gridcheck/report.hpp>
#include <gridcheck/rules.hpp>

#include "core/compiled_rules.hpp"

namespace gridcheck::detail {

/// A Coloring and its Graph, laid open.
struct ColoringSpec {
  Cells offsets;
  Cells neighbors;
  std::optional<Cells> ids;
  Cells colors;
  std::optional<Cells> column_ids;
  std::optional<Literal> uncolored;
  std::optional<Output<std::uint8_t>> mask;
  int distance;
  bool partial;
  Index origin;  ///< The number of the first vertex, where there are no IDs.
};

template <class T>
std::optional<T> only_if(bool given, const T& value) {
  return given ? std::optional(value) : std::nullopt;
}

/// The library's one door into the private parts of the public types.
struct Access {
  static Family family(FamilySpec spec) {
    return Family(std::make_shared<const FamilySpec>(std::move(spec)));
  }
  static const FamilySpec& spec(const Family& family) { return *family.spec_; }
  static const CompiledRules& grid(const Rules& rules) { return *rules.grid_; }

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

  static const Cells& ids(const Ids& ids) { return ids.ids_; }
  static std::optional<Literal> sentinel(const Ids& ids) {
    return only_if(ids.has_sentinel_, ids.sentinel_);
  }
  static std::optional<std::pair<Literal, Literal>> range(const Ids& ids) {
    return only_if(ids.has_range_, std::pair(ids.first_, ids.last_));
  }

  static ColoringSpec spec(const Coloring& c) {
    return {c.graph_.offsets_,
            c.graph_.neighbors_,
            only_if(c.graph_.has_ids_, c.graph_.ids_),
            c.colors_,
            only_if(c.partial_ && c.has_column_ids_, c.column_ids_),
            only_if(c.has_uncolored_, c.uncolored_),
            only_if(c.has_mask_, c.mask_),
            c.distance_,
            c.partial_,
            c.origin_};
  }
  static void number_from(Coloring& coloring, int origin) { coloring.origin_ = origin; }

  static const auto& check(const Validator& validator) { return validator.check_; }

  /// Null if no violation is listed.
  static const Labels* labels(const Report& report) { return report.labels_.get(); }

  static Report report(Index blanks, Index violation_count, std::vector<Violation> violations,
                       std::shared_ptr<const Labels> labels = {}) {
    Report report;
    report.labels_ = std::move(labels);
    report.blanks_ = blanks;
    report.violation_count_ = violation_count;
    report.violations_ = std::move(violations);
    return report;
  }
};

}  // namespace gridcheck::detail
