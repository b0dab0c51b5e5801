// A group with as many cells as there are values is complete exactly when it holds each value. Give
// each value a random key: the keys of a complete group add up to the sum of all keys, and those of
// any other miss at least one, and so add up to that with probability 2^-64.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tile.hpp"
#include "exec/space.hpp"

namespace gridcheck::detail {

/// A family of boxes, and one sum for each.
struct KeySums {
  Point shape;
  Point lattice;
  std::uint64_t* sums = nullptr;
};

/// Adds the key of each cell of a region to the sums of its groups: for two extents, in one pass.
/// `keys` has one for each code.
void add_keys(const Space& space, const Tile& tile, const Region& region, const std::uint64_t* keys,
              const std::vector<KeySums>& families);

}  // namespace gridcheck::detail
