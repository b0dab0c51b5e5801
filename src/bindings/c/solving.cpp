// The solver's calls, and their solutions.
#include "bindings/c/invocation.hpp"

using namespace gridcheck;
using namespace gridcheck::detail::c;

// NOLINTNEXTLINE(readability-identifier-naming): C's handle
struct gridcheck_solutions {
  std::variant<Solution, std::vector<Solution>> found;
};

namespace {

template <class SubjectOf>
void search(const Invocation& call, SubjectOf subject_of) {
  const std::int64_t limit = call.chosen<gridcheck_solve_options>().limit;
  call.make<gridcheck_solutions, gridcheck_solve_options>(
      subject_of,
      [&](gridcheck_solutions& handle, const auto& boards, const SolveOptions& options) {
        handle.found = detail::count_solutions(boards, limit != 0 ? limit : 1, call.ranks, options);
      });
}

std::pair<const Solution*, std::size_t> all_of(const gridcheck_solutions* solutions) {
  const auto& found = required(solutions, "solutions").found;
  if (const auto* one = std::get_if<Solution>(&found)) return {one, 1};
  return {std::get<1>(found).data(), std::get<1>(found).size()};
}

}  // namespace

void detail::c::solve_board(const Invocation& call) { search(call, board_of); }
void detail::c::solve_batch(const Invocation& call) { search(call, batch_of); }

GRIDCHECK_TWINS(gridcheck_solve, gridcheck_board, gridcheck_solve_options, gridcheck_solutions*,
                solve_board)
GRIDCHECK_TWINS(gridcheck_solve_batch, gridcheck_board, gridcheck_solve_options,
                gridcheck_solutions*, solve_batch)

int gridcheck_solutions_size(const gridcheck_solutions* solutions, int64_t* size) {
  return guarded([&] { required(size, "size") = static_cast<int64_t>(all_of(solutions).second); });
}

int gridcheck_solutions_get(const gridcheck_solutions* solutions, int64_t index,
                            gridcheck_solution* solution) {
  return guarded([&] {
    const auto [all, size] = all_of(solutions);
    const Solution& it = element(all, size, index);
    required(solution, "solution") = {static_cast<int>(it.answer), it.count,
                                      static_cast<int64_t>(it.cells.size()), it.cells.data()};
  });
}

void gridcheck_solutions_free(gridcheck_solutions* solutions) { delete solutions; }
