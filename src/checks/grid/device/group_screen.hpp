#pragma once

#include "checks/grid/tile.hpp"
#include "exec/space.hpp"

namespace gridcheck::detail::device {

/// Boxes that allow each value once, all of whose cells are in one tile.
struct GroupScreen {
  Tile tile;
  Point shape;
  Region groups;
  /// For each box, row-major: its cells that are not blank, less its different values. 0 clears it.
  Index* excess = nullptr;
};

/// Queues the screen, with `bytes` at `memory` to work in. The first number there then counts the
/// boxes that hold anything but different values.
void queue_group_screen(const Space& space, Index* memory, Index bytes, const GroupScreen& job);

}  // namespace gridcheck::detail::device
