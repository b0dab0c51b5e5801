// What a rank checks on its own: by a fast kernel where the plan has one, else by the histogram.
#pragma once

#include "checks/grid/workspace.hpp"
#include "comm/comm.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail {

/// Checks groups of a family, all of whose cells are at hand or in a gap. Returns true only if it
/// has seen that they hold nothing but values.
bool check_groups(Workspace& workspace, int family, const CellSource& cells, Regions groups,
                  Collector& collector);

/// Counts the blanks among this rank's cells in a region, and finds those that are out of range or
/// off their givens. Cells in no group are left out. Throws Error for a stray given.
void check_cells(Workspace& workspace, const Region& region, Collector& collector);

/// Ranks that all hold the whole grid each check only a share of it, so their cells and givens must
/// be the same. `request` is that of all ranks. It only attempts the work, and does not
/// communicate.
Same same_boards(const Comm& comm, Workspace& workspace, const Request& request);

}  // namespace gridcheck::detail
