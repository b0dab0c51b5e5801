// What a rank checks on its own: screen, then the exact kernels for what the screen leaves.
#pragma once

#include <optional>

#include "driver/violation_collector.hpp"
#include "grid/screens/screens.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

/// Checks groups of a family, all of whose cells are in the tile. Returns what a screen saw of
/// those cells, if one ran.
std::optional<Seen> check_groups(Workspace& workspace, int family, const Tile& tile,
                                 const Region& groups, ViolationCollector& collector);

/// Counts the blanks of a region of one board, and finds its cells that are out of range or off
/// their givens.
void check_cells(Workspace& workspace, const LocalBlock& block, const Region& region,
                 ViolationCollector& collector);

/// A Locate for boards.
void locate_cells(Workspace& workspace, const LocalBlock& block, std::uint64_t max_cells,
                  const std::vector<Violation>& violations, std::vector<Comm::Tuple>& found);

}  // namespace gridcheck::detail
