// What a rank checks on its own: screen, then the exact kernels for what the screen leaves.
#pragma once

#include <optional>

#include "screens/screens.hpp"
#include "validate/ledger.hpp"
#include "validate/workshop.hpp"

namespace gridcheck::detail {

/// Checks groups of a family, all of whose cells are in the tile. Returns what a screen saw of
/// those cells, if one ran.
std::optional<Seen> check_groups(Workshop& shop, int family, const Tile& tile, const Region& groups,
                                 Ledger& ledger);

/// Counts the blanks of a region of one board, and finds its cells that are out of range or off
/// their givens.
void check_cells(Workshop& shop, const Held& held, const Region& region, Ledger& ledger);

/// A Locate for boards.
void locate_cells(Workshop& shop, const Held& held, std::uint64_t max_cells,
                  const std::vector<Violation>& violations, std::vector<Comm::Record>& found);

}  // namespace gridcheck::detail
