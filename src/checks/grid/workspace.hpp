#pragma once

#include <vector>

#include "checks/grid/device/neighbor_screen.hpp"
#include "checks/grid/pieces.hpp"
#include "checks/grid/plan/plan.hpp"
#include "checks/grid/tiles.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// What one rank works with: the rules, its cells, its plan, and the memory that the plan asks for.
class Workspace {
 public:
  /// Throws Error if the memory cannot be had. The arguments must outlive it.
  Workspace(Budget& budget, const CompiledRules& rules, const Request& asked, const Plan& planned,
            const LocalCells& local);

  const Space& space() const { return arena.space(); }
  /// With its arrays in the space's memory.
  const Groups& groups(int family) const { return groups_[family]; }
  /// Cover::listed, likewise. Throws Error.
  const Index* listed_cells();

  /// Makes `pieces` this rank's cells in some regions, and only within `limit`.
  void select_cells(const std::vector<Region>& regions, const Region& limit);

  const CompiledRules& grid;
  const Request& request;
  const Plan& plan;
  const LocalCells& cells;
  Arena arena;
  char* const exchange;
  Pieces pieces;                                         ///< For any one step to fill.
  std::vector<device::NeighborScreen> neighbor_screens;  ///< On a device, one per family.
  bool watches_cells = true;  ///< Whether a kernel must find out if all cells hold values.

 private:
  template <class T>
  const T* place(const std::vector<T>& array);

  std::vector<Groups> groups_;
  DeviceCopy<Index> listed_cells_;
};

}  // namespace gridcheck::detail
