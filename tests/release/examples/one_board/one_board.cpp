// Checks a Sudoku board, spoils it, and checks it again. MPI is never started.
#include <gridcheck/gridcheck.hpp>

#include <iostream>
#include <string_view>
#include <vector>

namespace {

void check(const gridcheck::Board& board) {
  const gridcheck::Report report = gridcheck::validate_local(board);
  std::cout << to_string(report.status()) << ", " << report.blanks() << " blanks\n";
  for (const gridcheck::Violation& violation : report.violations()) {
    std::cout << "  " << violation.value << " occurs " << violation.count << " times in "
              << board.rules().family_name(violation.family) << ' ' << violation.group + 1 << '\n';
  }
}

}  // namespace

int main() {
  const std::string_view classic =
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  std::vector<int> cells;
  for (const char symbol : classic) cells.push_back(symbol == '.' ? 0 : symbol - '0');

  // The board borrows the cells, so it sees every change to them.
  const gridcheck::Board board(gridcheck::Rules::sudoku(3, 3), cells);
  check(board);
  cells[0] = 8;
  check(board);
}
