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

#include "checks/grid/rules/compiled_rules.hpp"

namespace gridcheck::detail {

// Subjects, laid open.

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

/// It refers to its Ids.
struct IdSpec {
  const Cells& cells;
  const std::vector<Cells>& words;
  const std::vector<Literal>& sentinels;
  std::optional<std::pair<Literal, Literal>> range;
  std::optional<Bounds> bounds;
  std::optional<Output<std::uint8_t>> mask;
  bool is_zipped;
  bool is_unordered;
};

/// Ids or a Comparison.
struct KeySpec {
  Question question;
  IdSpec first;
  std::optional<IdSpec> second = {};
  const Field* field = nullptr;
  double tolerance = 0;
};

struct GraphSpec {
  Cells offsets;
  Cells neighbors;
  std::optional<Cells> ids;
  std::optional<Output<std::uint8_t>> mask;
  bool allows_loops;
  Index origin;  ///< The number of the first vertex, where there are no IDs.
};

struct ColoringSpec {
  GraphSpec graph;
  Cells colors;
  std::optional<Cells> column_ids;
  std::optional<Literal> uncolored;
  std::optional<Output<std::uint8_t>> mask;
  int distance;
  bool partial;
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
  /// The same rules, with some number as their blank if they have none.
  static Rules with_some_blank(Rules rules);

  template <class Numbers>
  static CellType type(const Numbers& numbers) {
    return numbers.type_;
  }
  /// As it is now.
  template <class Numbers>
  static Array array(const Numbers& numbers) {
    return numbers.borrowed_.now();
  }

  template <class Boards>
  static const Cells& cells(const Boards& boards) {
    return boards.cells_;
  }
  template <class Boards>
  static const std::optional<Cells>& givens(const Boards& boards) {
    return boards.givens_;
  }
  static PatchSpec spec(const Patch& patch) {
    return {patch.cells_, patch.block_, patch.givens_, patch.mask_};
  }
  static BoardSpec spec(const Board& board) {
    return {spec(board.patch_), board.patches_.get(), board.is_whole_, board.allows_gaps_};
  }
  /// For bindings, which describe all arrays alike. The cells must be writable bytes.
  static Output<std::uint8_t> as_mask(const Cells& cells) {
    Output<std::uint8_t> mask(nullptr, 0);
    mask.borrowed_ = cells.borrowed_;
    return mask;
  }

  static const auto& statuses(const Results& results) { return results.statuses_; }
  static const auto& violation_counts(const Results& results) { return results.violation_counts_; }
  static const auto& blank_counts(const Results& results) { return results.blank_counts_; }

  static IdSpec id_spec(const Ids& ids) {
    return {ids.ids_,
            ids.words_,
            ids.sentinels_,
            only_if(ids.has_range_, std::pair(ids.first_, ids.last_)),
            only_if(ids.has_bounds_, Bounds{ids.at_least_, ids.at_most_}),
            only_if(ids.has_mask_, ids.mask_),
            ids.is_zipped_,
            ids.is_unordered_};
  }
  static KeySpec spec(const Ids& ids) { return {Question::bounds, id_spec(ids)}; }
  static KeySpec spec(const Comparison& c) {
    if (c.question_ == Question::agreeing_on)
      return {c.question_, id_spec(c.ids_), {}, &c.field_, c.tolerance_};
    return {c.question_, id_spec(c.ids_), id_spec(c.other_)};
  }
  static void ignore(Ids& ids, std::vector<Literal> sentinels) {
    ids.sentinels_ = std::move(sentinels);
  }
  static bool is_real(const Field& field) { return field.is_real_; }

  static GraphSpec spec(const Graph& g) {
    return {
        g.offsets_,      g.neighbors_, only_if(g.has_ids_, g.ids_), only_if(g.has_mask_, g.mask_),
        g.allows_loops_, g.origin_};
  }
  static ColoringSpec spec(const Coloring& c) {
    return {spec(c.graph_),
            c.colors_,
            only_if(c.partial_ && c.has_column_ids_, c.column_ids_),
            only_if(c.has_uncolored_, c.uncolored_),
            only_if(c.has_mask_, c.mask_),
            c.distance_,
            c.partial_};
  }
  static void number_from(Graph& graph, int origin) { graph.origin_ = origin; }
  static void number_from(Coloring& coloring, int origin) { number_from(coloring.graph_, origin); }

  static const auto& check(const Validator& validator) { return validator.check_; }

  /// Null if no violation is listed.
  static const Labels* labels(const Report& report) { return report.labels_.get(); }

  static Report report(Index blanks, Index violation_count, std::vector<Violation> violations,
                       std::shared_ptr<const Labels> labels = {},
                       std::vector<std::vector<std::int64_t>> keys = {}) {
    Report report;
    report.keys_ = std::move(keys);
    report.labels_ = std::move(labels);
    report.blanks_ = blanks;
    report.violation_count_ = violation_count;
    report.violations_ = std::move(violations);
    return report;
  }
};

}  // namespace gridcheck::detail
