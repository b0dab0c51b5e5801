// The work of the teams in a large grid. Each takes a few neighbouring groups, so that even columns
// are read in whole sectors of memory.
#pragma once

#include "checks/grid/device/cell_loads.hpp"

namespace gridcheck::detail::device {

/// Some boxes that lie side by side, and the cells that this rank has of them.
struct Strip {
  Region cells;
  Index corner;  ///< The index of their first in the tile.
  Index slot;    ///< Of the first box, in the kernel's output.
  int count;
  std::uint32_t skipped;  ///< The first box's cells, along the strip, that this rank lacks.
};

/// The boxes that have cells in a region, cut into strips of at most `most`. A strip grows to
/// 65,536 cells, and on to `longest` while that leaves enough teams to fill a device.
struct Strips {
  Strips(const Tile& all, const Region& region, const Point& box, const Region& groups, Index most,
         Index longest = 65536) {
    const int fastest = all.fastest_axis(region.extent);
    const Point held = intersect({{}, box}, {{}, region.extent}).extent;
    const AxisOrder order(fastest, volume(held) > held[fastest] ? held : region.extent);
    tile = order(all);
    cells = order(region);
    shape = order(box);
    boxes = intersect(order(groups), boxes_touching(cells, shape));
    slot_step = order(dense_strides(groups.extent));
    first_slot =
        boxes.empty() ? 0 : dot(boxes.offset, slot_step) - dot(order(groups.offset), slot_step);

    const int axis = boxes.extent[last_axis] > 1 ? last_axis : last_axis - 1;
    const Index coalesced = axis == last_axis ? divide_up(32 / size_of(all.type), shape[axis]) : 1;
    const auto is_short = [&](Index length) {
      return length * volume(shape) <= (boxes.size() >= 256 * length ? longest : 65536);
    };
    // A power of two keeps strips aligned.
    while (2 * per_strip <= most && per_strip < boxes.extent[axis] &&
           (per_strip < coalesced || is_short(2 * per_strip)))
      per_strip *= 2;
    along[axis] = 1;
    size[axis] = per_strip;
    strips = {{}, boxes.extent};
    strips.extent[axis] = divide_up(boxes.extent[axis], per_strip);
    count = static_cast<int>(strips.size());  // The plan gives each box a slot in memory.
    if (per_strip > 1) reciprocal = static_cast<std::uint32_t>(0xffffffff / shape[axis]);
  }

  KOKKOS_FUNCTION Strip operator[](Index number) const {
    Region mine{strips.point(number), size};
    for (int axis = 0; axis < axes; ++axis) mine.offset[axis] *= size[axis];
    const Index slot = first_slot + dot(mine.offset, slot_step);
    mine = intersect(mine, {{}, boxes.extent});
    for (int axis = 0; axis < axes; ++axis) mine.offset[axis] += boxes.offset[axis];
    const Region whole = cells_of(mine, shape);
    const Region part = intersect(whole, cells);
    return {part, tile.index(part.offset), slot, static_cast<int>(dot(mine.extent, along)),
            static_cast<std::uint32_t>(dot(part.offset, along) - dot(whole.offset, along))};
  }

  /// Calls `work(strip)` for the team's strips. One thread works each out, into `shared`, which
  /// spares the others the divisions and the registers. `work` must end with a barrier.
  template <class Work>
  KOKKOS_FUNCTION void for_each(const Team& team, Strip& shared, const Work& work) const {
    for (int number = team.league_rank(); number < count; number += team.league_size()) {
      if (team.team_rank() == 0) shared = (*this)[number];
      team.team_barrier();
      work(shared);
    }
  }

  /// Calls `visit(k, bits, wanted)` as for_each_cell_or_padding() does; k counts the strip's boxes.
  template <class Bits, class Visit>
  KOKKOS_FUNCTION void read(const Team& team, const Strip& strip, const Visit& visit) const {
    for_each_cell_or_padding<Bits>(
        team, tile, strip.cells, along,
        [&](Bits bits, Index place, bool wanted) { visit(box_at(strip, place), bits, wanted); });
  }

  /// By a cell's place along the strip. Exact, if `longest` is 65,536.
  KOKKOS_FUNCTION std::uint32_t box_at(const Strip& strip, Index place) const {
    const std::uint32_t position = strip.skipped + 1 + static_cast<std::uint32_t>(place);
    return static_cast<std::uint32_t>(std::uint64_t{position} * reciprocal >> 32U);
  }

  KOKKOS_FUNCTION Index slot(const Strip& strip, int k) const {
    return strip.slot + k * dot(slot_step, along);
  }

  Tile tile;
  Region cells;
  Point shape;
  Region boxes;
  Point slot_step;
  Index first_slot = 0;
  Index per_strip = 1;
  Point along;               ///< 1 on the axis of a strip.
  Point size = unit_extent;  ///< Of a strip, in boxes.
  Region strips;
  int count = 0;
  std::uint32_t reciprocal = 0;  ///< Of a box's length, times 2^32.
};

}  // namespace gridcheck::detail::device
