#include <string>

#include "catch.hpp"
#include "support/classic.hpp"
#include "support/compare.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

const Rules& rules() {
  static const Rules sudoku = Rules::sudoku(3, 3);
  return sudoku;
}

using support::refused;

void refused(const std::string& cause, const Board& board, const Options& options = {}) {
  refused(cause, [&] { validate(board, MPI_COMM_WORLD, options); });
  refused(cause, [&] { const Validator validator(board, MPI_COMM_WORLD, options); });
}

}  // namespace

TEST_CASE("cells that do not fit on one rank are refused on all") {
  const std::vector<int> cells = classic();
  const auto with = [&](const Cells& wrong) { return Board(rules(), is_last() ? wrong : cells); };
  refused("the cells have size 80, but the grid is 9x9", with({cells.data(), 80}));
  refused("have size 3x27", with({cells.data(), {3, 27}, {27, 1}}));
  refused("2 extents but 1 strides", with({cells.data(), {9, 9}, {1}}));
  refused("impossible size -9x-9", with({cells.data(), {-9, -9}, {9, 1}}));
  refused("null pointer", with({static_cast<const int*>(nullptr), 81}));
  refused("the givens have size 80",
          Board(rules(), cells).with_givens({cells.data(), is_last() ? 80 : 81}));

  Validator validator(Board(rules(), cells), MPI_COMM_WORLD);
  refused("have size 9,", [&] { validator.validate({cells.data(), is_last() ? 9 : 81}); });
  CHECK(validator.validate().valid());
}

TEST_CASE("blocks that do not tile the grid are refused") {
  const std::vector<int> cells(200);
  const auto with = [&](const Block& wrong, std::int64_t size) {
    return Board(rules(), {cells.data(), is_last() ? size : 0}, is_last() ? wrong : Block{});
  };
  refused("leave a gap", with({{0, 0}, {8, 9}}, 72));
  refused("outside the 9x9 grid", with({{1, 0}, {9, 9}}, 81));
  refused("outside the 9x9 grid", with({{0, -1}, {9, 9}}, 81));
  refused("outside the 9x9 grid", with({{0, 0}, {-9, -9}}, 81));
  refused("needs 2 numbers", with({{0}, {81}}, 81));
  refused("but the block is 8x9", with({{0, 0}, {8, 9}}, 81));
  CHECK_THROWS_AS(validate_local(Board(rules(), {cells.data(), 9}, {{0, 0}, {1, 9}})), Error);

  if (world_size() == 1) return;
  // As many cells as the grid has, so that only the overlap gives it away.
  const int rows = world_rank() == 0 ? 5 : (is_last() ? 4 : 0);
  refused("overlap",
          Board(rules(), {cells.data(), 9L * rows}, {{is_last() ? 4 : 0, 0}, {rows, 9}}));
}

TEST_CASE("ranks that disagree are refused") {
  if (world_size() == 1) return;
  const std::vector<int> cells = classic();
  const Board board(rules(), cells);
  const Rules bare({9, 9}, Values(1, 9).with_blank(0));
  const std::vector<int> labels(81, 1);
  std::vector<int> last_differs = labels;
  last_differs.back() = 2;
  const std::vector<std::pair<Rules, Rules>> pairs = {
      {rules(), Rules::latin(9)},
      {bare.with(rows()), Rules({9, 9}, Values(1, 9)).with(rows())},
      {bare.with(rows().between(1, 2)), bare.with(rows().between(0, 2))},
      {bare.with(rows().at_most(2)), bare.with(rows().at_most(3))},
      {bare.with(boxes({3, 3})), bare.with(windows({3, 3}))},
      {bare.with(windows({1, 2})), bare.with(windows({1, 2}).periodic_along({1}))},
      {bare.with(neighbors({{0, 1}, {1, 2}})), bare.with(neighbors({{0, 1}, {1, -2}}))},
      {bare.with(groups({0, 1, 3}, {0, 1, 2})), bare.with(groups({0, 2, 3}, {0, 1, 2}))},
      {bare.with(regions(labels)), bare.with(regions(last_differs))},
      {bare.with(boxes({1, 1}).sums(labels)), bare.with(boxes({1, 1}).sums(last_differs))},
      {bare.with(rows()), bare.with(columns())},
      {bare.with(rows()), bare.with(rows().exactly(1))},
      {bare.with(groups({0, 2}, {0, 1})), bare.with(groups({0, 2}, {0, 2}))},
      {bare.with(groups({0, 1}, {0}).sums({5})), bare.with(groups({0, 1}, {0}).sums({6}))}};
  for (const auto& [most, last] : pairs) {
    const Rules& mine = is_last() ? last : most;
    refused("the rules differ", Board(mine, cells));
    refused("the rules differ", [&] { validate(Batch(mine, cells), {}, MPI_COMM_WORLD); });
  }

  Options options;
  options.max_violations = is_last() ? 1 : 2;
  refused("the options differ", board, options);
  refused("the whole grid", is_last() ? Board(rules(), cells, {{0, 0}, {9, 9}}) : board);
  refused("some ranks have givens", is_last() ? board.with_givens(cells) : board);
}

