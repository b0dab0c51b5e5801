#include "catch.hpp"
#include "support/allocations.hpp"
#include "support/compare.hpp"
#include "support/level.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

/// A red-black square in patches of 4x4, which are dealt out in turn.
struct Checkerboard {
  explicit Checkerboard(int per_axis)
      : rules(Rules({4 * per_axis, 4 * per_axis}, Values(0, 1))
                  .with(neighbors({{0, 1}, {1, 0}}).periodic_along({0, 1}))),
        cells(place(std::vector<int>{0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0})) {
    for (int p = world_rank(); p < per_axis * per_axis; p += world_size())
      patches.emplace_back(cells.cells, Block{{p / per_axis * 4, p % per_axis * 4}, {4, 4}});
  }

  Rules rules;
  Stored cells;
  std::vector<Patch> patches;
};

}  // namespace

TEST_CASE("pairs are numbered by their first cell and their offset") {
  const std::vector<int> cells{1, 2, 1, 1, 3, 4};
  const Rules rules =
      Rules({2, 3}, Values(1, 4)).with(neighbors({{-1, 0}, {0, 1}, {0, -1}}).periodic_along({1}));
  const Report report = validate(Board(rules, cells), MPI_COMM_WORLD);
  CHECK(report.violations() == std::vector<Violation>{{Kind::too_many, 0, 1, 1, 2, {0, 3}},
                                                      {Kind::too_many, 0, 4, 1, 2, {0, 2}}});
  CHECK_THAT(to_string(report),
             ContainsSubstring("1 occurs twice in pair 4: row 0 column 0 and row 0 column 2"));
}

TEST_CASE("impossible stencils are refused where they are made") {
  const Rules grid({6, 6}, Values(0, 1));
  const auto refuses = [&](const Family& family, const char* cause) {
    CHECK_THROWS_WITH(grid.with(family), ContainsSubstring(cause));
  };
  refuses(neighbors({}), "1 to 4096 offsets");
  refuses(neighbors({{0, 0}}), "zero");
  refuses(neighbors({{1, 0, 0}}), "has 2 numbers, not 3");
  refuses(neighbors({{INT64_MIN, 0}}), "beyond 2^58");
  refuses(neighbors({{3, 0}}).periodic_along({0}), "twice the largest offset");
  refuses(neighbors({{1, 0}}).periodic_along({2}), "from 0 to 1, not 2");
  refuses(windows({6, 1}).periodic_along({0}), "longer than the window");
  refuses(windows({0, 1}), "do not suit");
  refuses(windows({2, 2}).sums({1}), "1 sums are given for 25 groups");
  CHECK_THROWS_WITH(neighbors({{1, 0}}).sums({1}), ContainsSubstring("no sums"));
  CHECK_THROWS_WITH(rows().periodic_along({0}), ContainsSubstring("only neighbors and windows"));
}

TEST_CASE("an overlap or a gap names the patches, their ranks and a cell") {
  Checkerboard level(6);
  const std::string last = std::to_string(world_size() - 1);
  const auto validates = [&](const Board& board) {
    return [=] { validate(board, MPI_COMM_WORLD); };
  };
  std::vector<Patch> more = level.patches;
  if (is_last()) more.emplace_back(level.cells.cells, Block{{0, 0}, {4, 4}});
  refused("patch 0 of rank 0 and patch " + std::to_string(36 / world_size()) + " of rank " + last +
              " overlap, from cell (0, 0)",
          validates(Board(level.rules, more).allowing_gaps()));

  std::vector<Patch> fewer = level.patches;
  if (world_rank() == 35 % world_size()) fewer.pop_back();
  refused("leave a gap: cell (20, 20), next to patch", validates(Board(level.rules, fewer)));
  CHECK(validate(Board(level.rules, fewer).allowing_gaps(), MPI_COMM_WORLD).blanks() == 16);
}

