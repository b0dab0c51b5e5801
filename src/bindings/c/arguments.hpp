// From C's structs to C++'s types. Each function throws Error for nonsense.
#pragma once

#include <gridcheck/gridcheck.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <gridcheck/gridcheck.hpp>

#include "core/fail.hpp"
#include "core/function_ref.hpp"
#include "core/text.hpp"

// NOLINTBEGIN(readability-identifier-naming): C's handles
struct gridcheck_rules {
  gridcheck::Rules rules;
};

struct gridcheck_report {
  gridcheck::Report report;
  int origin = 0;  ///< Of the text.
  // Made on first use: a collective call that allocated after its last agreement could fail alone.
  mutable std::mutex mutex;
  mutable std::map<std::int64_t, std::pair<std::vector<int>, std::vector<std::int64_t>>> places;
  mutable std::string text;
  mutable gridcheck::detail::StatisticNames statistic_names = {};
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

template <class T>
const T& element(const T* all, std::size_t size, std::int64_t index) {
  if (index < 0 || index >= static_cast<std::int64_t>(size))
    fail("the index is {}, and there are {}", index, size);
  return all[index];
}

Cells cells_of(const gridcheck_array& array, const char* name);
Family family_of(const gridcheck_family& family, std::size_t axes);
Board board_of(const gridcheck_board& board);
Batch batch_of(const gridcheck_board& boards);
Results results_of(const gridcheck_results& results, const gridcheck_array& cells);
std::variant<Ids, Comparison> question_of(const gridcheck_ids& ids);
Graph graph_of(const gridcheck_graph& graph);
Coloring coloring_of(const gridcheck_coloring& c);
Mesh mesh_of(const gridcheck_mesh& mesh);
Options options_of(const gridcheck_options& options);
SolveOptions options_of(const gridcheck_solve_options& options);
Indices indices_of(const std::int64_t* numbers, std::int64_t count, const char* name);

}  // namespace gridcheck::detail::c
