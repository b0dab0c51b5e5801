// Checks that borrowed arrays fit their rules, and turns them into tiles. All throw Error.
#pragma once

#include <gridcheck/board.hpp>

#include "core/tile.hpp"

namespace gridcheck::detail {

/// `cells` stand in for the board's own.
LocalBlock local_block(const Board& board, const Cells& cells);

/// The boards lie along axis 0.
LocalBlock local_block(const Batch& batch);

/// The number of elements of an array that `what` names in messages.
Index checked_size(const Array& array, const char* what);

/// The same for an array that must also be contiguous and have one extent.
Index checked_length(const Array& array, const char* what);

}  // namespace gridcheck::detail
