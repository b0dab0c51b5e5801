// A family as kernels see it: which cells each group has, and what it demands.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "checks/grid/geometry.hpp"

namespace gridcheck::detail {

/// The last two are stencils. A line is a thin box.
enum class Form : std::uint8_t { boxes, lists, windows, neighbors };

/// What the histogram of one group comes to.
struct Totals {
  Index too_many = 0;  ///< Values above the upper bound.
  Index enough = 0;    ///< Values that occur, and reach the lower bound.
  Index filled = 0;    ///< Cells that are neither blank nor in a gap.
  std::int64_t sum = 0;
};

/// The violations of one group.
struct Faults {
  Index too_many = 0;
  Index too_few = 0;
  bool wrong_sum = false;

  GRIDCHECK_INLINE Index total() const { return too_many + too_few + (wrong_sum ? 1 : 0); }
};

/// Groups hang on the points of a lattice, their anchors, and are numbered row-major by those.
/// Lists lie along its last axis. In a batch, a board's groups follow those of the board before.
struct Groups {
  Form form = Form::boxes;
  unsigned periodic = 0;  ///< A bit for each axis that wraps.
  Point board;            ///< The extent of one.
  Point lattice{{1, 1, 1, 1, 1}};
  Point shape;  ///< Of a box or a window.
  Index per_anchor = 1;
  Index largest = 0;
  Bounds bounds;
  Index values = 0;
  std::int64_t first_value = 0;
  const Index* offsets = nullptr;  ///< Of lists, like the next.
  const Index* members = nullptr;
  const Point* steps = nullptr;  ///< From an anchor to its neighbours.
  const std::int64_t* sums = nullptr;

  GRIDCHECK_INLINE bool is_list() const { return form == Form::lists; }
  GRIDCHECK_INLINE bool is_stencil() const { return form >= Form::windows; }
  GRIDCHECK_INLINE bool wraps(int axis) const { return (periodic >> axis & 1U) != 0; }
  /// With the pairs of neighbours that do not exist.
  GRIDCHECK_INLINE Index per_board() const { return volume(lattice) * per_anchor; }

  /// Within its board, like all group numbers that follow.
  GRIDCHECK_INLINE Index number(Point anchor, Index k = 0) const {
    anchor[0] = 0;
    return Region{{}, lattice}.number(anchor) * per_anchor + k;
  }
  GRIDCHECK_INLINE Point anchor(Index group) const {
    return Region{{}, lattice}.point(per_anchor == 1 ? group : group / per_anchor);
  }
  GRIDCHECK_INLINE Index size(Index group) const {
    return is_list() ? offsets[group + 1] - offsets[group] : largest;
  }

  /// A cell up to one period outside the grid, brought back. Along other axes it stays outside.
  GRIDCHECK_INLINE Point wrapped(Point cell) const {
    for (int axis = 1; axis < axes; ++axis) {
      const Index period = wraps(axis) ? board[axis] : 0;
      cell[axis] += cell[axis] < 0 ? period : (cell[axis] >= board[axis] ? -period : 0);
    }
    return cell;
  }

  /// Only a pair of neighbours may not, if it would leave the grid.
  GRIDCHECK_INLINE bool exists(const Point& anchor, Index k) const {
    if (form != Form::neighbors) return true;
    Point other = wrapped(anchor + steps[k]);
    other[0] = 0;
    return Region{{}, board}.contains(other);
  }

  /// The n-th cell of an anchor's k-th group. They ascend, unless the group wraps.
  GRIDCHECK_INLINE Point cell(const Point& anchor, Index k, Index n) const {
    if (form == Form::neighbors) return n == 0 ? anchor : wrapped(anchor + steps[k]);
    if (form == Form::boxes) return cells_of(anchor, shape).point(n);
    if (form == Form::windows) return wrapped(Region{anchor, shape}.point(n));
    Point point = Region{{}, board}.point(members[offsets[anchor[axes - 1]] + n]);
    point[0] = anchor[0];
    return point;
  }

  /// As a Report numbers it.
  GRIDCHECK_INLINE Index cell_number(Point cell) const {
    cell[0] = 0;
    return Region{{}, board}.number(cell);
  }

  GRIDCHECK_INLINE Faults judge(Index group, const Totals& totals) const {
    const bool is_full = totals.filled == size(group);
    return {totals.too_many, is_full && bounds.at_least > 0 ? values - totals.enough : 0,
            is_full && sums != nullptr && totals.sum != sums[group]};
  }

  /// Whether a cell takes part in its group's faults, if its value is there `count` times.
  GRIDCHECK_INLINE bool is_involved(const Faults& faults, bool is_value, Index count) const {
    // Without a branch on the count, which would be mispredicted.
    const Index least = faults.too_few > 0 ? bounds.at_least : 0;
    return faults.wrong_sum || (is_value && ((bounds.at_most - count) | (count - least)) < 0);
  }

  /// Calls `visit(part, shift)` for the parts of the grid that a region stands for, which may reach
  /// up to one period outside it. `part + shift` lies in the region.
  template <class Visit>
  void for_each_image(const Region& region, const Visit& visit) const {
    const Region grid = Region{{}, board}.along(0, region.offset[0], region.end(0));
    if (grid.contains(region)) return visit(region, Point{});
    Region images{{}, unit_extent};
    for (int axis = 1; axis < axes; ++axis) {
      if (!wraps(axis)) continue;
      images = images.along(axis, region.offset[axis] < 0 ? -1 : 0,
                            region.end(axis) > board[axis] ? 2 : 1);
    }
    Point image = images.offset;
    for (Index left = images.size(); left > 0; --left, images.advance(image)) {
      const Point shift = cells_of(image, board).offset;
      if (const Region part = intersect(region - shift, grid); !part.empty()) visit(part, shift);
    }
  }

  /// The bounding box of the cells of some anchors' groups, before it is wrapped. Not for lists.
  Region reach(const Region& anchors) const {
    if (form == Form::boxes) return cells_of(anchors, shape);
    if (form == Form::windows) return {anchors.offset, anchors.extent + shape - unit_extent};
    Region all = anchors;
    for (Index k = 0; k < per_anchor; ++k) all = bounding(all, anchors + steps[k]);
    return all;
  }

  /// Whether the neighbours are so far that reach() is mostly cells between them.
  bool is_scattered(const Region& anchors) const {
    if (form != Form::neighbors) return false;
    const Region all = reach(anchors);
    double inflation = 1;
    for (int axis = 0; axis < axes; ++axis)
      inflation *=
          static_cast<double>(all.extent[axis]) / static_cast<double>(anchors.extent[axis]);
    return inflation > static_cast<double>(2 * per_anchor + 2);
  }

  /// Calls `visit(part)` for the disjoint parts of one group that is no list.
  template <class Visit>
  void for_each_part(const Point& anchor, Index k, const Visit& visit) const {
    if (form != Form::neighbors) {
      return for_each_image(reach({anchor, unit_extent}),
                            [&](const Region& part, const Point&) { visit(part); });
    }
    for (const Index n : {0, 1}) visit(Region{cell(anchor, k, n), unit_extent});
  }
};

}  // namespace gridcheck::detail
