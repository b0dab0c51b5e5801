// Gives each C++ block of the manual the names that it uses, and checks what it leaves behind.
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>

#include <gridcheck/gridcheck.hpp>

#include "catch.hpp"

using namespace gridcheck;
using Numbers = std::vector<std::int64_t>;

namespace {

MPI_Comm comm = MPI_COMM_WORLD;

Numbers sudoku() {
  Numbers cells(81);
  for (int i = 0; i < 81; ++i) cells[i] = (i / 9 % 3 * 3 + i / 27 + i) % 9 + 1;
  return cells;
}

Numbers checkerboard(int rows, int columns) {
  Numbers cells;
  for (int i = 0; i < rows * columns; ++i) cells.push_back((i / columns + i) % 2);
  return cells;
}

}  // namespace

TEST_CASE("the overview") {
  Numbers cells{1, 2, 3, 7};
  const Ids subject(cells);
  const int steps = 10;
  const auto advance = [](Numbers& ids) { ++ids[2]; };
#include "api_1.txt"
  CHECK(cells[2] == 7);
}

TEST_CASE("boards, options and solving") {
  const Numbers cells = sudoku();
  const Numbers& mine = cells;
  const Numbers puzzle(81, 1);
  const int row0 = 0;
  const int rows = 9;
#include "boards_1.txt"
  CHECK(report.valid());
  CHECK(alone.violation_count() == 72);
#include "boards_2.txt"
  CHECK(total.complete == 1);
  const Board& board = whole;
#include "boards_3.txt"
  CHECK(yes);
  const Options options;
#include "options_1.txt"
  CHECK(bytes > 0);
#include "solving_1.txt"
  CHECK(one.cells == cells);
  CHECK(two.count + many.at(0).count + all.count == 3);
}

TEST_CASE("reports") {
  std::ostringstream printed;
  auto* const terminal = std::cout.rdbuf(printed.rdbuf());
#include "reports_1.txt"
  std::cout.rdbuf(terminal);
  CHECK(printed.str() ==
        "invalid: 2 violations, 1 blank in 2x3 cells, checked by row\n"
        "  7 is outside 1 to 3: row 1 column 2\n"
        "  1 occurs twice in row 0: columns 0 and 1\n");
}

TEST_CASE("IDs") {
  const Numbers nodes{1, 2, 3, 3, 2, 1, 2, 3, 4};
  const int n = 3;
  const Numbers origin{0, 1};
  const Numbers number{5, 5};
#include "ids_1.txt"
  CHECK(validate(particles, comm).valid());
#include "ids_2.txt"
  CHECK(on_boundary == std::vector<std::uint8_t>{0, 0, 1});
  const Numbers& ids = origin;
  const Numbers& other = number;
#include "ids_3.txt"
  CHECK_FALSE(report.valid());
}

TEST_CASE("a fault in a mesh") {
  std::ostringstream printed;
  auto* const terminal = std::cout.rdbuf(printed.rdbuf());
#include "meshes_1.txt"
  std::cout.rdbuf(terminal);
  std::ostringstream shown;
  shown << std::ifstream(BLOCKS "meshes.txt").rdbuf();
  CHECK(printed.str() + '\n' == shown.str());
}

TEST_CASE("a mixed mesh, and one that moves") {
  const Numbers corners{0, 1, 2, 3, 4, 5};
  const Numbers wedge_ids{7};
  std::vector<std::uint8_t> is_wrong(1);
  const Numbers nodes{10, 11, 12, 13, 14, 15, 16, 17, 18, 19};
  const int count = 1;
  const Numbers face_nodes{20, 21, 22, 20, 21, 23, 21, 22, 23, 20, 22, 23};
  const Numbers face_offsets{0, 3, 6, 9, 12};
  const Numbers cell_offsets{0, 4};
  const Numbers& walls = face_nodes;
  const Numbers& wall_offsets = face_offsets;
#include "meshes_2.txt"
  CHECK(validate(mixed, comm).violation_count(Kind::missing_boundary) == 9);
  CHECK(is_wrong[0] == 1);

  const Numbers tetrahedron{0, 1, 2, 3};
  std::vector<double> xyz{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
  const Mesh mesh = Mesh(Elements(Shape::tetrahedron, tetrahedron)).with_coordinates(xyz);
  const int steps = 2;
  const auto move = [](std::vector<double>& all) { all.back() -= 0.375; };
#include "meshes_3.txt"
  move(xyz);
  CHECK_FALSE(validator.validate().valid());
}

TEST_CASE("graphs") {
  const Numbers offsets{0, 1, 2};
  const Numbers neighbors{1, 0};
  const Numbers ids{0, 1};
  Numbers colors{4, 4};
  const Numbers& column_colors = colors;
  const auto recolor = [](Numbers& all, const std::vector<std::uint8_t>& mask) {
    all[0] += mask[0];
  };
#include "graphs_1.txt"
#include "graphs_2.txt"
#include "graphs_3.txt"
  CHECK(colors == Numbers{5, 4});
}

TEST_CASE("rules") {
  const int nx = 2, ny = 2, nz = 8, people = 2, days = 28;
  const Numbers offsets{0, 2};
  const Numbers members{0, 1};
  const Numbers totals{3};
#include "rules_1.txt"
#include "rules_2.txt"
  CHECK(own.family_name(1) == "cage");
  CHECK(x.family_count() + knights.family_count() + roster.family_count() == 9);
}

TEST_CASE("patches and gaps") {
  const Numbers cells = checkerboard(32, 32);
  const Numbers more = checkerboard(16, 48);
  const Numbers& givens = more;
  const Rules rules = Rules({48, 48}, Values(0, 1)).with(neighbors({{0, 1}}));
  {
    const Numbers rest = checkerboard(32, 16);
    std::vector<std::uint8_t> mask(more.size(), 1);
#include "patches_1.txt"
    CHECK(report.status() == Status::complete);
  }
  {
    const std::vector<Patch> patches{Patch{cells, Block{{0, 0}, {32, 32}}}};
#include "patches_3.txt"
    CHECK(report.status() == Status::partial);
  }
}

TEST_CASE("a mask") {
  const int rows = 2, columns = 3;
  const Block block{{0, 0}, {2, 3}};
  const Numbers cells{0, 1, 1, 0, 1, 0};
  const Rules rules = Rules({2, 3}, Values(0, 1)).with(neighbors({{0, 1}}));
#include "patches_4.txt"
  CHECK(mask == std::vector<std::uint8_t>{0, 1, 1, 0, 0, 0});
}

TEST_CASE("a block-cyclic matrix") {
  const std::int64_t n = 5, nb = 2, lld = 5, p = 1, q = 1, my_row = 0, my_column = 0;
  int local[25];
  for (int i = 0; i < 25; ++i) local[i] = (i / 5 + i) % 5 + 1;
#include "patches_2.txt"
  CHECK(report.status() == Status::complete);
}

TEST_CASE("a stencil at each step") {
  const int nx = 4, ny = 4, steps = 2;
  Numbers level = checkerboard(4, 4);
  const std::vector<Patch> patches{Patch{level, Block{{0, 0}, {4, 4}}}};
  const auto advance = [](Numbers& cells) {
    for (auto& cell : cells) cell = 1 - cell;
  };
#include "patches_5.txt"
  level[0] = 1;
  CHECK(each_step.validate().violation_count() == 4);
}
