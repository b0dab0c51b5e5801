#pragma once

#include "checks/grid/tile.hpp"
#include "checks/grid/workspace.hpp"
#include "comm/comm.hpp"

namespace gridcheck::detail {

// A group with as many cells as there are values is complete exactly when it holds each value. Give
// each value a random key: the keys of a complete group add up to the sum of all keys, and those of
// any other miss at least one, and so add up to that with probability 2^-64.

/// A family of boxes, and one sum for each.
struct KeySums {
  Point shape;
  Point lattice;
  std::uint64_t* sums = nullptr;
};

/// Whether all groups of the families that the plan fingerprints seem complete. Collective.
bool fingerprints_match(Workspace& workspace, const Comm& comm);

}  // namespace gridcheck::detail
