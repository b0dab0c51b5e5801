#pragma once

#include "comm/comm.hpp"
#include "rules/tile.hpp"
#include "validate/workshop.hpp"

namespace gridcheck::detail {

/// Whether all groups of the families that the plan fingerprints seem complete. Collective.
bool fingerprints_match(Workshop& shop, const Comm& comm, const Tile& tile);

}  // namespace gridcheck::detail
