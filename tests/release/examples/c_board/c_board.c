/* Solves a Sudoku board, spoils it, and checks it. MPI is never started. */
#include <gridcheck/gridcheck.h>

#include <stdio.h>
#include <stdlib.h>

static void require(int code) {
  if (code == GRIDCHECK_OK) return;
  fprintf(stderr, "%s\n", gridcheck_last_error());
  exit(EXIT_FAILURE);
}

int main(void) {
  const char* classic =
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  int8_t cells[81];
  for (int i = 0; i < 81; ++i) cells[i] = (int8_t)(classic[i] == '.' ? 0 : classic[i] - '0');

  gridcheck_rules* rules;
  require(gridcheck_rules_sudoku(3, 3, &rules));
  const gridcheck_board board = {.rules = rules,
                                 .cells = gridcheck_flat(cells, GRIDCHECK_INT8, 81)};

  gridcheck_solutions* solutions;
  gridcheck_solution solution;
  require(gridcheck_solve_local(&board, &(gridcheck_solve_options){.limit = 2}, &solutions));
  require(gridcheck_solutions_get(solutions, 0, &solution));
  printf("%d solution, whose first row is ", (int)solution.count);
  for (int i = 0; i < 9; ++i) printf("%d", (int)solution.cells[i]);
  printf("\n");
  gridcheck_solutions_free(solutions);

  cells[0] = 8;
  gridcheck_report* report;
  gridcheck_summary summary;
  require(gridcheck_validate_local(&board, NULL, &report));
  require(gridcheck_report_summary(report, &summary));
  for (int64_t i = 0; i < summary.listed; ++i) {
    gridcheck_violation violation;
    const char* family;
    require(gridcheck_report_violation(report, i, &violation));
    require(gridcheck_rules_family_name(rules, violation.family, &family));
    printf("%d occurs %d times in %s %d\n", (int)violation.value, (int)violation.count, family,
           (int)violation.group + 1);
  }
  gridcheck_report_free(report);
  gridcheck_rules_free(rules);
  return 0;
}
