#pragma once

#include <vector>

#include "checks/grid/geometry.hpp"

namespace gridcheck::detail {

struct CompiledRules;

/// The cells that are in any group. All others are holes, and are ignored.
struct Cover {
  explicit Cover(const CompiledRules& rules);

  bool is_whole() const { return size == grid.size(); }
  bool contains(Index cell) const;

  Region grid;
  std::vector<Region> regions;  ///< They are disjoint.
  std::vector<Index> listed;    ///< The further cells, in ascending order.
  Index size = 0;
};

}  // namespace gridcheck::detail
