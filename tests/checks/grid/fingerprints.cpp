#include "catch.hpp"
#include "support/profile.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

bool is_probably_complete(Random& random, const Rules& rules, const Extents& grid,
                          const Numbers& cells, const Numbers& givens = {}) {
  const bool whole = random.one_in(4);
  const Part part =
      whole ? slice(grid, 0, 0, 1) : decompose(random, grid, world_size())[world_rank()];
  Random own(random.bits() + world_rank());
  const Stored stored = store(own, part.cut(cells, grid), part.extents);
  const Board board = whole ? Board(rules, stored.cells) : Board(rules, stored.cells, part.block());
  if (givens.empty()) return probably_complete(board, MPI_COMM_WORLD);
  const Stored stored_givens = store(own, part.cut(givens, grid), part.extents);
  return probably_complete(board.with_givens(stored_givens.cells), MPI_COMM_WORLD);
}

}  // namespace

TEST_CASE("probably_complete says what the oracle says") {
  int complete = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Puzzle puzzle = seed % 2 == 0 ? square(random, 40) : any_rules(random);
    const Numbers cells =
        random.one_in(2) ? puzzle.cells : spoil(random, puzzle.plain, puzzle.cells);
    const Numbers givens = random.one_in(4) ? givens_for(random, puzzle.plain, cells) : Numbers();
    const bool expected = oracle::check(puzzle.plain, cells, givens).status() == Status::complete;
    complete += expected ? 1 : 0;
    REQUIRE(is_probably_complete(random, puzzle.rules, puzzle.plain.extents, cells, givens) ==
            expected);
  }
  CHECK(complete > 100);
}

TEST_CASE("a fingerprint is one pass, with a few words a group between ranks") {
  Random random(1);
  constexpr int n = 15 * 31;  // More rows than a panel has.
  Puzzle puzzle = sudoku(random, 15, 31);
  std::vector<std::uint16_t> cells(puzzle.cells.begin(), puzzle.cells.end());
  const Part part = slice({n, n}, 1, world_rank(), world_size());
  const Board board(puzzle.rules, {cells.data() + part.offset[1], part.extents, {n, 1}},
                    part.block());
  {
    const Profile profile;
    const Traffic traffic;
    CHECK(probably_complete(board, MPI_COMM_WORLD));
    CHECK(profile.kernels == std::map<std::string, int>{{"gridcheck::fingerprint", 1}});
    CHECK(traffic.bytes <= 8 * 4 * n + 1000);
  }
  // Two whole rows of different bands change places: only the boxes are wrong.
  std::swap_ranges(cells.begin(), cells.begin() + n, cells.end() - n);
  CHECK(probably_complete(board, MPI_COMM_WORLD) == validate(board, MPI_COMM_WORLD).valid());
  CHECK_FALSE(probably_complete(board, MPI_COMM_WORLD));
}

TEST_CASE("groups with the right sum of values but the wrong values are caught") {
  Random random(2);
  CHECK_FALSE(is_probably_complete(random, Rules::latin(3), {3, 3}, Numbers(9, 2)));
}

TEST_CASE("the lines of a cube are fingerprinted") {
  Random random(3);
  const Extents grid{6, 6, 6};
  const Rules rules = Rules(grid, Values(0, 5)).with(lines(0)).with(lines(1)).with(lines(2));
  Numbers cells;
  for (int i = 0; i < 216; ++i) cells.push_back((i / 36 + i / 6 + i) % 6);
  for (int trial = 0; trial < 20; ++trial) {
    const Profile profile;
    CHECK(is_probably_complete(random, rules, grid, cells));
    CHECK(profile.launches("gridcheck::boxes") + profile.launches("gridcheck::histogram") == 0);
  }
  std::swap(cells[0], cells[1]);
  CHECK_FALSE(is_probably_complete(random, rules, grid, cells));
}

TEST_CASE("rows that are wider than a panel are fingerprinted") {
  Random random(4);
  const Extents grid{6, 5000};
  const Rules rules = Rules(grid, Values(1, 5000)).with(rows()).with(boxes({2, 2500}));
  Numbers cells;
  for (int i = 0; i < 30'000; ++i) cells.push_back(1 + (i / 5000 * 2500 + i) % 5000);
  for (int trial = 0; trial < 5; ++trial) CHECK(is_probably_complete(random, rules, grid, cells));
  std::swap(cells[2499], cells[2500]);
  CHECK_FALSE(is_probably_complete(random, rules, grid, cells));
}
