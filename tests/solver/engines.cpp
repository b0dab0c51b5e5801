// Each engine alone, in one process.
#include <gridcheck/config.hpp>

#include "brute_force.hpp"
#include "checks/grid/access.hpp"
#include "solver/classic.hpp"
#include "solver/learning.hpp"
#include "support/profile.hpp"

using namespace gridcheck;
using namespace gridcheck::detail::solver;
using gridcheck::detail::GridAccess;

namespace {

const auto no_pulse = [] {};

Codes codes_of(const support::Numbers& cells) { return {cells.begin(), cells.end()}; }

/// With `nodes` at a time, as tasks would.
template <class Search>
std::int64_t count_in_pieces(const Codes& puzzle, std::int64_t nodes, const Search& search) {
  std::int64_t count = 0;
  for (std::vector<Path> open{{}}; !open.empty();) {
    const Path path = open.back();
    open.pop_back();
    const SearchResult finding =
        search(SearchRequest{puzzle.data(), path, no_limit, nodes, no_pulse, open.size() < 5});
    count += finding.count;
    open.insert(open.end(), finding.rest.begin(), finding.rest.end());
  }
  return count;
}

/// Plain backtracking, which shares nothing with the library.
std::int64_t backtrack(Codes& cells, int cell = 0) {
  if (cell == 81) return 1;
  if (cells[cell] != 0) return backtrack(cells, cell + 1);
  unsigned used = 0;
  for (int i = 0; i < 9; ++i) {
    used |= 1U << cells[cell / 9 * 9 + i] | 1U << cells[i * 9 + cell % 9] |
            1U << cells[cell / 27 * 27 + cell % 9 / 3 * 3 + i / 3 * 9 + i % 3];
  }
  std::int64_t count = 0;
  for (Code value = 1; value <= 9; ++value) {
    cells[cell] = value;
    if ((used >> value & 1U) == 0) count += backtrack(cells, cell + 1);
  }
  cells[cell] = 0;
  return count;
}

}  // namespace

TEST_CASE("the 9x9 engine counts as backtracking does, with each instruction set") {
  const Rules rules = Rules::sudoku(3, 3);
  REQUIRE((is_classic(GridAccess::grid(rules)) &&
           !is_classic(GridAccess::grid(rules.with(diagonals())))));
  const Model model(GridAccess::grid(rules));
  Candidates candidates(model);
  support::Random random(8);
  int without_solution = 0;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    Codes puzzle = codes_of(support::sudoku(random, 3, 3).cells);
    for (Code& cell : puzzle) cell = random.below(100) < 58 ? 0 : cell;
    if (round % 3 == 0) puzzle[random.below(81)] = static_cast<Code>(random.between(1, 9));
    if (!validate_local(Board(rules, puzzle)).valid()) continue;
    const std::int64_t expected = backtrack(puzzle);
    without_solution += expected == 0 ? 1 : 0;
    const auto general = [&](const SearchRequest& request) {
      return depth_first(candidates, request);
    };
    REQUIRE(count_in_pieces(puzzle, 50, general) == expected);
    const Path root;
    const SearchRequest first{puzzle.data(), root, 1, 1 << 20, no_pulse};
    const Codes solution = search_classic(first).solution;
    for (const auto set : detail::available_instruction_sets()) {
      const support::Forced forced({}, set);
      REQUIRE(count_in_pieces(puzzle, random.pick<std::int64_t>({1, 7, 1 << 20}), search_classic) ==
              expected);
      REQUIRE(search_classic(first).solution == solution);
    }
  }
  CHECK(without_solution > 2);
}

TEST_CASE("what a deep search leaves is not quadratic in its depth") {
  const Rules rules = Rules({3000}, Values(1, 2).with_blank(0)).with(lines(0).any_number());
  const Model model(GridAccess::grid(rules));
  Candidates candidates(model);
  const Codes empty(3000);
  std::size_t steps = 0;
  for (const Path& path :
       depth_first(candidates, {empty.data(), {}, no_limit, 4000, no_pulse}).rest)
    steps += path.size();
  CHECK((steps > 3000 && steps < 30'000));
  CHECK(count_solutions_local(Board(rules, empty), 50'000).count == 50'000);
}

#if GRIDCHECK_WITH_CADICAL
TEST_CASE("clause learning counts as brute force does") {
  support::Random random(9);
  int learnt = 0;
  for (int round = 0; round < 1500; ++round) {
    CAPTURE(round);
    const support::Riddle riddle = support::random_riddle(random);
    if (!riddle.is_valid) continue;
    const Model model(GridAccess::grid(riddle.rules));
    Codes puzzle;
    for (const std::int64_t cell : riddle.cells) {
      const bool is_given = model.covered[puzzle.size()] && cell != riddle.plain.blank;
      puzzle.push_back(is_given ? static_cast<Code>(cell - riddle.plain.first + 1) : 0);
    }
    Candidates candidates(model);
    candidates.start(puzzle.data());
    if (candidates.settle() != State::open) continue;
    const auto finding = learn(model, candidates, no_limit, 100'000, no_pulse);
    const auto expected = static_cast<std::int64_t>(riddle.solutions.size());
    REQUIRE((finding ? finding->count == expected : expected > 1000));
    learnt += finding ? 1 : 0;
  }
  CHECK(learnt > 100);
}

TEST_CASE("a half-filled 25x25 board is solved by clause learning") {
  support::Random random(10);
  const support::Puzzle puzzle = support::sudoku(random, 5, 5);
  Codes cells = codes_of(puzzle.cells);
  for (Code& cell : cells) cell = random.below(100) < 55 ? 0 : cell;
  const Model model(GridAccess::grid(puzzle.rules));
  Candidates candidates(model);
  REQUIRE(depth_first(candidates, {cells.data(), {}, 1, 10'000, no_pulse}).count == 0);
  const Solution solution = solve_local(Board(puzzle.rules, cells));
  CHECK(oracle::check(puzzle.plain, {solution.cells.begin(), solution.cells.end()},
                      {cells.begin(), cells.end()})
            .status() == Status::complete);
}
#endif
