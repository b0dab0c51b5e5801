// Who holds what: the ranks' blocks, and which boxes lie within one block or across several.
#pragma once

#include <vector>

#include "core/compiled_rules.hpp"
#include "grid/plan/blocks.hpp"

namespace gridcheck::detail {

/// Throws Error if this rank's block overlaps another, or if the blocks have too few cells. When
/// it throws on no rank, the blocks tile the grid.
void check_tiling(const CompiledRules& grid, const Blocks& blocks, int rank);

/// The boxes that lie wholly in a block, as a region of the lattice.
Region boxes_within(const Region& block, const Point& shape);

/// The boxes that lie wholly in no block, as disjoint regions of the lattice: a few a block.
std::vector<Region> boxes_across(const Blocks& blocks, const Point& shape);

}  // namespace gridcheck::detail
