// The sentences of reports, for every language and for the program.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridcheck/report.hpp>
#include <gridcheck/rules.hpp>

#include "checks/grid/rules/compiled_rules.hpp"

namespace gridcheck::detail {

/// What a report on IDs or on a graph needs besides.
struct KeyLabels {
  Question question = Question::bounds;
  Bounds bounds = {};
  /// For each listed violation: a bit for each word that is above 2^63 - 1,
  std::vector<std::uint32_t> huge_words = {};
  /// and what same_as() has compared its count with.
  std::vector<std::int64_t> counts_before = {};
};

/// What the numbers in a report's violations stand for.
struct Labels {
  std::optional<Rules> rules = {};  ///< Of a board. Other subjects have nouns:
  std::string value_noun = {};      ///< "colour",
  std::string group_noun = {};      ///< "around vertex", or none if groups have no names,
  std::string cell_noun = {};       ///< "vertex".
  bool unsigned_groups = false;
  bool unsigned_cells = false;
  /// For each listed violation. The ranks of a board may differ in the type of their cells.
  std::vector<bool> unsigned_values = {};
  std::optional<KeyLabels> keys = {};
};

struct Wording {
  int origin = 0;      ///< The first row, group or slot.
  bool terse = false;  ///< Python's form: cells as indices, and no bounds.
  std::size_t most_violations = SIZE_MAX;
  std::function<std::string(std::int64_t)> spell = {};  ///< For values that have symbols.
};

std::string text_of(const Report& report, const Wording& wording);

/// What is wrong and where.
std::string sentence(const Violation& violation, const Labels& labels, const Wording& wording);

/// Control characters, which a terminal would obey, become \x1B and the like.
std::string printable(std::string_view text);

/// "1 board", "2 boards"
std::string counted(std::int64_t count, const std::string& noun);

/// The indices of a cell.
std::vector<std::int64_t> position_of(std::int64_t cell, const Indices& extents, int origin);

inline std::string decimal(std::int64_t bits, bool is_unsigned) {
  return is_unsigned ? std::to_string(static_cast<std::uint64_t>(bits)) : std::to_string(bits);
}

}  // namespace gridcheck::detail
