// The part of the definition that judges single cells.
#pragma once

#include "checks/grid/workspace.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail {

/// Counts the blanks, and finds the cells that are out of range or off their givens: those of the
/// workspace's pieces and, `with_listed`, this rank's of Cover::listed on each of the boards.
void judge_cells(Workspace& workspace, const Region& boards, bool with_listed,
                 Collector& collector);

/// Of the numbers in a tile and their places, whatever their type and strides.
std::uint64_t checksum_cells(Arena& arena, const Tile& tile);

}  // namespace gridcheck::detail