TEST_CASE("any two different calls are refused") {
  if (world_size() == 1) return;
  const std::vector<int> cells = classic();
  const std::vector<int> none;
  const Board board(rules(), cells);
  const Batch batch(rules(), cells);
  const std::function<void()> calls[] = {
      [&] { validate(board, MPI_COMM_WORLD); },
      [&] { const Validator validator(board, MPI_COMM_WORLD); },
      [&] { probably_complete(board, MPI_COMM_WORLD); },
      [&] { scratch_bytes(board, MPI_COMM_WORLD); },
      [&] { validate(batch, {}, MPI_COMM_WORLD); },
      [&] { validate(Ids(cells), MPI_COMM_WORLD); },
      [&] { validate(Coloring(Graph(none, none), none), MPI_COMM_WORLD); },
      [&] { const Validator validator(Coloring(Graph(none, none), none), MPI_COMM_WORLD); },
      [&] { solve(board, MPI_COMM_WORLD); },
      [&] { solve(batch, MPI_COMM_WORLD); }};
  for (const auto& most : calls) {
    for (const auto& last : calls) {
      if (&most != &last) refused("different calls", is_last() ? last : most);
    }
  }
}

TEST_CASE("empty braces are the options, and not a communicator") {
  const std::vector<int> cells = classic();
  const Board board(rules(), cells);
  CHECK(Validator(board, {}).validate().valid());
  CHECK(Validator(board, {Engine::histogram}).validate().valid());
  CHECK(scratch_bytes(board, {}) == scratch_bytes(board));
}

TEST_CASE("a number prints alike on all ranks, whatever their types") {
  const std::uint64_t huge = UINT64_MAX;
  const std::int8_t negative = -1;
  const Rules line = Rules({world_size()}, Values(1, 9)).with(lines(0));
  const Board board(line, is_last() ? Cells(&huge, 1) : Cells(&negative, 1), {{world_rank()}, {1}});
  const std::string text = to_string(validate(board, MPI_COMM_WORLD));
  CHECK_THAT(text, ContainsSubstring("\n  18446744073709551615 is outside"));
  CHECK((text.find("\n  -1 is outside") != std::string::npos) == (world_size() > 1));
}

TEST_CASE("a batch that does not fit on one rank is refused on all") {
  const std::vector<int> cells = classic();
  std::vector<Status> statuses(is_last() ? 2 : 1);
  std::vector<std::int64_t> counts(statuses.size());
  const auto run = [](const Batch& batch, const Results& results) {
    return [=] { validate(batch, results, MPI_COMM_WORLD); };
  };
  const Batch batch(rules(), cells);
  refused("no whole number", run(Batch(rules(), {cells.data(), is_last() ? 80 : 81}), {}));
  refused("room for 2 statuses", run(batch, statuses));
  refused("room for 2 blank counts", run(batch, Results().with_blank_counts(counts)));
  refused("would overwrite", run(batch, Results()
                                            .with_blank_counts({counts.data(), 1})
                                            .with_violation_counts({counts.data(), 1})));
  refused("the givens have size 0", run(batch.with_givens({cells.data(), is_last() ? 0 : 81}), {}));
}

TEST_CASE("memory that cannot be had on one rank is refused on all") {
  const std::vector<int> cells = classic();
  Options options;
  options.memory_limit = is_last() ? 100 : 0;
  refused("needs at least", Board(rules(), cells), options);

  // One cell stands for all, by a stride of 0. One row of the histogram would be 8 TB.
  const std::int64_t n = std::int64_t{1} << 40;
  const Board huge(Rules({n}, Values(1, n)).with(lines(0)), {cells.data(), {n}, {0}});
  refused("set the memory limit", huge, {Engine::histogram});
}

TEST_CASE("an unusable communicator is refused") {
  const std::vector<int> cells = classic();
  CHECK_THROWS_AS(validate(Board(rules(), cells), MPI_Comm{}), Error);
  CHECK_THROWS_WITH(validate(Board(rules(), cells), MPI_COMM_NULL),
                    ContainsSubstring("MPI_COMM_NULL"));
}

TEST_CASE("the caller's messages and error handler are left alone") {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world_rank() % 2, 0, &half);
  MPI_Comm_set_errhandler(half, MPI_ERRORS_RETURN);
  int message = 0;
  MPI_Request waiting = MPI_REQUEST_NULL;
  MPI_Irecv(&message, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &waiting);

  std::vector<int> cells = classic();
  cells[0] = world_rank() % 2 == 0 ? 8 : 5;
  CHECK(validate(Board(rules(), cells), half).valid() == (world_rank() % 2 == 1));

  int arrived = 0;
  MPI_Test(&waiting, &arrived, MPI_STATUS_IGNORE);
  CHECK(arrived == 0);
  MPI_Cancel(&waiting);
  MPI_Wait(&waiting, MPI_STATUS_IGNORE);
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  MPI_Comm_get_errhandler(half, &handler);
  CHECK(handler == MPI_ERRORS_RETURN);
  MPI_Errhandler_free(&handler);
  MPI_Comm_free(&half);
}
