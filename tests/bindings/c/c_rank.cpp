// Rank 1 beside ../cpp_rank.cpp, through the C interface as the release declared it. Each struct
// ends where readable memory does, so the library crashes if it takes one for longer than it was
// then.
#include <gridcheck/gridcheck.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <initializer_list>
#include <new>

namespace {

template <class T>
T* at_end_of_page(const T& value = {}) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  char* const memory = static_cast<char*>(
      mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(memory + page, page, PROT_NONE);
  return new (memory + page - sizeof(T)) T(value);
}

void require(bool holds) {
  if (holds) return;
  std::fprintf(stderr, "the C rank has a wrong result; last error: %s\n", gridcheck_last_error());
  MPI_Abort(MPI_COMM_WORLD, 1);
}

void ok(int code) { require(code == GRIDCHECK_OK); }

gridcheck_summary summary_of(gridcheck_report* report) {
  auto* const summary = at_end_of_page<gridcheck_summary>();
  ok(gridcheck_report_summary(report, summary));
  if (summary->listed > 0)
    ok(gridcheck_report_violation(report, 0, at_end_of_page<gridcheck_violation>()));
  gridcheck_report_free(report);
  return *summary;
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
  auto* const family = at_end_of_page<gridcheck_family>();
  for (const int type : {GRIDCHECK_ROWS, GRIDCHECK_COLUMNS}) {
    family->type = type;
    ok(gridcheck_rules_add(rules, family));
  }
  const auto* const board = at_end_of_page<gridcheck_board>({rules, flat(cells, 4), {}, {}, {}});
  const auto* const options = at_end_of_page<gridcheck_options>();
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate(board, MPI_COMM_WORLD, options, &report));
  require(summary_of(report).blanks == 3);
  ok(gridcheck_validate_ids(at_end_of_page<gridcheck_ids>({flat(cells, 1), {}, {}}), MPI_COMM_WORLD,
                            options, &report));
  require(summary_of(report).violation_count == 1);
  const gridcheck_coloring edge{
      flat(zero_one, 2), flat(zero_one, 1), flat(cells, 1), 0, {}, {}, {}};
  ok(gridcheck_validate_coloring(at_end_of_page(edge), MPI_COMM_WORLD, options, &report));
  require(summary_of(report).violation_count == 1);
  require(gridcheck_validate_ids(nullptr, MPI_COMM_WORLD, options, &report) == GRIDCHECK_ERROR);

  for (const auto solve : {gridcheck_solve, gridcheck_solve_batch}) {
    gridcheck_solutions* solutions = nullptr;
    auto* const solution = at_end_of_page<gridcheck_solution>();
    ok(solve(board, MPI_COMM_WORLD, at_end_of_page<gridcheck_solve_options>(), &solutions));
    ok(gridcheck_solutions_get(solutions, 0, solution));
    require(solution->count == 1);
    gridcheck_solutions_free(solutions);
  }
  auto* const results = at_end_of_page<gridcheck_results>();
  ok(gridcheck_validate_batch(board, MPI_COMM_WORLD, options, results));
  require(results->partial == 2);
  gridcheck_rules_free(rules);
  MPI_Finalize();
}
