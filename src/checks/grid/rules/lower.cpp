// The public families. Each checks itself against its grid, and becomes boxes, lists or a stencil.
#include <algorithm>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <utility>

#include "checks/grid/access.hpp"
#include "core/fail.hpp"

namespace gridcheck {

using namespace detail;

namespace {

GroupSet boxes_of(const Point& shape, const CompiledRules& grid) {
  GroupSet set;
  set.shape = shape;
  for (int axis = 0; axis < axes; ++axis) set.lattice[axis] = grid.extent[axis] / shape[axis];
  set.smallest = set.largest = volume(shape);
  return set;
}

GroupSet lists_of(std::shared_ptr<const Lists> lists) {
  GroupSet set;
  set.lattice[axes - 1] = static_cast<Index>(lists->offsets.size()) - 1;
  set.smallest = static_cast<Index>(lists->members.size());
  for (Index group = 0; group < set.per_board(); ++group) {
    const Index size = lists->offsets[group + 1] - lists->offsets[group];
    set.smallest = std::min(set.smallest, size);
    set.largest = std::max(set.largest, size);
  }
  set.offsets = lists->offsets.data();
  set.members = lists->members.data();
  set.lists = std::move(lists);
  return set;
}

GroupSet lists_of(std::vector<Index> offsets, std::vector<Index> members, bool diagonals = false) {
  const std::uint64_t digest = digest_of(digest_of(0, offsets), members);
  return lists_of(std::make_shared<const Lists>(
      Lists{std::move(offsets), std::move(members), digest, diagonals}));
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

GroupSet lower_rows_or_columns(int axis, const CompiledRules& grid) {
  if (grid.extents.size() != 2)
    fail("rows and columns need two extents; use lines(axis) in a {} grid", describe(grid.extents));
  return lower_lines(axis, grid);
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
  for (const auto& family : grid.families) {
    if (family->is_list() && family->lists->are_diagonals) return lists_of(family->lists);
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
  return lists_of(std::move(offsets), std::move(members), true);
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

/// `least(axis)` is what a periodic axis must be longer than.
template <class Least>
unsigned periodic_bits(const Indices& periodic, const CompiledRules& grid, const char* what,
                       const Least& least) {
  const auto rank = static_cast<Index>(grid.extents.size());
  unsigned bits = 0;
  for (const Index given : periodic) {
    if (given < 0 || given >= rank) {
      fail("a periodic axis of a {} grid is from 0 to {}, not {}", describe(grid.extents), rank - 1,
           given);
    }
    const auto axis = static_cast<int>(axes - rank + given);
    if (grid.extent[axis] <= least(axis)) {
      fail("the periodic axis {} has {} cells, and must be longer than {}, {}", given,
           grid.extent[axis], what, least(axis));
    }
    bits |= 1U << axis;
  }
  return bits;
}

GroupSet lower_windows(const Indices& shape, const Indices& periodic, const CompiledRules& grid) {
  if (shape.size() != grid.extents.size() ||
      std::any_of(shape.begin(), shape.end(), [](Index e) { return e < 1; })) {
    fail("windows of {} do not suit a {} grid", describe(shape), describe(grid.extents));
  }
  GroupSet set;
  set.shape = to_point(shape, 1);
  set.periodic =
      periodic_bits(periodic, grid, "the window", [&](int axis) { return set.shape[axis]; });
  for (int axis = 0; axis < axes; ++axis) {
    const bool wraps = (set.periodic >> axis & 1U) != 0;
    set.lattice[axis] = greater(0, grid.extent[axis] - (wraps ? 0 : set.shape[axis] - 1));
  }
  if (set.per_board() == 0) set.shape = unit_extent;  // Its volume may have overflowed.
  set.smallest = set.largest = volume(set.shape);
  return set;
}

GroupSet lower_neighbors(const std::vector<Indices>& steps, const Indices& periodic,
                         const CompiledRules& grid) {
  constexpr std::size_t most_steps = 4096;
  if (steps.empty() || steps.size() > most_steps)
    fail("neighbors need 1 to {} offsets, not {}", most_steps, steps.size());
  const auto is_before = [](const Point& a, const Point& b) {
    return std::lexicographical_compare(a.at, a.at + axes, b.at, b.at + axes);
  };
  GroupSet set;
  Point farthest;
  for (const Indices& given : steps) {
    if (given.size() != grid.extents.size()) {
      fail("an offset in a {} grid has {} numbers, not {}", describe(grid.extents),
           grid.extents.size(), given.size());
    }
    const Point step = to_point(given, 0);
    if (step == Point{}) fail("an offset is zero, and no cell is its own neighbour");
    for (int axis = 0; axis < axes; ++axis) {
      if (step[axis] < -max_size / 16 || step[axis] > max_size / 16)
        fail("an offset is beyond 2^58");
      farthest[axis] = greater(farthest[axis], std::abs(step[axis]));
    }
    set.all_steps.push_back(is_before(step, {}) ? Point{} - step : step);
  }
  std::sort(set.all_steps.begin(), set.all_steps.end(), is_before);
  set.all_steps.erase(std::unique(set.all_steps.begin(), set.all_steps.end()), set.all_steps.end());
  set.steps = set.all_steps.data();
  set.per_anchor = static_cast<Index>(set.all_steps.size());
  if (grid.cell_count() > max_size / 4 / set.per_anchor)
    fail("{} offsets in a {} grid make more than 2^60 pairs", set.all_steps.size(),
         describe(grid.extents));
  set.periodic = periodic_bits(periodic, grid, "twice the largest offset along it",
                               [&](int axis) { return 2 * farthest[axis]; });
  set.lattice = grid.extent;
  set.smallest = set.largest = 2;
  return set;
}

void check_sums(const GroupSet& set, const Values& values) {
  if (static_cast<Index>(set.all_sums.size()) != set.per_board()) {
    fail("{} sums are given for {} groups", set.all_sums.size(), set.per_board());
  }
  const Index limit = std::numeric_limits<std::int64_t>::max() / std::max<Index>(set.largest, 1);
  if (values.last() > limit || values.first() < -limit) {
    fail("a sum of {} values from {} to {} can overflow 64 bits", set.largest, values.first(),
         values.last());
  }
}

/// A family that calls `lower(arguments..., grid)` once it meets a grid.
template <class Lower, class... Arguments>
Family family_of(const char* name, Form form, Lower lower, Arguments... arguments) {
  auto place = [lower, kept = std::tuple(std::move(arguments)...)](const auto& grid, const auto&) {
    return std::apply([&](const auto&... each) { return lower(each..., grid); }, kept);
  };
  return GridAccess::family({name, form, std::move(place)});
}

/// A stencil also gets its periodic axes, which are given later.
template <class Lower, class Shape>
Family stencil_of(const char* name, Form form, Lower lower, const Shape& shape) {
  return GridAccess::family({name, form, [=](const auto& grid, const Indices& periodic) {
                               return lower(shape, periodic, grid);
                             }});
}

}  // namespace

Family lines(int axis) { return family_of("line", Form::boxes, lower_lines, axis); }

Family rows() { return family_of("row", Form::boxes, lower_rows_or_columns, 1); }

Family columns() { return family_of("column", Form::boxes, lower_rows_or_columns, 0); }

Family boxes(const Indices& shape) { return family_of("box", Form::boxes, lower_boxes, shape); }

Family diagonals() { return family_of("diagonal", Form::lists, lower_diagonals); }

Family regions(Integers labels) {
  return family_of("region", Form::lists, lower_regions, std::move(labels.values));
}

Family groups(Integers offsets, Integers members) {
  return family_of("group", Form::lists, lower_groups, std::move(offsets.values),
                   std::move(members.values));
}

Family neighbors(const std::vector<Indices>& offsets) {
  return stencil_of("pair", Form::neighbors, lower_neighbors, offsets);
}

Family windows(const Indices& shape) {
  return stencil_of("window", Form::windows, lower_windows, shape);
}

GroupSet detail::lower(const FamilySpec& spec, const CompiledRules& grid) {
  GroupSet set = spec.place(grid, spec.periodic);
  set.form = spec.form;
  set.name = spec.name;
  set.bounds = spec.bounds;
  set.board = grid.extent;
  set.values = grid.alphabet().size;
  set.first_value = grid.values.first();
  if (spec.sums) {
    set.all_sums = *spec.sums;
    if (!set.all_sums.empty()) set.sums = set.all_sums.data();
    check_sums(set, grid.values);
  }
  return set;
}

}  // namespace gridcheck
