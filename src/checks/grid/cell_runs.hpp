// Lists name cells by their numbers. A run saves the divisions that turn each into a place.
#pragma once

#include "checks/grid/tiles.hpp"

namespace gridcheck::detail {

/// Cells with consecutive numbers that lie at even steps in one tile, or in none.
struct CellRun {
  const MaskedTile* tile = nullptr;
  Index first = 0;
  Index count = 0;
  Index index = 0;  ///< Of the first, in the tile.
  Index stride = 0;

  bool has(Index number) const {
    return static_cast<std::uint64_t>(number - first) < static_cast<std::uint64_t>(count);
  }
};

/// A run with this cell, in this rank's own tiles.
inline CellRun run_with(const Tiles& tiles, const Point& extent, Index board, Index number,
                        const MaskedTile* likely) {
  const Region grid = Region{{}, extent}.along(0, board, board + 1);
  Point cell = grid.point(number);
  const MaskedTile* const tile = tiles.find(cell, likely);
  if (tile == nullptr) {
    if (tiles.own.tree.size == 0) return {nullptr, 0, grid.size()};
    const Region bounds = intersect(tiles.own.tree.nodes->bounds, grid);
    const Index lowest = grid.number(bounds.offset);
    const Index highest = grid.number(bounds.offset + bounds.extent - unit_extent);
    if (number < lowest) return {nullptr, 0, lowest};
    return number > highest ? CellRun{nullptr, highest + 1, grid.size()}
                            : CellRun{nullptr, number, 1};
  }
  CellRun run{tile, 0, 1};
  for (int axis = axes - 1; axis > 0; --axis) {
    const Index length = tile->region.extent[axis];
    if (run.count == 1) run.stride = tile->stride[axis];
    if (length > 1 && tile->stride[axis] != run.stride * run.count) break;
    cell[axis] = tile->region.offset[axis];
    run.count *= length;
    if (length < extent[axis]) break;
  }
  run.first = grid.number(cell);
  run.index = tile->index(cell);
  return run;
}

}  // namespace gridcheck::detail
