// Checks a Sudoku board on any number of ranks, spoils it, and checks it again.
#include <mpi.h>
#include <gridcheck/gridcheck.hpp>

#include <iostream>
#include <string_view>
#include <vector>

namespace {

void check(const gridcheck::Board& board, MPI_Comm comm) {
  // Every rank holds the whole board, does a share of the work and gets the same report.
  const gridcheck::Report report = gridcheck::validate(board, comm);

  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank != 0) return;
  std::cout << to_string(report.status()) << ", " << report.blanks() << " blanks\n";
  for (const gridcheck::Violation& violation : report.violations()) {
    std::cout << "  " << violation.value << " occurs " << violation.count << " times in "
              << board.rules().family_name(violation.family) << ' ' << violation.group + 1 << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);

  const std::string_view classic =
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  std::vector<int> cells;
  for (const char symbol : classic) cells.push_back(symbol == '.' ? 0 : symbol - '0');

  const gridcheck::Board board(gridcheck::Rules::sudoku(3, 3), cells);
  check(board, MPI_COMM_WORLD);
  cells[0] = 8;
  check(board, MPI_COMM_WORLD);

  MPI_Finalize();
}
