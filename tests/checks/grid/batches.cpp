#include "catch.hpp"
#include "checks/grid/host/vector_kernels.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"

using namespace gridcheck;
using namespace support;
using detail::available_instruction_sets;

TEST_CASE("9x9 batches of sizes around the vector widths agree with the oracle") {
  Random random(1);
  for (const auto set : available_instruction_sets()) {
    const Forced forced({}, set);
    for (const int count : {0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 700}) {
      CAPTURE(name_of(set));
      compare_batch(random, sudoku(random, 3, 3), count);
    }
  }
}

TEST_CASE("batches of every Sudoku and Latin size agree with the oracle") {
  Random random(2);
  for (const auto set : available_instruction_sets()) {
    const Forced forced({}, set);
    for (int n = 1; n <= 33; ++n) {
      CAPTURE(name_of(set), n);
      compare_batch(random, latin(random, n), n <= 25 ? 66 : 20);
      for (int rows = 2; rows < n && n <= 25; ++rows) {
        if (n % rows == 0) compare_batch(random, sudoku(random, rows, n / rows), 66);
      }
    }
  }
}

TEST_CASE("batches with any rules agree with the oracle") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Forced forced({}, random.pick(available_instruction_sets()));
    const Puzzle puzzle = any_rules(random);
    compare_batch(random, puzzle, random.between(1, 80));
  }
}

TEST_CASE("each instruction set judges every byte in every cell, without the histogram") {
  Random random(3);
  const Puzzle puzzle = GENERATE_REF(sudoku(random, 3, 3), sudoku(random, 4, 4),
                                     sudoku(random, 5, 5), latin(random, 25));
  const std::size_t size = puzzle.cells.size();
  std::vector<std::uint8_t> cells;
  std::vector<Status> expected;
  for (std::size_t i = 0; i < std::max<std::size_t>(size, 256) * 7; ++i) {
    cells.insert(cells.end(), puzzle.cells.begin(), puzzle.cells.end());
    std::uint8_t& cell = cells[i * size + i / 7 % size];
    const auto byte = static_cast<std::uint8_t>(i);
    // In a full grid, any other value is a repeat.
    expected.push_back(byte == cell ? Status::complete
                                    : (byte == 0 ? Status::partial : Status::invalid));
    cell = byte;
  }

  for (const auto set : available_instruction_sets()) {
    const Forced forced({}, set);
    const Profile profile;
    std::vector<Status> statuses(expected.size());
    validate_local(Batch(puzzle.rules, cells), statuses);
    CHECK(statuses == expected);
    const std::string label = std::string("gridcheck::boards::") + name_of(set);
    CHECK(profile.kernels == std::map<std::string, int>{{label, 1}});
    CHECK(build_info().instruction_set == name_of(set));
  }
}

#if GRIDCHECK_WITH_HIGHWAY && defined(__x86_64__)
TEST_CASE("a processor with AVX2 gets vector kernels") {
  if (__builtin_cpu_supports("avx2"))
    CHECK_THAT(name_of(available_instruction_sets()[0]), StartsWith("avx"));
  CHECK_THAT(name_of(available_instruction_sets().back()), Equals("portable"));
}
#elif GRIDCHECK_WITH_HIGHWAY && defined(__aarch64__)
TEST_CASE("an Arm processor gets vector kernels") {
  CHECK(detail::host::vector_kernels().instruction_set == detail::InstructionSet::neon);
}
#endif

TEST_CASE("two equal values on an empty board are found exactly where they share a group") {
  Random random(4);
  const Puzzle puzzle = GENERATE_REF(sudoku(random, 3, 3), latin(random, 9), sudoku(random, 4, 4),
                                     sudoku(random, 5, 5));
  const std::size_t size = puzzle.cells.size();
  std::vector<bool> together(size * size);
  for (const oracle::Family& family : puzzle.plain.families) {
    for (const oracle::Group& group : family.groups) {
      for (const std::int64_t a : group) {
        for (const std::int64_t b : group) together[a * size + b] = a != b;
      }
    }
  }
  const std::size_t step = size > 256 ? 97 : 1;  // All pairs of cells, unless they are too many.
  std::vector<Status> expected(size * size / step);
  std::vector<std::uint8_t> cells(expected.size() * size);
  for (std::size_t board = 0; board < expected.size(); ++board)
    expected[board] = together[board * step] ? Status::invalid : Status::partial;

  for (std::int64_t value = 1; value <= puzzle.plain.last; ++value) {
    for (std::size_t board = 0; board < expected.size(); ++board) {
      const std::size_t pair = board * step;
      cells[board * size + pair / size] = cells[board * size + pair % size] = value;
    }
    for (const auto set : available_instruction_sets()) {
      CAPTURE(name_of(set), value);
      const Forced forced({}, set);
      std::vector<Status> statuses(expected.size());
      validate_local(Batch(puzzle.rules, cells), statuses);
      CHECK((statuses == expected));
    }
  }
}

TEST_CASE("cages, bounds, counts and the board index fastest all take one kernel") {
  Random random(5);
  Puzzle puzzle = sudoku(random, 3, 3);
  oracle::Family cages = plain_boxes({9, 9}, {1, 3});
  cages.at_most = 2;
  for (std::size_t cage = 0; cage < 27; ++cage)
    cages.sums.push_back(static_cast<std::int64_t>(
        puzzle.cells[3 * cage] + puzzle.cells[3 * cage + 1] + puzzle.cells[3 * cage + 2]));
  puzzle.rules = puzzle.rules.with(boxes({1, 3}).at_most(2).sums(cages.sums));
  puzzle.plain.families.push_back(cages);

  constexpr int n = 200;
  std::vector<std::uint8_t> cells(81 * n);
  std::vector<std::int64_t> expected;
  for (int board = 0; board < n; ++board) {
    Numbers numbers = spoil(random, puzzle.plain, puzzle.cells);
    for (int cell = 0; cell < 81; ++cell)
      numbers[cell] = cells[cell * n + board] = static_cast<std::uint8_t>(numbers[cell]);
    expected.push_back(oracle::check(puzzle.plain, numbers).violation_count);
  }
  for (const auto set : available_instruction_sets()) {
    const Forced forced({}, set);
    const Profile profile;
    std::vector<std::int64_t> counts(n);
    validate_local(Batch(puzzle.rules, Cells(cells.data(), {n, 81}, {1, n})),
                   Results().with_violation_counts(counts));
    CHECK(counts == expected);
    CHECK(profile.kernels ==
          std::map<std::string, int>{{std::string("gridcheck::boards::") + name_of(set), 1}});
  }
}

TEST_CASE("boards that are too large for a lane are checked like grids") {
  Random random(6);
  const Profile profile;
  for (int trial = 0; trial < 4; ++trial) compare_batch(random, sudoku(random, 7, 10), 5);
  CHECK(profile.launches("gridcheck::boxes") > 0);
}
