// Calls on grids under which wrong cells could pass. Each is honoured, or is an Error.
#include "catch.hpp"
#include "support/classic.hpp"
#include "support/compare.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

void count_family_0(const Board& board) {
  std::vector<std::int64_t> counts;
  detail::histogram({}, board, 0, MPI_COMM_WORLD, [&](std::int64_t groups, std::int64_t values) {
    counts.resize(groups * values);
    return detail::Array{counts.data(), counts.size(), 1};
  });
}

void no_verdict(const std::string& cause, const Board& board) {
  for (const Engine engine : {Engine::automatic, Engine::histogram}) {
    refused(cause, [&] { static_cast<void>(validate(board, MPI_COMM_WORLD, {engine})); });
  }
  refused(cause, [&] { static_cast<void>(probably_complete(board, MPI_COMM_WORLD)); });
  refused(cause, [&] { static_cast<void>(Validator(board, MPI_COMM_WORLD).validate()); });
}

}  // namespace

TEST_CASE("any one cell that differs between ranks that hold the whole grid is an Error") {
  if (world_size() == 1) return;
  const Placed placed({GENERATE(false, true), false, {}});
  Random random(1);
  Random own(world_rank());
  const Puzzle puzzle = sudoku(random, 2, 2);
  const Stored same = store(own, puzzle.cells, {4, 4});
  for (int cell = 0; cell < 16; ++cell) {
    Numbers cells = puzzle.cells;
    if (world_rank() == cell % world_size()) cells[cell] = cell % 3 == 0 ? 0 : cells[cell] % 4 + 1;
    const Stored differing = store(own, cells, {4, 4});
    const Board board(puzzle.rules, differing.cells);
    refused("different boards", [&] { static_cast<void>(validate(board, MPI_COMM_WORLD)); });
    if (cell > 1) continue;
    no_verdict("different boards", board);
    no_verdict("different boards", Board(puzzle.rules, same.cells).with_givens(differing.cells));
    refused("different boards", [&] { count_family_0(board); });
    Validator kept(Board(puzzle.rules, same.cells), MPI_COMM_WORLD);
    refused("different boards", [&] { static_cast<void>(kept.validate(differing.cells)); });
    CHECK(kept.validate().status() == Status::complete);
  }
}

TEST_CASE("large boards differ by a swap, by a stray's number, with a mask, and at a later step") {
  if (world_size() == 1) return;
  Random random(2);
  const Puzzle puzzle = latin(random, GENERATE(67, 300));
  std::vector<int> cells(puzzle.cells.begin(), puzzle.cells.end());
  std::vector<std::uint8_t> mask(cells.size());
  const Board board(puzzle.rules, cells);
  Validator kept(board, MPI_COMM_WORLD);
  CHECK(kept.validate().valid());

  if (is_last()) std::swap_ranges(cells.begin(), cells.begin() + 8, cells.end() - 8);
  refused("different boards", [&] { static_cast<void>(kept.validate()); });
  cells.assign(puzzle.cells.begin(), puzzle.cells.end());
  cells.back() = is_last() ? -1 : -2;
  no_verdict("different boards", board);
  no_verdict("different boards", is_last() ? board.marking(mask) : board);
  cells.back() = -1;
  CHECK(kept.validate().violation_count() == 1);
}

TEST_CASE("a given that is neither a value nor the blank is an Error") {
  const Placed placed({GENERATE(false, true), false, {}});
  const Rules sudoku = Rules::sudoku(3, 3);
  const Rules of_lists = Rules({9, 9}, sudoku.values()).with(groups({0, 2}, {3, 70}));
  const std::vector<int> numbers = classic();
  std::vector<std::uint8_t> wrong(numbers.begin(), numbers.end());
  wrong[70] = '5';
  const Stored cells = place(numbers);
  const Stored givens = place(wrong);
  const std::string cause = "the given of cell 70 is 53, which is neither a value from 1 to 9";
  for (const Rules& rules : {sudoku, of_lists}) {
    const Board whole = Board(rules, cells.cells).with_givens(givens.cells);
    no_verdict(cause, whole);
    CHECK_THROWS_WITH(validate_local(whole), ContainsSubstring(cause));
    std::vector<Patch> patches;
    if (is_last())
      patches.push_back(Patch(cells.cells, {{0, 0}, {9, 9}}).with_givens(givens.cells));
    no_verdict(cause, Board(rules, patches));
  }

  wrong[70] = 0;
  wrong[71] = '5';
  const Stored in_no_group = place(wrong);
  CHECK(validate(Board(of_lists, cells.cells).with_givens(in_no_group.cells), MPI_COMM_WORLD)
            .valid());
  const Rules without_blank = Rules({9, 9}, Values(0, 9)).with(rows().any_number());
  CHECK(validate(Board(without_blank, cells.cells).with_givens(in_no_group.cells), MPI_COMM_WORLD)
            .valid());
}

