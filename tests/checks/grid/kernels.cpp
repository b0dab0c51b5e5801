// Each kernel of the host is forced, shown to have run, and held against the oracle.
#include "catch.hpp"
#include "support/compare.hpp"
#include "support/level.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;
using detail::available_instruction_sets;

namespace {

struct Pattern {
  const char* kernel;
  Extents grid;
  Family family;
  oracle::Family plain;
  std::vector<std::int64_t> values = {3, 200, 1000, 70'000, 1L << 40};
};

Pattern in_boxes(const char* kernel, const Extents& grid, const Extents& shape) {
  return {kernel, grid, boxes(shape), plain_boxes(grid, shape)};
}

Pattern in_windows(const char* kernel, const Extents& grid, const Extents& shape) {
  Pattern made{kernel, grid, windows(shape).periodic_along({0}), plain_windows(grid, shape, {0})};
  made.values = {1000, 1L << 40};
  if (std::string(kernel).find("box_sums") != std::string::npos) made.values = {2, 3};
  return made;
}

Pattern in_pairs(const Extents& grid, const std::vector<Extents>& offsets) {
  return {"gridcheck::stencil::compare", grid,
          neighbors({offsets.begin(), offsets.end()}).periodic_along({0}),
          plain_neighbors(grid, offsets, {0})};
}

Pattern in_lists(Random& random, const std::vector<int>& sizes, bool scattered) {
  Extents members(6000);
  std::iota(members.begin(), members.end(), 0);
  if (scattered) random.shuffle(members);
  Extents offsets{0};
  oracle::Family plain;
  for (int size = 0; offsets.back() + (size = random.pick(sizes)) <= 5990;) {
    plain.groups.emplace_back(members.begin() + offsets.back(),
                              members.begin() + offsets.back() + size);
    offsets.push_back(offsets.back() + size);
  }
  members.resize(offsets.back());
  return {"gridcheck::lists", {60, 100}, groups(offsets, members), plain};
}

std::vector<Pattern> all_shapes() {
  constexpr const char* compare = "gridcheck::boxes::compare";
  constexpr const char* blocks = "gridcheck::boxes::table::blocks";
  constexpr const char* strips = "gridcheck::boxes::table::strips";
  constexpr const char* in_place = "gridcheck::boxes::table::in_place";
  Random random(1);
  std::vector<Pattern> shapes{in_boxes(compare, {6, 600}, {3, 2}),
                              in_boxes(compare, {4, 1100}, {4, 1}),
                              in_boxes(compare, {40, 9, 8}, {2, 3, 2}),
                              in_boxes(blocks, {150, 40}, {1, 40}),
                              in_boxes(blocks, {60, 70}, {5, 7}),
                              in_boxes(strips, {70, 300}, {70, 1}),
                              in_boxes(strips, {10, 14, 36}, {10, 7, 3}),
                              in_boxes(in_place, {2, 4500}, {1, 4500}),
                              in_boxes(in_place, {60, 80}, {30, 40}),
                              in_pairs({17, 18, 19}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 1}}),
                              in_pairs({70, 80}, {{33, 0}, {1, -50}}),
                              in_windows("gridcheck::stencil::compare", {9, 500}, {1, 7}),
                              in_windows("gridcheck::stencil::compare", {30, 31}, {5, 6}),
                              in_windows("gridcheck::stencil::table", {20, 31}, {7, 11}),
                              in_windows("gridcheck::stencil::table", {700}, {100}),
                              in_windows("gridcheck::stencil::table", {9, 500}, {1, 40}),
                              in_windows("gridcheck::stencil::box_sums", {9, 500}, {1, 7}),
                              in_windows("gridcheck::stencil::box_sums", {40, 37}, {17, 18}),
                              in_windows("gridcheck::stencil::box_sums", {12, 11, 10}, {3, 4, 5}),
                              in_lists(random, {4}, false),
                              in_lists(random, {0, 1, 3, 8, 16, 17}, true),
                              in_lists(random, {4, 60, 2500}, false)};
  for (const int size : {1, 2, 3, 4, 5, 8, 16})
    shapes.push_back(in_boxes(compare, {3000 / size, size}, {1, size}));
  return shapes;
}

