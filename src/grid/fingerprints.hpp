#pragma once

#include "comm/comm.hpp"
#include "core/tile.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

/// Whether all groups of the families that the plan fingerprints seem complete. Collective.
bool fingerprints_match(Workspace& workspace, const Comm& comm, const Tile& tile);

}  // namespace gridcheck::detail