TEST_CASE("so it is in a batch, by each kernel") {
  const Placed placed({GENERATE(false, true), false, {}});
  const Rules rules = GENERATE(Rules::sudoku(3, 3), Rules::latin(70),
                               Rules({9, 9}, Values(1, 9).with_blank(0)).with(diagonals()));
  const std::int64_t boards = 130;
  const std::int64_t size = rules.cell_count();
  const Extents strides = GENERATE(false, true) ? Extents{1, boards} : Extents{size, 1};
  std::vector<std::uint8_t> numbers(boards * size);
  const Stored cells = place(numbers, 0, {boards, size}, strides);
  if (is_last()) numbers[67 * strides[0] + 40 * strides[1]] = 200;
  const Stored givens = place(numbers, 0, {boards, size}, strides);
  const Batch batch = Batch(rules, cells.cells).with_givens(givens.cells);
  std::vector<std::int64_t> counts(boards);
  for (const Results& results : {Results(), Results().with_violation_counts(counts)}) {
    for (const Engine engine : {Engine::automatic, Engine::histogram}) {
      refused("the given of cell 40 of board 67 is 200",
              [&] { static_cast<void>(validate(batch, results, MPI_COMM_WORLD, {engine})); });
    }
  }
}

TEST_CASE("rules that ask nothing, and stencils that fit nowhere, are an Error when checked") {
  const Rules bare({2, 3}, Values(1, 3).with_blank(0));
  const std::vector<int> cells(6, 1);
  const std::pair<Rules, const char*> cases[] = {
      {bare, "no cell in any group"},
      {bare.with(regions(std::vector<int>(6, -1))), "no cell in any group"},
      {bare.with(groups({0}, {})).with(groups({0, 0}, {})), "no cell in any group"},
      {bare.with(windows({3, 1})), "no window exists, since its shape is larger than the 2x3"},
      {bare.with(rows()).with(windows({3, 1})), "no window exists"},
      {bare.with(neighbors({{2, 0}, {1, -3}})), "no pair exists, since every offset leaves"},
      {bare.with(rows()).with(neighbors({{2, 0}})), "no pair exists"}};
  for (const auto& [rules, cause] : cases) {
    const Board board(rules, cells);
    const Batch batch(rules, cells);
    no_verdict(cause, board);
    no_verdict(cause, Board(rules, std::vector<Patch>()).allowing_gaps());
    CHECK_THROWS_WITH(validate_local(board), ContainsSubstring(cause));
    refused(cause, [&] { static_cast<void>(validate(batch, {}, MPI_COMM_WORLD)); });
    refused(cause, [&] { count_family_0(board); });
    refused(cause, [&] { static_cast<void>(solve(board, MPI_COMM_WORLD)); });
    refused(cause, [&] { static_cast<void>(solve(batch, MPI_COMM_WORLD)); });
  }
  const auto count = [&](const Rules& rules) {
    return validate(Board(rules, cells), MPI_COMM_WORLD).violation_count();
  };
  CHECK(count(bare.with(rows()).with(groups({0}, {}))) == 2);
  CHECK(count(bare.with(neighbors({{2, 0}, {1, -2}}))) == 1);
  CHECK(count(bare.with(windows({2, 3}))) == 1);
}

TEST_CASE("a modifier of a family keeps what it does not name") {
  const Rules bare({3, 3}, Values(1, 2));
  using Bounds = std::pair<std::int64_t, std::int64_t>;
  CHECK(bare.with(rows().between(2, 2).at_most(5)).family_bounds(0) == Bounds(2, 5));
  CHECK(bare.with(rows().exactly(2).any_number()).family_bounds(0) == Bounds(0, INT64_MAX));
  CHECK_THROWS_WITH(rows().exactly(2).at_most(1), ContainsSubstring("at least 2 and at most 1"));

  const std::vector<int> cells(9, 1);
  const Family pairs = neighbors({{1, 0}, {0, 1}}).periodic_along({0}).periodic_along({1});
  CHECK(validate_local(Board(bare.with(pairs), cells)).violation_count() == 18);
}

TEST_CASE("probably_complete and the solver fill a mask, and none overwrites the givens") {
  const std::vector<std::uint8_t> cells{1, 1, 0, 0};
  const std::vector<std::uint8_t> marks{1, 1, 0, 0};
  std::vector<std::uint8_t> mask(4, 7);
  const Board board(Rules::latin(2), cells);
  CHECK_FALSE(probably_complete(is_last() ? board.marking(mask) : board, MPI_COMM_WORLD));
  if (is_last()) CHECK(mask == marks);
  mask.assign(4, 7);
  CHECK(solve(board.marking(mask), MPI_COMM_WORLD).answer == Answer::invalid);
  CHECK(mask == marks);
  no_verdict("would overwrite", board.with_givens(mask).marking(mask));
}