TEST_CASE("a wrong patch on one rank is refused on all") {
  Checkerboard level(6);
  std::vector<std::uint8_t> mask(15);
  const auto with = [&](const Patch& wrong) {
    return [&, wrong] {
      std::vector<Patch> patches = level.patches;
      if (is_last()) patches[1] = wrong;
      validate(Board(level.rules, patches), MPI_COMM_WORLD);
    };
  };
  refused("patch 1: the elements of the mask have size 15", with(level.patches[1].marking(mask)));
  refused("patch 1: the givens have size 15", with(level.patches[1].with_givens(mask)));
  refused("patch 1: the block has offset 22", with({level.cells.cells, {{22, 0}, {4, 4}}}));
  const Board board(level.rules, level.patches);
  refused("belong to each patch", [&] { validate(board.marking(mask), MPI_COMM_WORLD); });
  Validator validator(board, MPI_COMM_WORLD);
  refused("cannot check other cells", [&] { validator.validate(mask); });
  CHECK(validator.validate().status() == Status::complete);
  if (world_size() > 1)
    refused("some allow gaps",
            [&] { validate(is_last() ? board.allowing_gaps() : board, MPI_COMM_WORLD); });
}

TEST_CASE("a group may span very many patches, with a gap among them") {
  constexpr std::int64_t count = 40'000;  // Looking at all pairs of them would take long.
  const bool is_reversed = GENERATE(false, true);
  const std::vector<int> cells{0, 1};
  std::vector<Patch> patches;
  for (std::int64_t i = 1 + world_rank(); i < count; i += world_size())
    patches.emplace_back(cells, Block{{is_reversed ? count - i : i, 0}, {1, 2}});
  const Rules rules = Rules({count, 2}, Values(0, 1)).with(columns().at_most(count - 2));
  CHECK(validate(Board(rules, patches).allowing_gaps(), MPI_COMM_WORLD).violation_count() == 2);
}

TEST_CASE("two patches are a speck in a grid of 2^51 cells") {
  const Placed placed({GENERATE(false, true), false, {}});
  const Engine engine = GENERATE(Engine::automatic, Engine::histogram);
  constexpr std::int64_t n = 1 << 17;
  const Stored cells = place(std::vector<int>{0, 1, 1, 0, 1, 0, 0, 1});
  std::vector<Patch> patches;
  if (world_rank() == 0) patches.emplace_back(cells.cells, Block{{5, 5, 0}, {2, 2, 2}});
  if (is_last()) patches.emplace_back(cells.cells, Block{{5, 6, n - 2}, {2, 2, 2}});
  const Rules grid({n, n, n}, Values(0, 1));
  const auto count = [&](const Family& family) {
    const Report report =
        validate(Board(grid.with(family), patches).allowing_gaps(), MPI_COMM_WORLD, {engine});
    CHECK(report.blanks() == n * n * n - 16);
    return report.violation_count();
  };
  CHECK(count(neighbors({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})) == 0);
  CHECK(count(neighbors({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}).periodic_along({2})) == 2);
  CHECK(count(windows({1, 1, 3}).periodic_along({2})) == 4);
  CHECK(count(lines(2)) == 4);
  CHECK(count(boxes({n, n, n}).between(8, 8)) == 0);
}

TEST_CASE("a warm Validator for a stencil is one halo exchange, and allocates nothing") {
  const Placed placed({GENERATE(false, true), false, {}});
  const Checkerboard level(10);
  Validator validator(Board(level.rules, level.patches), MPI_COMM_WORLD);
  validator.validate();
  {
    const int before = allocations;
    const Status status = validator.validate().status();
    const int after = allocations;
    CHECK(status == Status::complete);
    if (!Placed::current.on_device) CHECK(after == before);
  }
  const Profile profile;
  Traffic traffic;
  validator.validate();
  CHECK(profile.allocations == 0);
  CHECK(traffic.collectives <= 2);
  CHECK(traffic.calls["Isend"] < world_size());  // One per neighbouring rank.
  CHECK(traffic.message_bytes <= 8 * static_cast<std::int64_t>(level.patches.size()));
}

