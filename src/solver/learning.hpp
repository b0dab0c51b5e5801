// Clause learning with CaDiCaL, for puzzles whose search is nearly all dead ends.
#pragma once

#include <optional>

#include "solver/candidates.hpp"

namespace gridcheck::detail::solver {

/// All solutions of what the candidates leave open, up to the limit. Nothing if that takes too many
/// clauses, or more than `conflicts` for one solution, or if there are too many to list one by one.
std::optional<SearchResult> learn(const Model& model, const Candidates& candidates, Index limit,
                                  Index conflicts, FunctionRef<void()> poll);

}  // namespace gridcheck::detail::solver
