// Rank 1 beside ../cpp_rank.cpp, through the C interface.
#include <gridcheck/gridcheck.h>

#include <cstdio>
#include <initializer_list>

namespace {

void require(bool holds) {
  if (holds) return;
  std::fprintf(stderr, "the C rank has a wrong result; last error: %s\n", gridcheck_last_error());
  MPI_Abort(MPI_COMM_WORLD, 1);
}

void ok(int code) { require(code == GRIDCHECK_OK); }

gridcheck_summary summary_of(gridcheck_report* report) {
  gridcheck_summary summary{};
  ok(gridcheck_report_summary(report, &summary));
  gridcheck_report_free(report);
  return summary;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int32_t cells[] = {1, 0, 0, 0};
  const int32_t zero_one[] = {0, 1};
  const int64_t extents[] = {2, 2};
  const int64_t blank = 0;
  const auto flat = [](const int32_t* data, int count) {
    return gridcheck_flat(data, GRIDCHECK_INT32, count);
  };
  gridcheck_rules* rules = nullptr;
  ok(gridcheck_rules_create(2, extents, 1, 2, &blank, &rules));
  for (const int type : {GRIDCHECK_ROWS, GRIDCHECK_COLUMNS}) {
    const gridcheck_family family{type};
    ok(gridcheck_rules_add(rules, &family));
  }
  const gridcheck_board board{rules, flat(cells, 4)};
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate(&board, MPI_COMM_WORLD, nullptr, &report));
  require(summary_of(report).blanks == 3);
  const gridcheck_ids ids{flat(cells, 1)};
  ok(gridcheck_validate_ids(&ids, MPI_COMM_WORLD, nullptr, &report));
  require(summary_of(report).violation_count == 1);
  const gridcheck_coloring edge{flat(zero_one, 2), flat(zero_one, 1), flat(cells, 1)};
  ok(gridcheck_validate_coloring(&edge, MPI_COMM_WORLD, nullptr, &report));
  require(summary_of(report).violation_count == 1);
  require(gridcheck_validate_ids(nullptr, MPI_COMM_WORLD, nullptr, &report) == GRIDCHECK_ERROR);

  for (const auto solve : {gridcheck_solve, gridcheck_solve_batch}) {
    gridcheck_solutions* solutions = nullptr;
    gridcheck_solution solution{};
    ok(solve(&board, MPI_COMM_WORLD, nullptr, &solutions));
    ok(gridcheck_solutions_get(solutions, 0, &solution));
    require(solution.count == 1);
    gridcheck_solutions_free(solutions);
  }
  gridcheck_results results{};
  ok(gridcheck_validate_batch(&board, MPI_COMM_WORLD, nullptr, &results));
  require(results.partial == 2);
  gridcheck_rules_free(rules);
  MPI_Finalize();
}
