// Any rules, as the search and the clauses need them: plain lists, and bounds as tight as counting
// makes them.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "checks/grid/rules/compiled_rules.hpp"

namespace gridcheck::detail::solver {

/// Throws Error for rules past the solver's limits.
void require_solvable_size(const CompiledRules& grid);

/// Whether each cell is in any group.
std::vector<bool> covered_cells(const CompiledRules& grid);

struct Model {
  explicit Model(const CompiledRules& grid);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  struct Group {
    std::vector<int> cells;
    int least = 0;  ///< Of each value.
    int most = 0;
    Index sum = -1;  ///< Of the values, which count from 0; -1 for none.
    /// For a sum of a few different values: each set of them that makes it, as bits.
    const std::vector<std::uint64_t>* sets = nullptr;
  };

  int cells;
  int values;
  std::vector<bool> covered;
  std::vector<Group> groups;                ///< Only those that forbid something.
  std::vector<std::vector<int>> groups_of;  ///< Each cell.
  std::map<std::pair<Index, Index>, std::vector<std::uint64_t>> sets;  ///< By size and sum.
  bool is_impossible = false;  ///< Some group cannot be filled at all.
};

}  // namespace gridcheck::detail::solver
