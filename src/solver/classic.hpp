#pragma once

#include "checks/grid/rules/compiled_rules.hpp"
#include "solver/search.hpp"

namespace gridcheck::detail::solver {

/// Whether the rules are those of a 9x9 Sudoku, whatever its values.
bool is_classic(const CompiledRules& grid);

/// With the instruction set of the screens. All give the same result.
SearchResult search_classic(const SearchRequest& request);

}  // namespace gridcheck::detail::solver
