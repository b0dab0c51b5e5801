// The public calls, on any number of ranks.
#include <csignal>

#include "brute_force.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "tasks/interrupt.hpp"

using namespace gridcheck;

namespace {

int world(int (*query)(MPI_Comm, int*)) {
  int answer = 0;
  query(MPI_COMM_WORLD, &answer);
  return answer;
}

/// Tasks so small that every puzzle is hard.
detail::Tuning tiny_tasks(std::int64_t nodes, bool learns) {
  detail::Tuning tuning;
  tuning.search_nodes = nodes;
  if (!learns) tuning.conflicts = 0;
  return tuning;
}

}  // namespace

TEST_CASE("a cell in no group keeps what it held") {
  const Rules rules = Rules({3}, Values(1, 2).with_blank(0)).with(groups({0, 2}, {0, 2}));
  const std::vector<int> cells{2, 1, 0};
  const std::vector<std::int64_t> solved{2, 1, 1};
  CHECK(solve(Board(rules, cells), MPI_COMM_WORLD).cells == solved);
  CHECK(solve(Batch(rules, cells), MPI_COMM_WORLD).at(0).cells == solved);
}

TEST_CASE("known counts, for any schedule and frontier") {
  const std::pair<Rules, std::int64_t> known[] = {
      {Rules::sudoku(2, 2), 288}, {Rules::latin(4), 576}, {Rules::latin(5), 161'280}};
  const auto schedule = GENERATE(Schedule::dynamic, Schedule::blocks, Schedule::shuffle);
  for (const auto& [rules, count] : known) {
    const std::vector<int> empty(rules.cell_count());
    const support::Forced forced(tiny_tasks(count > 1000 ? 0 : 20, false));
    const std::int64_t frontier = std::vector{0, 1, 9}[static_cast<int>(schedule)];
    const SolveOptions options{0, schedule, 3, frontier};
    CHECK(count_solutions(Board(rules, empty), no_limit, MPI_COMM_WORLD, options).count == count);
    CHECK(count_solutions(Board(rules, empty), count - 1, MPI_COMM_WORLD, options).count ==
          count - 1);
  }
}

TEST_CASE("small random rules agree with brute force") {
  support::Random random(11);
  const bool is_alone = world(MPI_Comm_size) == 1;
  int several = 0;
  for (int round = 0; round < (is_alone ? 1500 : 40); ++round) {
    CAPTURE(round);
    const support::Riddle riddle = support::random_riddle(random);
    const support::Forced forced(
        tiny_tasks(random.pick<std::int64_t>({0, 1, 5}), random.one_in(8)));
    const auto limit = random.pick<std::int64_t>({1, 2, 40, no_limit});
    const SolveOptions options{0, static_cast<Schedule>(round % 3), 0, random.between(0, 5)};
    riddle.require(
        count_solutions(Board(riddle.rules, riddle.cells), limit, MPI_COMM_WORLD, options), limit);
    several += riddle.solutions.size() > 1 ? 1 : 0;
  }
  CHECK(several > (is_alone ? 150 : 2));
}

TEST_CASE("each rank gets the answers to its own batch") {
  const std::vector<std::vector<short>> boards = {{1, 0, 0, 0, 0, 0, 0, 0, 0},
                                                  {1, 0, 0, 0, 2, 0, 0, 0, 2},
                                                  {1, 1, 0, 0, 0, 0, 0, 0, 0},
                                                  {257, 0, 0, 0, 0, 0, 0, 0, 0},
                                                  {1, 2, 3, 2, 3, 1, 3, 1, 2}};
  const Answer answers[] = {Answer::solved, Answer::none, Answer::invalid, Answer::invalid,
                            Answer::solved};
  const std::int64_t counts[] = {4, 0, 0, 0, 1};
  const int rank = world(MPI_Comm_rank);
  const std::size_t mine = rank == 1 ? 0 : 300 + rank;
  std::vector<short> cells;
  for (std::size_t i = 0; i < mine; ++i)
    cells.insert(cells.end(), boards[(i + rank) % 5].begin(), boards[(i + rank) % 5].end());
  const support::Forced forced(tiny_tasks(GENERATE(0, 2), false));
  const std::vector<Solution> found =
      count_solutions(Batch(Rules::latin(3), cells), 9, MPI_COMM_WORLD);
  REQUIRE(found.size() == mine);
  for (std::size_t i = 0; i < mine; ++i) {
    REQUIRE(
        (found[i].answer == answers[(i + rank) % 5] && found[i].count == counts[(i + rank) % 5]));
    REQUIRE(found[i].cells.size() == (found[i].count > 0 ? 9 : 0));
  }
}

TEST_CASE("a board in blocks is solved as a whole, with more values than a byte holds") {
  const std::int64_t n = 300;
  const Rules rules = Rules({n}, Values(-5, n - 6).with_blank(1000)).with(lines(0));
  const std::int64_t first = n * world(MPI_Comm_rank) / world(MPI_Comm_size);
  const std::int64_t end = n * (world(MPI_Comm_rank) + 1) / world(MPI_Comm_size);
  std::vector<int> cells;
  for (std::int64_t i = first; i < end; ++i)
    cells.push_back(i % 99 == 0 ? 1000 : static_cast<int>(i - 5));
  const Solution found =
      count_solutions(Board(rules, cells, {{first}, {end - first}}), 99, MPI_COMM_WORLD);
  CHECK(found.count == 24);
  CHECK(found.cells.at(299) == 294);
}

TEST_CASE("a time limit gives unknown, and a limit stops an endless count") {
  std::vector<int> cells(2 * 81);
  cells[81] = cells[82] = 1;
  const Batch batch(Rules::sudoku(3, 3), cells);
  for (const double seconds : {1e-9, 0.1}) {
    const auto found = count_solutions(batch, no_limit, MPI_COMM_WORLD, {seconds});
    CHECK((found[0].answer == Answer::unknown && found[1].answer == Answer::invalid));
  }
  const auto found = count_solutions(batch, 200'000, MPI_COMM_WORLD, {0, Schedule::blocks});
  CHECK((found[0].answer == Answer::solved && found[0].count == 200'000));
}

TEST_CASE("an interrupt on rank 0 leaves no rank behind") {
  const std::vector<int> empty(81);
  const Board board(Rules::sudoku(3, 3), empty);
  const auto count = [&] { count_solutions(board, no_limit, MPI_COMM_WORLD); };
  if (world(MPI_Comm_rank) == 0) {
    detail::tasks::interruption = SIGINT;
    CHECK_THROWS_AS(count(), detail::tasks::Interrupted);
    detail::tasks::interruption = 0;
  } else {
    CHECK_THROWS_WITH(count(), ContainsSubstring("interrupted"));
  }
  CHECK(solve(board, MPI_COMM_WORLD).answer == Answer::solved);
}

TEST_CASE("a wrong call to the solver throws on every rank") {
  const Rules rules = Rules::latin(2);
  const bool is_last = world(MPI_Comm_rank) + 1 == world(MPI_Comm_size);
  const std::vector<int> cells(4);
  const std::vector<int> odd(is_last ? 5 : 4);
  const Board board(rules, cells);
  using support::refused;
  refused("at least 1", [&] { count_solutions(board, is_last ? 0 : 1, MPI_COMM_WORLD); });
  refused("time limit", [&] { solve(board, MPI_COMM_WORLD, {-1}); });
  refused("5", [&] { solve(Board(rules, odd), MPI_COMM_WORLD); });
  refused("as the givens", [&] { solve(board.with_givens(cells), MPI_COMM_WORLD); });
  refused("at most 4096 values",
          [&] { solve(Board(Rules({4}, Values(1, 1 << 30)), cells), MPI_COMM_WORLD); });
  if (world(MPI_Comm_size) == 1) return;
  const std::vector<int> own{is_last ? 1 : 2, 0, 0, 0};
  refused("different calls", [&] {
    is_last ? void(validate(board, MPI_COMM_WORLD)) : void(solve(board, MPI_COMM_WORLD));
  });
  refused("different boards", [&] { solve(Board(rules, own), MPI_COMM_WORLD); });
  refused("differ between ranks", [&] { count_solutions(board, is_last ? 2 : 1, MPI_COMM_WORLD); });
}

TEST_CASE("under a time limit, an endless count does not starve the puzzles after it") {
  // The second has tens of thousands of solutions, and so takes many tasks.
  const std::string puzzle =
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6.........................";
  std::vector<int> cells(81);
  for (const char c : puzzle) cells.push_back(c == '.' ? 0 : c - '0');
  const Rules rules = Rules::sudoku(3, 3);
  const std::int64_t expected =
      count_solutions_local(Board(rules, {&cells[81], 81}), no_limit).count;
  const auto found = count_solutions_local(Batch(rules, cells), no_limit, {1.5});
  CHECK(found[0].answer == Answer::unknown);
  CHECK(found[1].answer == Answer::solved);
  CHECK(found[1].count == expected);
}

TEST_CASE("a large board with few constraints is solved") {
  const Rules rules = Rules({300, 300}, Values(1, 4).with_blank(0)).with(boxes({1, 2}));
  const std::vector<int> empty(rules.cell_count());
  const Solution solution = solve_local(Board(rules, empty));
  CHECK(validate_local(Board(rules, solution.cells)).status() == Status::complete);
}

TEST_CASE("a gap is filled, whether or not the rules have a blank") {
  const std::int64_t first = GENERATE(-1, 0, 1);
  const Values values =
      GENERATE(false, true) ? Values(first, first + 1).with_blank(7) : Values(first, first + 1);
  const std::vector<std::int64_t> cells{first + 1, first};
  const Board board(Rules({5}, values).with(neighbors({{1}})), cells, Block{{1}, {2}});
  const Solution solution = count_solutions_local(board.allowing_gaps(), no_limit);
  CHECK(solution.count == 1);
  CHECK(solution.cells == std::vector<std::int64_t>{first, first + 1, first, first + 1, first});
}