TEST_CASE("on a device, the launches do not grow with the patches") {
  const Placed placed({true, false, {}});
  const auto launches = [](int per_axis) {
    Checkerboard level(per_axis);
    const Stored wrong = place(std::vector<int>{0, 1, 0, 1, 1, 1, 1, 0, 0, 1, 9, 1, 1, 0, 1, 0});
    DeviceArray<std::uint8_t> mask(std::vector<std::uint8_t>(16));
    if (world_rank() == 0) level.patches[0] = Patch(wrong.cells, {{0, 0}, {4, 4}}).marking(mask);
    const Profile profile;
    CHECK(validate(Board(level.rules.with(boxes({2, 2}).at_most(3)), level.patches), MPI_COMM_WORLD)
              .violation_count() == 5);
    CHECK(profile.launches("gridcheck::device::compare") >= (world_rank() == 0 ? 2 : 1));
    return profile.launches("gridcheck");
  };
  const int few = launches(11);
  CHECK(launches(41) <= few + 1);
}

TEST_CASE("on a device, one launch clears neighbours that differ, and no fault escapes it") {
  const Placed placed({true, false, {}});
  for (int seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Extents extents{2 * random.between(2, 4), 2 * random.between(2, seed % 10 == 0 ? 80 : 9),
                          2 * random.between(2, 20)};
    const auto first = random.pick<std::int64_t>({0, -1, 254, -70'000, std::int64_t{1} << 40});
    const Rules rules = Rules(extents, Values(first, first + random.pick<int>({1, 300, 70'000})))
                            .with(neighbors({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 1}})
                                      .periodic_along({random.below(3)}));
    Numbers cells(extents[0] * extents[1] * extents[2]);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Extents at = coordinates(static_cast<std::int64_t>(i), extents);
      cells[i] = first + (at[0] + at[1] + at[2]) % 2;
    }
    const Part part = decompose(random, extents, world_size())[world_rank()];
    const std::int64_t place =
        random.one_in(2) ? random.below(cells.size()) : static_cast<std::int64_t>(cells.size()) - 1;
    const auto check = [&](Engine engine) {
      const Stored stored = store(random, part.cut(cells, extents), part.extents);
      return validate(Board(rules, stored.cells, part.block()), MPI_COMM_WORLD, {engine});
    };
    {
      const Profile profile;
      CHECK(check(Engine::automatic).status() == Status::complete);
      CHECK(profile.launches("gridcheck::device::compare") == 0);
      if (world_size() == 1) CHECK(profile.launches("gridcheck::screen::team::neighbors") == 1);
    }
    cells[place] = seed % 2 == 0 ? 2 * first + 1 - cells[place] : first - 1;
    const Report report = check(Engine::automatic);
    CHECK_FALSE(report.valid());
    CHECK(report == check(Engine::histogram));
  }
}

TEST_CASE("no cell goes unread where some ranks take the screen for neighbours, and others not") {
  const Placed placed({true, false, {}});
  const Indices offset = GENERATE(Indices{1, 1}, Indices{1, -1}, Indices{2, 0}, Indices{2, 1});
  const bool has_equal_pair = GENERATE(false, true);
  const int rows = 4 * world_size();
  const Rules rules = Rules({rows, 3}, Values(0, 4).with_blank(-1)).with(neighbors({offset}));
  // Each cell of the last rank in turn is no value. That rank falls back, for one reason or
  // another.
  for (int odd = 0; odd < 12; ++odd) {
    CAPTURE(odd);
    std::vector<int> cells(12);
    for (int i = 0; i < 12; ++i) cells[i] = (4 * world_rank() + i / 3) % 5;
    if (is_last() && has_equal_pair) cells[4 + 3 * offset[0] + offset[1]] = cells[4];
    if (is_last()) cells[odd] = odd % 2 == 0 ? 9 : -1;
    const Stored top = place(std::vector<int>(cells.begin(), cells.begin() + 6));
    const Stored bottom = is_last() && !has_equal_pair
                              ? place(std::vector<short>(cells.begin() + 6, cells.end()))
                              : place(std::vector<int>(cells.begin() + 6, cells.end()));
    const Board board(rules, {Patch(top.cells, {{4 * world_rank(), 0}, {2, 3}}),
                              Patch(bottom.cells, {{4 * world_rank() + 2, 0}, {2, 3}})});
    CHECK(validate(board, MPI_COMM_WORLD) == validate(board, MPI_COMM_WORLD, {Engine::histogram}));
  }
}

TEST_CASE("patches serve probably_complete, the histogram and the solver") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Puzzle puzzle = seed % 2 == 0 ? sudoku(random, 2, 3) : any_rules(random);
    const auto form = seed % 4 < 2 ? Level::Form::patches : Level::Form::with_gaps;
    const Level level(random, puzzle, form, puzzle.cells, {}, false);
    CHECK(probably_complete(level.board(), MPI_COMM_WORLD) ==
          (oracle::check(puzzle.plain, level.cells).status() == Status::complete));

    const std::int64_t values = puzzle.plain.last - puzzle.plain.first + 1;
    if (values > 1000) continue;
    const std::vector<oracle::Group>& groups = puzzle.plain.families[0].groups;
    std::vector<std::int64_t> expected(groups.size() * values);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (const std::int64_t cell : groups[group]) {
        if (level.cells[cell] != oracle::gap)
          ++expected[group * values + (level.cells[cell] - puzzle.plain.first)];
      }
    }
    std::vector<std::int64_t> counts(expected.size(), -1);
    detail::histogram({}, level.board(), 0, MPI_COMM_WORLD, [&](auto, auto) {
      return detail::Array{counts.data(), counts.size(), 1};
    });
    CHECK(counts == expected);

    if (seed % 2 != 0) continue;
    const Solution solution = solve(level.board(), MPI_COMM_WORLD);
    const Numbers solved(solution.cells.begin(), solution.cells.end());
    CHECK(oracle::check(puzzle.plain, solved, level.cells).status() == Status::complete);
  }
}

TEST_CASE("anti-knight Sudoku and a roster can be solved") {
  const Rules knights = Rules::sudoku(3, 3).with(neighbors({{1, 2}, {2, 1}, {1, -2}, {2, -1}}));
  const Rules roster = Rules({3, 14}, Values(1, 3).with_blank(0))
                           .with(columns())
                           .with(windows({1, 7}).between(2, 3));
  for (const Rules& rules : {knights, roster}) {
    const std::vector<int> empty(rules.cell_count());
    const Solution solution = solve(Board(rules, empty), MPI_COMM_WORLD);
    CHECK(validate_local(Board(rules, solution.cells), {Engine::histogram}).status() ==
          Status::complete);
  }
}

TEST_CASE("a few patches per rank need no gather of their own, under any number of families") {
  const std::int64_t count = GENERATE(4, 40);
  const std::int64_t length = 7 * count * world_size();
  Rules rules({length}, Values(0, 6));
  for (std::int64_t step = 1; step < 7; ++step)
    rules = rules.with(neighbors({{step}}).periodic_along({0}));
  std::vector<int> cells(7 * count);
  std::vector<Patch> patches;
  for (std::int64_t i = 0; i < 7 * count; ++i) {
    cells[i] = i % 7;
    if (i % 7 == 0) patches.push_back({{&cells[i], 7}, {{7 * count * world_rank() + i}, {7}}});
  }
  cells[0] = 6;  // It meets the 6 before it, and the one six cells on.
  Traffic traffic;
  CHECK(validate(Board(rules, patches), MPI_COMM_WORLD).violation_count() == 2 * world_size());
  CHECK(traffic.calls["Allgatherv"] == (count > 4 && world_size() > 1 ? 1 : 0));
}

TEST_CASE("a rank that all others need serves them in turns, if its memory demands that") {
  constexpr std::int64_t n = 20'000;
  const std::int64_t length = n * world_size();
  const Rules rules = Rules({2, length}, Values(0, 1)).with(neighbors({{1, 0}}));
  const std::vector<std::uint8_t> zeros(n);
  std::vector<std::uint8_t> row(length, 1);
  for (std::int64_t i = 0; i < length; i += n / 2) row[i] = 0;
  std::vector<Patch> patches{{zeros, {{0, n * world_rank()}, {1, n}}}};
  if (world_rank() == 0) patches.push_back({row, {{1, 0}, {1, length}}});
  Options options;
  for (options.memory_limit = 70'000; options.memory_limit < 300'000;
       options.memory_limit += 40'000)
    CHECK(validate(Board(rules, patches), MPI_COMM_WORLD, options).violation_count() ==
          2 * world_size());
}
