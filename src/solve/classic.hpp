#pragma once

#include "rules/grid.hpp"
#include "solve/search.hpp"

namespace gridcheck::detail::solver {

/// Whether the rules are those of a 9x9 Sudoku, whatever its values.
bool is_classic(const Grid& grid);

/// With the instruction set of the screens. All give the same Finding.
Finding search_classic(const Quest& quest);

}  // namespace gridcheck::detail::solver
