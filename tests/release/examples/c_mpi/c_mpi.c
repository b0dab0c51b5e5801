/* Each rank holds some rows of a Latin square, and the last one has a fault. */
#include <gridcheck/gridcheck.h>
#include <mpi.h>

#include <stdio.h>
#include <stdlib.h>

enum { side = 12 };

/* A collective call fails on all ranks alike, so they can all end in good order. */
static void require(int code) {
  if (code == GRIDCHECK_OK) return;
  fprintf(stderr, "%s\n", gridcheck_last_error());
  MPI_Finalize();
  exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  int provided, rank, ranks;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  const int64_t offset[2] = {side * rank / ranks, 0};
  const int64_t extents[2] = {side * (rank + 1) / ranks - offset[0], side};
  int32_t cells[side][side];
  for (int row = 0; row < extents[0]; ++row) {
    for (int column = 0; column < side; ++column)
      cells[row][column] = (int32_t)(offset[0] + row + column) % side + 1;
  }
  if (rank == ranks - 1) cells[extents[0] - 1][0] = 1;

  gridcheck_rules* rules;
  require(gridcheck_rules_latin(side, &rules));
  const gridcheck_board board = {.rules = rules,
                                 .cells = gridcheck_flat(cells, GRIDCHECK_INT32, extents[0] * side),
                                 .block_offset = offset,
                                 .block_extents = extents};
  gridcheck_report* report;
  gridcheck_summary summary;
  require(gridcheck_validate(&board, MPI_COMM_WORLD, NULL, &report));
  require(gridcheck_report_summary(report, &summary));
  for (int64_t i = 0; i < summary.listed && rank == 0; ++i) {
    gridcheck_violation v;
    require(gridcheck_report_violation(report, i, &v));
    printf("%d is in cells %d and %d\n", (int)v.value, (int)v.cells[0], (int)v.cells[1]);
  }
  gridcheck_report_free(report);
  gridcheck_rules_free(rules);
  MPI_Finalize();
  return 0;
}
