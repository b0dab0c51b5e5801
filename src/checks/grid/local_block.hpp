// Checks that borrowed arrays fit their rules, and turns them into tiles. All throw Error.
#pragma once

#include <vector>

#include <gridcheck/board.hpp>

#include "checks/grid/rules/compiled_rules.hpp"

namespace gridcheck::detail {

/// Rules under which any cells would pass cannot be checked. Nor can a stencil without a place in
/// the grid, even beside other families. Lists may be empty there: a puzzle may have no cages.
void require_groups(const CompiledRules& grid);

/// Replaces `blocks` by one for each of this rank's patches, also the empty ones, and returns
/// whether they are on the device. `other` cells stand in for the board's own.
bool read_patches(const Board& board, const Cells* other, std::vector<LocalBlock>& blocks);

/// The same for a board that has no list of patches.
LocalBlock local_block(const Board& board, const Cells* other = nullptr);

/// The boards lie along axis 0.
LocalBlock local_block(const Batch& batch);

}  // namespace gridcheck::detail
