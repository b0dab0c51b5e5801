// The answers of the C++ interface, as lists of numbers for the Fortran tests to compare with.
// Arrays are row-major, and everything is numbered from 0.
#include <algorithm>
#include <vector>

#include <gridcheck/gridcheck.hpp>

using namespace gridcheck;
using Numbers = std::vector<std::int64_t>;

namespace {

/// As rules_of() in boards.f90.
Rules rules_of(int which) {
  if (which == 1) return Rules::sudoku(2, 3);
  if (which == 2) return Rules::sudoku(3, 2).with(diagonals());
  if (which == 3) return Rules::latin(6).with(boxes({1, 2}).any_number());
  Numbers labels;
  for (int cell = 0; cell < 36; ++cell) labels.push_back(cell / 6 + 2 * (cell % 6) - 2);
  return Rules({6, 6}, Values(1, 6).with_blank(0))
      .with(columns().exactly(1))
      .with(rows().at_most(2))
      .with(regions(labels))
      .with(groups(Numbers{0, 2, 5}, Numbers{1, 2, 6, 13, 35}).sums(Numbers{5, 9}));
}

/// For IDs, all ranks' are in one array here, so a cell is its place in that.
int flatten(const Report& report, std::int64_t* out) {
  Numbers all{static_cast<int>(report.status()), report.blanks(), report.violation_count()};
  for (const Violation& v : report.violations()) {
    all.insert(all.end(), {static_cast<int>(v.kind), v.family, v.group, v.value, v.count});
    all.insert(all.end(), v.cells.begin(), v.cells.end());
  }
  std::copy(all.begin(), all.end(), out);
  return static_cast<int>(all.size());
}

}  // namespace

extern "C" {

int reference_board(int which, const int* cells, const int* givens, std::int64_t* out) {
  const Board board(rules_of(which), Cells(cells, 36));
  return flatten(validate_local(board.with_givens(Cells(givens, 36))), out);
}

int reference_cube(const int* cells, std::int64_t* out) {
  const Rules rules = Rules({2, 3, 4}, Values(-1, 3)).with(lines(2)).with(boxes({2, 1, 2}));
  return flatten(validate_local(Board(rules, Cells(cells, 24))), out);
}

int reference_count(int which, const int* cells, int limit) {
  return static_cast<int>(
      count_solutions_local(Board(rules_of(which), Cells(cells, 36)), limit).count);
}

int reference_ids(const int* ids, int count, std::int64_t* out) {
  return flatten(validate_local(Ids(Cells(ids, count)).ignoring(0).exactly(1, count - 2)), out);
}

/// Each vertex has two neighbours. A distance of 3 stands for the partial distance 2.
int reference_coloring(const int* neighbors, const int* colors, int count, int distance,
                       std::int64_t* out) {
  Numbers offsets;
  for (std::int64_t v = 0; v <= count; ++v) offsets.push_back(2 * v);
  const Graph graph(offsets, Cells(neighbors, offsets.back()));
  const Coloring it = Coloring(graph, Cells(colors, count)).uncolored(0);
  return flatten(validate_local(distance == 3 ? it.partial_distance_2() : it.at_distance(distance)),
                 out);
}
}
