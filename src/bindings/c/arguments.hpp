// From C's structs to C++'s types. Each function throws Error for nonsense.
#pragma once

#include <gridcheck/gridcheck.h>

#include <vector>

#include <gridcheck/gridcheck.hpp>

#include "core/fail.hpp"
#include "core/function_ref.hpp"

// NOLINTBEGIN(readability-identifier-naming): C's handles
struct gridcheck_rules {
  gridcheck::Rules rules;
};

struct gridcheck_report {
  gridcheck::Report report;
  std::vector<std::vector<int>> ranks;  ///< Of each violation's places, as C arrays.
  std::vector<std::vector<std::int64_t>> slots;
};

struct gridcheck_solutions {
  std::vector<gridcheck::Solution> all;
};
// NOLINTEND(readability-identifier-naming)

namespace gridcheck::detail::c {

/// The boundary: no exception crosses it.
int guarded(FunctionRef<void()> work) noexcept;

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) fail("{} is NULL", name);
  return *pointer;
}

Family family_of(const gridcheck_family& family);
Board board_of(const gridcheck_board* board);
Batch batch_of(const gridcheck_board* boards);
Results results_of(const gridcheck_results& results);
Ids ids_of(const gridcheck_ids* ids);
Coloring coloring_of(const gridcheck_coloring* coloring);
Options options_of(const gridcheck_options* options);
SolveOptions options_of(const gridcheck_solve_options* options);
Indices indices_of(const std::int64_t* numbers, std::int64_t count, const char* name);

}  // namespace gridcheck::detail::c