/// Any bounds and perhaps sums, with cells that keep to them often enough.
Puzzle puzzle_of(Random& random, Pattern shape) {
  const std::int64_t values = random.pick(shape.values);
  const auto first = random.pick<std::int64_t>({1, 0, -7});
  Puzzle puzzle{Rules(shape.grid, Values(first, first + values - 1).with_blank(first - 1)),
                {shape.grid, first, first + values - 1, first - 1, {}},
                {}};
  for (std::int64_t cell = 0; cell < volume_of(shape.grid); ++cell)
    puzzle.cells.push_back(first + random.below(values));
  oracle::Family& plain = shape.plain;
  const auto mean = static_cast<std::int64_t>(plain.groups[0].size()) / values;
  for (const oracle::Group& group : plain.groups) {
    for (std::size_t i = 0; i < group.size() && values > 3 && !plain.skips_empty; ++i)
      puzzle.cells[group[i]] = first + (group[0] + static_cast<std::int64_t>(i) * 7) % values;
  }
  if (random.one_in(2)) plain.at_most = mean + random.between(plain.skips_empty ? 1 : 0, 3);
  const bool only_at_most = std::string(shape.kernel).find("box_sums") != std::string::npos;
  if (!only_at_most && random.one_in(3))
    plain.at_least = std::min(plain.at_most, std::max<std::int64_t>(1, mean));
  Family family = shape.family.between(plain.at_least, plain.at_most);
  if (!only_at_most && !plain.skips_empty && random.one_in(4)) {
    for (const oracle::Group& group : plain.groups) {
      Number sum = 0;
      for (const std::int64_t cell : group) sum += puzzle.cells[cell];
      plain.sums.push_back(static_cast<std::int64_t>(sum));
    }
    family = family.sums(plain.sums);
  }
  puzzle.rules = puzzle.rules.with(family);
  puzzle.plain.families = {plain};
  return puzzle;
}

}  // namespace

TEST_CASE("each kernel gives the oracle's report and masks, without the histogram") {
  const std::vector<Pattern> shapes = all_shapes();
  for (std::size_t number = 0; number < shapes.size(); ++number) {
    int launches = 0;
    for (int seed = 0; seed < 24; ++seed) {
      CAPTURE(number, seed);
      Random random(100 * number + seed);
      detail::Tuning tuning;
      tuning.preferred_route = detail::Route::cells;
      tuning.block_bytes = random.pick<int>({512, 16384, 16384});
      const Forced forced(tuning, random.pick(available_instruction_sets()));
      const Puzzle puzzle = puzzle_of(random, shapes[number]);
      const Level level(random, puzzle, static_cast<Level::Form>(random.below(4)),
                        spoil(random, puzzle.plain, puzzle.cells), {}, random.one_in(2));
      const oracle::Report expected = oracle::check(puzzle.plain, level.cells);
      const Profile profile;
      REQUIRE(oracle::text(validate(level.board(), MPI_COMM_WORLD)) == oracle::text(expected));
      level.require_marks(expected.marks);
      CHECK(profile.launches("gridcheck::histogram") == 0);
      launches += profile.launches(shapes[number].kernel);
    }
    CAPTURE(number);
    CHECK(launches > 0);
  }
}

