// Rules after checking and lowering: every family is boxes, lists or a stencil.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/rules.hpp>

#include "checks/grid/description.hpp"
#include "checks/grid/rules/board_rules.hpp"
#include "checks/grid/rules/cover.hpp"
#include "checks/grid/rules/groups.hpp"
#include "checks/grid/rules/lazy.hpp"
#include "checks/grid/tile.hpp"
#include "core/hash.hpp"

namespace gridcheck::detail {

/// Groups that are given by their cells. Families with the same groups share them.
struct Lists {
  std::vector<Index> offsets;
  std::vector<Index> members;  ///< Ascending within a group.
  std::uint64_t digest = 0;
  bool are_diagonals = false;
};

/// A family that fits its grid, with the arrays that its Groups point to, in host memory.
struct GroupSet : Groups {
  GroupSet() = default;
  GroupSet(GroupSet&&) = default;  // A copy would point into the original.

  std::string name;
  std::shared_ptr<const Lists> lists;
  std::vector<Point> all_steps;
  std::vector<std::int64_t> all_sums;  ///< One per group, or none.
  Index smallest = 0;                  ///< Cells in a group.

  /// Whether a group of values and blanks has a violation exactly when it repeats a value.
  bool only_forbids_repeats() const {
    return bounds.at_most == 1 && sums == nullptr && (bounds.at_least == 0 || smallest >= values);
  }
};

struct CompiledRules {
  Indices extents;
  Values values;
  Point extent;
  std::vector<std::shared_ptr<const GroupSet>> families;
  /// Of all that bears on a result, to tell whether ranks have the same rules.
  std::uint64_t digest = 0;
  Lazy<Cover> lazy_cover = {};
  Lazy<std::optional<BoardRules>> lazy_board = {};
  Lazy<BoardDescription> lazy_description = {};

  Region region() const { return {{}, extent}; }
  Index cell_count() const { return volume(extent); }
  int family_count() const { return static_cast<int>(families.size()); }
  const GroupSet& family(int f) const { return *families[f]; }
  /// Throws Error if there is none.
  const GroupSet& existing_family(int f) const;
  const Cover& cover() const {
    return lazy_cover.get([&] { return Cover(*this); });
  }
  /// Nothing unless the board is small.
  const std::optional<BoardRules>& board_rules() const {
    return lazy_board.get([&] { return BoardRules::of(*this); });
  }
  const BoardDescription& description() const {
    return lazy_description.get([&] { return BoardDescription(*this); });
  }
  Alphabet alphabet() const {
    return {values.first(), values.last() - values.first() + 1, values.blank().value_or(0),
            values.blank().has_value()};
  }
};

/// A family as its user described it, before it meets a grid.
struct FamilySpec {
  std::string name;
  Form form;
  /// Finds the groups' cells. Throws Error if they do not fit the grid.
  std::function<GroupSet(const CompiledRules& grid, const Indices& periodic)> place;
  Indices periodic = {};
  Bounds bounds = {};
  std::optional<std::vector<std::int64_t>> sums = {};
};

/// Throws Error if the family does not fit the grid.
GroupSet lower(const FamilySpec& spec, const CompiledRules& grid);

/// Puts a grid's own axes last, and `fill` on the others.
Point to_point(const Indices& indices, Index fill);

}  // namespace gridcheck::detail
