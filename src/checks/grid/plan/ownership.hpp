// Which rank checks which groups. They are given as disjoint regions of their family's lattice.
#pragma once

#include <vector>

#include "checks/grid/plan/decomposition.hpp"
#include "checks/grid/tiles.hpp"

namespace gridcheck::detail {

/// This rank's groups. Each group that may have a violation has one owner, which holds some of its
/// cells or of those of the groups around it. For lists, one rank must hold all cells.
std::vector<Region> owned_groups(const Groups& family, const Decomposition& patches, int rank);

/// The groups that have a cell in any patch, and perhaps some more. The same on all ranks.
std::vector<Region> existing_groups(const Groups& family, const Decomposition& patches);

/// The lists that lie wholly in these tiles. Also sets a bit for each.
std::vector<Region> lists_within(const Groups& lists, const Tiles& tiles,
                                 std::vector<std::uint64_t>& bits);

}  // namespace gridcheck::detail
