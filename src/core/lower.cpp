// Checks a family against its grid, and turns it into boxes or lists.
#include <algorithm>
#include <limits>
#include <utility>

#include "core/compiled_rules.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

namespace {

GroupSet boxes_of(const Point& shape, const CompiledRules& grid) {
  GroupSet set;
  set.shape = shape;
  for (int axis = 0; axis < axes; ++axis) set.lattice[axis] = grid.extent[axis] / shape[axis];
  set.smallest = set.largest = volume(shape);
  return set;
}

GroupSet lists_of(std::vector<Index> offsets, std::vector<Index> members) {
  GroupSet set;
  set.offsets = std::move(offsets);
  set.members = std::move(members);
  set.lattice[axes - 1] = static_cast<Index>(set.offsets.size()) - 1;
  set.smallest = static_cast<Index>(set.members.size());
  for (Index group = 0; group < set.count(); ++group) {
    set.smallest = std::min(set.smallest, set.size(group));
    set.largest = std::max(set.largest, set.size(group));
  }
  return set;
}

GroupSet lower_lines(int axis, const CompiledRules& grid) {
  const int rank = static_cast<int>(grid.extents.size());
  if (axis < 0 || axis >= rank) {
    fail("lines({}) needs an axis from 0 to {} in a {} grid", axis, rank - 1,
         describe(grid.extents));
  }
  Point shape = unit_extent;
  shape[axes - rank + axis] = grid.extents[axis];
  return boxes_of(shape, grid);
}

GroupSet lower_boxes(const Indices& shape, const CompiledRules& grid) {
  bool divides = shape.size() == grid.extents.size();
  for (std::size_t axis = 0; divides && axis < shape.size(); ++axis) {
    divides = shape[axis] > 0 && grid.extents[axis] % shape[axis] == 0;
  }
  if (!divides) {
    fail("boxes of {} do not divide a {} grid", describe(shape), describe(grid.extents));
  }
  return boxes_of(to_point(shape, 1), grid);
}

GroupSet lower_diagonals(const CompiledRules& grid) {
  const int rank = static_cast<int>(grid.extents.size());
  const Index side = grid.extents[0];
  if (rank < 2 || std::count(grid.extents.begin(), grid.extents.end(), side) != rank) {
    fail("diagonals need a square or a cube, not a {} grid", describe(grid.extents));
  }
  std::vector<Index> offsets{0};
  std::vector<Index> members;
  // Each bit of `reversed` turns one axis around. The first axis always ascends.
  for (unsigned reversed = 0; reversed < 1U << (rank - 1); ++reversed) {
    for (Index i = 0; i < side; ++i) {
      Point cell;
      for (int bit = 0; bit < rank; ++bit) {
        cell[axes - 1 - bit] = (reversed >> bit & 1U) != 0 ? side - 1 - i : i;
      }
      members.push_back(grid.region().number(cell));
    }
    offsets.push_back(static_cast<Index>(members.size()));
  }
  return lists_of(std::move(offsets), std::move(members));
}

GroupSet lower_regions(const std::vector<Index>& labels, const CompiledRules& grid) {
  if (static_cast<Index>(labels.size()) != grid.cell_count()) {
    fail("regions have {} labels for {} cells", labels.size(), grid.cell_count());
  }
  std::vector<Index> members;
  for (Index cell = 0; cell < grid.cell_count(); ++cell) {
    if (labels[cell] >= 0) members.push_back(cell);
  }
  std::stable_sort(members.begin(), members.end(),
                   [&](Index a, Index b) { return labels[a] < labels[b]; });
  std::vector<Index> offsets{0};
  for (std::size_t end = 1; end <= members.size(); ++end) {
    if (end == members.size() || labels[members[end]] != labels[members[end - 1]]) {
      offsets.push_back(static_cast<Index>(end));
    }
  }
  return lists_of(std::move(offsets), std::move(members));
}

GroupSet lower_groups(const std::vector<Index>& offsets, std::vector<Index> members,
                      const CompiledRules& grid) {
  if (offsets.empty() || offsets.front() != 0 || !std::is_sorted(offsets.begin(), offsets.end()) ||
      offsets.back() != static_cast<Index>(members.size())) {
    fail("the offsets of groups must ascend from 0 to the number of members, {}", members.size());
  }
  for (std::size_t group = 0; group + 1 < offsets.size(); ++group) {
    const auto begin = members.begin() + offsets[group];
    const auto end = members.begin() + offsets[group + 1];
    std::sort(begin, end);
    if (begin != end && (*begin < 0 || end[-1] >= grid.cell_count())) {
      fail("group {} has cell {}, but the cells are 0 to {}", group, *begin < 0 ? *begin : end[-1],
           grid.cell_count() - 1);
    }
    if (const auto twice = std::adjacent_find(begin, end); twice != end) {
      fail("group {} has cell {} twice", group, *twice);
    }
  }
  return lists_of(offsets, std::move(members));
}

GroupSet lower_cells(const FamilySpec& spec, const CompiledRules& grid) {
  using Type = FamilySpec::Type;
  switch (spec.type) {
    case Type::lines:
      return lower_lines(spec.axis, grid);
    case Type::boxes:
      return lower_boxes(spec.shape, grid);
    case Type::diagonals:
      return lower_diagonals(grid);
    case Type::regions:
      return lower_regions(spec.members, grid);
    case Type::groups:
      return lower_groups(spec.offsets, spec.members, grid);
    default:
      if (grid.extents.size() != 2) {
        fail("rows and columns need two extents; use lines(axis) in a {} grid",
             describe(grid.extents));
      }
      return lower_lines(spec.type == Type::rows ? 1 : 0, grid);
  }
}

void check_sums(const GroupSet& set, const Values& values) {
  if (static_cast<Index>(set.sums.size()) != set.count()) {
    fail("{} sums are given for {} groups", set.sums.size(), set.count());
  }
  const Index limit = std::numeric_limits<std::int64_t>::max() / std::max<Index>(set.largest, 1);
  if (values.last() > limit || values.first() < -limit) {
    fail("a sum of {} values from {} to {} can overflow 64 bits", set.largest, values.first(),
         values.last());
  }
}

}  // namespace

GroupSet lower(const FamilySpec& spec, const CompiledRules& grid) {
  GroupSet set = lower_cells(spec, grid);
  set.name = spec.name;
  set.bounds = spec.bounds;
  if (spec.sums) {
    set.sums = *spec.sums;
    check_sums(set, grid.values);
  }
  return set;
}

GroupSet cover(const CompiledRules& grid) {
  const auto is_list = [](const auto& family) { return family->is_list(); };
  if (!std::all_of(grid.families.begin(), grid.families.end(), is_list)) {
    return boxes_of(grid.extent, grid);
  }
  std::vector<Index> cells;
  for (const auto& family : grid.families) {
    cells.insert(cells.end(), family->members.begin(), family->members.end());
  }
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  const auto count = static_cast<Index>(cells.size());
  if (count == grid.cell_count()) return boxes_of(grid.extent, grid);
  return lists_of({0, count}, std::move(cells));
}

}  // namespace gridcheck::detail
