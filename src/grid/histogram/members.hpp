// How kernels reach the cells of chosen groups, whether they are boxes or lists.
#pragma once

#include "core/compiled_rules.hpp"
#include "core/geometry.hpp"

namespace gridcheck::detail {

/// A family whose lists are in the memory of the kernel's space. In a batch, the groups of each
/// board are numbered after those of the board before.
struct Groups {
  Point board;  ///< The extent of one.
  Point lattice;
  Point shape;
  const Index* offsets = nullptr;
  const Index* members = nullptr;
  Index largest = 0;
  /// Whether a list's cells are held in the order of its members. A point is then a place in those,
  /// and each group a box.
  bool by_member = false;

  GRIDCHECK_INLINE bool is_list() const { return offsets != nullptr; }
  GRIDCHECK_INLINE Index per_board() const { return volume(lattice); }

  GRIDCHECK_INLINE Index size(Index group) const {
    if (!is_list()) return largest;
    return offsets[group % per_board() + 1] - offsets[group % per_board()];
  }

  /// As a Report numbers it.
  GRIDCHECK_INLINE Index number(const Point& cell) const {
    return by_member ? members[cell[axes - 1]] : Region{{}, board}.number(cell);
  }

  GRIDCHECK_INLINE bool has_boxes() const { return !is_list() || by_member; }
  GRIDCHECK_INLINE Region box(Index group) const {
    if (by_member)
      return Region{{}, {{1, 1, 1, 1}}}.along(axes - 1, offsets[group], offsets[group + 1]);
    Point corner = Region{{}, lattice}.point(group % per_board());
    corner[0] = group / per_board();
    return cells_of(corner, shape);
  }

  /// A group's n-th cell, in ascending order.
  GRIDCHECK_INLINE Point cell(Index group, Index n) const {
    if (has_boxes()) return box(group).point(n);
    Point point = Region{{}, board}.point(members[offsets[group % per_board()] + n]);
    point[0] = group / per_board();
    return point;
  }
};

/// With the rules' own lists, in host memory.
inline Groups groups_of(const GroupSet& family, const CompiledRules& grid) {
  const Index* offsets = family.is_list() ? family.offsets.data() : nullptr;
  return {grid.extent, family.lattice,        family.shape,
          offsets,     family.members.data(), family.largest};
}

/// The cells that some groups have within a region. Each group has a slot in the kernel's output,
/// and its cells are cut into runs, one a thread, so that finding a cell's place is paid once a
/// run.
struct Members {
  Groups groups;
  const Index* ids = nullptr;  ///< The group in each slot.
  Index slots = 0;
  Region region;
  Index run_length = 1;
  Index runs_per_slot = 1;

  /// Cuts each group into runs of `length` cells, or longer ones to have at most `most_runs`.
  Members cut(Index length, Index most_runs = Index{1} << 40) const {
    Index span = groups.is_list() ? groups.largest
                                  : intersect({{}, groups.shape}, {{}, region.extent}).size();
    if (groups.by_member) span = lesser(span, region.size());
    Members result = *this;
    result.run_length = greater(length, divide_up(span, most_runs));
    result.runs_per_slot = greater(1, divide_up(span, result.run_length));
    return result;
  }

  Index most_cells() const { return slots * groups.largest; }
  GRIDCHECK_INLINE Index runs() const { return slots * runs_per_slot; }
  GRIDCHECK_INLINE Index slot(Index run) const { return run / runs_per_slot; }

  /// Calls `visit(point)` for the cells of one run, in ascending order.
  template <class Visit>
  GRIDCHECK_INLINE void for_each_cell(Index run, const Visit& visit) const {
    const Index group = ids[slot(run)];
    const Index begin = run % runs_per_slot * run_length;
    if (!groups.has_boxes()) {
      const Index end = lesser(begin + run_length, groups.size(group));
      for (Index n = begin; n < end; ++n) {
        const Point cell = groups.cell(group, n);
        if (region.contains(cell)) visit(cell);
      }
      return;
    }
    const Region part = intersect(groups.box(group), region);
    const Index end = lesser(begin + run_length, part.size());
    if (begin >= end) return;
    Point cell = part.point(begin);
    for (Index n = begin; n < end; ++n, part.advance(cell)) visit(cell);
  }
};

}  // namespace gridcheck::detail
