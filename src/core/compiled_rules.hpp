// Rules after checking and lowering: every family is regular boxes or lists.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/rules.hpp>

#include "core/geometry.hpp"
#include "core/tile.hpp"

namespace gridcheck::detail {

/// The most cells, values or possible violations, so that sums of a few never overflow.
inline constexpr Index max_size = Index{1} << 62;

struct Bounds {
  Index at_least = 0;
  Index at_most = 1;
};

/// A family as its user described it, before it meets a grid.
struct FamilySpec {
  enum class Type { lines, rows, columns, boxes, diagonals, regions, groups };

  Type type = Type::lines;
  std::string name;
  int axis = 0;
  Indices shape;
  std::vector<Index> offsets;
  std::vector<Index> members;  ///< For regions, the labels.
  Bounds bounds;
  std::optional<std::vector<std::int64_t>> sums;
};

struct GroupSet {
  std::string name;
  Bounds bounds;
  std::vector<std::int64_t> sums;  ///< One a group, or none.

  /// Groups are the points of this extent, numbered row-major. Lists lie along the last axis.
  Point lattice = unit_extent;
  Point shape;                 ///< Boxes only.
  std::vector<Index> offsets;  ///< Lists only.
  std::vector<Index> members;  ///< Ascending within a group.

  Index smallest = 0;  ///< Cells in a group.
  Index largest = 0;

  bool is_list() const { return !offsets.empty(); }
  Index count() const { return volume(lattice); }
  Index size(Index group) const {
    return is_list() ? offsets[group + 1] - offsets[group] : largest;
  }

  /// Whether a repeated value is a violation.
  bool forbids_repeats() const { return bounds.at_most == 1; }

  /// Whether a group of values and blanks has a violation exactly when it repeats a value.
  bool only_forbids_repeats(Index values) const {
    return forbids_repeats() && sums.empty() && (bounds.at_least == 0 || smallest >= values);
  }
};

struct CompiledRules {
  Indices extents;
  Values values;
  Point extent;
  std::vector<std::shared_ptr<const GroupSet>> families;
  /// One group of the cells that are in any group: a list if there are holes, else a box.
  std::shared_ptr<const GroupSet> covered;
  /// Of all that bears on a result, to tell whether ranks have the same rules.
  std::uint64_t digest = 0;

  Region region() const { return {{}, extent}; }
  Index cell_count() const { return volume(extent); }
  int family_count() const { return static_cast<int>(families.size()); }
  const GroupSet& family(int f) const { return *families[f]; }
  /// Throws Error if there is none.
  const GroupSet& existing_family(int f) const;
  Alphabet alphabet() const {
    return {values.first(), values.last() - values.first() + 1, values.blank().value_or(0),
            values.blank().has_value()};
  }
};

/// Throws Error if the family does not fit the grid.
GroupSet lower(const FamilySpec& spec, const CompiledRules& grid);

/// CompiledRules::covered for these families.
GroupSet cover(const CompiledRules& grid);

/// Puts a grid's own axes last, and `fill` on the others.
Point to_point(const Indices& indices, Index fill);

/// "9x9"
std::string describe(const Indices& extents);

/// A well-mixed function of a running digest and one more number.
GRIDCHECK_INLINE std::uint64_t mix(std::uint64_t digest, std::uint64_t number) {
  std::uint64_t x = (digest ^ number) * 0x9e3779b97f4a7c15U + 1;
  x = (x ^ (x >> 32U)) * 0xd6e8feb86659fd93U;
  return x ^ (x >> 32U);
}

}  // namespace gridcheck::detail