TEST_CASE("a window that slides marks the histogram's cells, under any limit that it fits") {
  Random random(GENERATE(range(0, 8)));
  const auto spacing = random.pick<std::int64_t>({1, 1 << 24});
  std::vector<std::int64_t> cells(3 * 400);
  for (std::int64_t& cell : cells) cell = random.below(300) * spacing;
  const Rules rules = Rules({3, 400}, Values(0, 300 * spacing))
                          .with(windows({2, 50}).at_most(random.between(1, 3)));
  std::vector<std::uint8_t> expected(cells.size());
  std::vector<std::uint8_t> mask(cells.size());
  const Report report = validate_local(Board(rules, cells).marking(expected), {Engine::histogram});
  Options options;
  int slid = 0;
  for (options.memory_limit = 300'000; options.memory_limit > 200'000;
       options.memory_limit -= 1000) {
    const Profile profile;
    REQUIRE(validate_local(Board(rules, cells).marking(mask), options) == report);
    REQUIRE(mask == expected);
    if (profile.launches("gridcheck::stencil::table") == 0) break;
    ++slid;
  }
  CHECK(slid > 0);
  CHECK(options.memory_limit > 200'000);
}

TEST_CASE("threads share a large grid, and find what the histogram finds") {
  Random random(2);
  constexpr int n = 600;
  std::vector<int> cells(n * n);
  std::vector<int> labels(n * n);
  for (int i = 0; i < n * n; ++i) labels[i] = i / 3 % 40'000;
  const int values = GENERATE(5, 5000);
  for (int& cell : cells) cell = static_cast<int>(random.below(values + 2));
  for (const Family& family :
       {rows().at_most(2), columns(), boxes({2, 2}), boxes({20, 20}).between(1, 90),
        boxes({n, n}).exactly(50), regions(labels), neighbors({{0, 1}, {1, 1}}),
        windows({2, 3}).at_most(2)}) {
    std::vector<std::uint8_t> masks[2] = {std::vector<std::uint8_t>(n * n),
                                          std::vector<std::uint8_t>(n * n)};
    const Board board(Rules({n, n}, Values(1, values).with_blank(0)).with(family), cells);
    if (values > 5 && board.rules().family_name(0) != "row" &&
        board.rules().family_name(0) != "column" && board.rules().family_bounds(0).first == 0)
      continue;
    CHECK(validate_local(board.marking(masks[0])) ==
          validate_local(board.marking(masks[1]), {Engine::histogram}));
    CHECK((masks[0] == masks[1]));
  }
}

TEST_CASE("long lines of cells that lie apart are read as the histogram reads them") {
  Random random(GENERATE(range(0, 24)));
  const Indices extents{random.between(1, 9),
                        random.pick<std::int64_t>({3, 4, 15, 511, 513, 1500})};
  const std::int64_t step = random.between(2, 3);
  const Indices strides =
      random.one_in(2) ? Indices{step * extents[1] + 1, step} : Indices{step, step * extents[0]};
  const auto values = random.pick<int>({200, 5000, 1 << 20});
  std::vector<int> memory(30 * extents[1]);
  for (int& cell : memory) cell = static_cast<int>(random.below(values + values / 100));
  const Cells cells(memory.data(), extents, strides);
  for (const Family& family : {rows(), columns(), windows({1, 3}), windows({1, extents[1] / 3})}) {
    const Board board(Rules(extents, Values(1, values).with_blank(0)).with(family), cells);
    CHECK(validate_local(board) == validate_local(board, {Engine::histogram}));
  }
}

TEST_CASE("cells that all hold values are read once per family") {
  Random random(3);
  const Puzzle puzzle = sudoku(random, 9, 16);
  std::vector<int> cells(puzzle.cells.begin(), puzzle.cells.end());
  for (const int blanks : {0, 1}) {
    cells[77] *= 1 - blanks;
    const Profile profile;
    CHECK(validate_local(Board(puzzle.rules, cells)).blanks() == blanks);
    CHECK(profile.launches("gridcheck::boxes") == 3);
    CHECK(profile.launches("gridcheck::cells") == blanks);
  }
}

TEST_CASE("all listed violations of one group are located in one pass") {
  constexpr int n = 100'000;
  std::vector<int> cells(n);
  for (int i = 0; i < n; ++i) cells[i] = i % (n / 2);
  const Profile profile;
  const Report report = validate_local(Board(Rules({n}, Values(0, n)).with(lines(0)), cells));
  CHECK(report.violations().back() == Violation{Kind::too_many, 0, 0, 99, 2, {99, n / 2 + 99}});
  CHECK(profile.launches("gridcheck::pack") <= n / 4096);
}

TEST_CASE("one fault anywhere in a grid wider than a strip is found as the oracle finds it") {
  Random random(1);
  const Puzzle puzzle = sudoku(random, 15, 18);
  for (const auto set : available_instruction_sets()) {
    const Forced forced({}, set);
    for (const int row : {0, 31, 32, 269}) {
      for (const int column : {0, 255, 256, 269}) {
        Numbers cells = puzzle.cells;
        Number& cell = cells[270 * row + column];
        cell = random.pick<Number>({cell % 270 + 1, cell % 270 + 1, cell + 65536, 271});
        const Stored stored = store(random, cells, puzzle.plain.extents);
        CAPTURE(name_of(set), row, column);
        CHECK(oracle::text(validate_local(Board(puzzle.rules, stored.cells))) ==
              oracle::text(oracle::check(puzzle.plain, cells)));
      }
    }
  }
}

TEST_CASE("more than 2^16 values are counted, also when the cells cannot hold them all") {
  const std::int64_t n = GENERATE(65'533, 65'534, 65'535, 66'049);
  constexpr std::int64_t width = 35;
  const Rules rules = Rules({n, width}, Values(1, n).with_blank(0)).with(columns());
  std::vector<std::uint16_t> cells(n * width);
  for (std::int64_t i = 0; i < n * width; ++i) {
    const std::int64_t value = 1 + (i / width + i % width) % n;
    cells[i] = value > 0xffff ? 0 : static_cast<std::uint16_t>(value);
  }
  const Board board(rules, cells);
  for (const auto set : available_instruction_sets()) {
    const Forced forced({}, set);
    const Profile profile;
    CHECK(validate_local(board).blanks() == std::max<std::int64_t>(0, n - 0xffff) * width);
    CHECK(probably_complete_local(board) == (n <= 0xffff));
    CHECK(profile.launches("gridcheck::boxes::table::strips") == 1);
    CHECK(profile.launches("gridcheck::histogram") == 0);

    const std::int64_t last = 65'000 * width - 1;
    const std::uint16_t kept = std::exchange(cells[last], cells[width - 1]);
    CHECK(validate_local(board).violations() ==
          std::vector<Violation>{{Kind::too_many, 0, width - 1, width, 2, {width - 1, last}}});
    cells[last] = kept;
  }
}
