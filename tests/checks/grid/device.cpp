// The screens for devices. Without one, the same kernels run on the host, in teams of all threads.

#include <unistd.h>

#include "catch.hpp"
#include "exec/arena.hpp"
#include "support/compare.hpp"
#include "support/failing_device.hpp"
#include "support/profile.hpp"
#include "support/strict_device.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;
using detail::Route;

namespace {

/// Room for a strip and one sum, but for no group's bits.
constexpr int least_team_scratch = 112;

void compare_device_boards(Route route, bool direct) {
  for (int seed = 0; seed < seeds(80); ++seed) {
    CAPTURE(route, direct, seed);
    Random random(seed + (direct ? 1000 : 0));
    detail::Tuning tuning;
    tuning.preferred_route = route;
    if (random.one_in(4)) tuning.team_scratch_bytes = random.pick<int>({least_team_scratch, 200});
    const Forced forced(tuning);
    const Placed placed({true, random.one_in(2), direct});
    compare_board(random,
                  seed % 2 == 0 ? square(random, seed % 10 == 0 ? 140 : 16) : any_rules(random));
  }
}

}  // namespace

TEST_CASE("the emulated device hides its memory from the host, and from MPI until a fence") {
  if (!has_strict_device()) return;
  const detail::Space space(device_space(), true);
  detail::Budget budget{&space};
  detail::Arena arena(budget, 64);
  auto* const data = arena.take_zeros<char>(1);
  CHECK(needs_fence(data));
  CHECK_FALSE(needs_fence(arena.host(data)));
  space.fence();
  CHECK_FALSE(needs_fence(data));

  // The system reports what would crash this process.
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  CHECK(write(ends[1], data, 1) == -1);
  CHECK(write(ends[1], arena.download(data, 1), 1) == 1);
  for (const int end : ends) close(end);
}

TEST_CASE("reports on device cells are the oracle's, by each route") {
  compare_device_boards(GENERATE(Route::counts, Route::keys, Route::cells), false);
}

TEST_CASE("they are also when MPI takes device memory", "[.gpu_aware]") {
  if (!mpi_can_take_device()) {
    WARN("SKIPPED: this MPI takes no device memory");
    return;
  }
  compare_device_boards(GENERATE(Route::counts, Route::keys, Route::cells), true);
}

TEST_CASE("batches on the device agree with the oracle") {
  if (world_size() > 1) return;
  const Placed placed({true, false, {}});
  Random random(1);
  for (const int count : {0, 1, 15, 16, 17, 255, 256, 257, 600}) {
    for (int trial = 0; trial < 4; ++trial) compare_batch(random, sudoku(random, 3, 3), count);
  }
  for (int n = 1; n <= 33; ++n) compare_batch(random, latin(random, n), 40);
  for (int seed = 0; seed < seeds(200); ++seed) {
    const Puzzle puzzle = any_rules(random);
    compare_batch(random, puzzle, random.between(1, 40));
  }
}

TEST_CASE("one team kernel judges every byte in every cell of 9x9 boards, aligned or not") {
  Random random(2);
  const Puzzle puzzle = sudoku(random, 3, 3);
  const int shift = GENERATE(0, 5);
  std::vector<std::uint8_t> cells(shift);
  std::vector<Status> expected;
  for (int i = 0; i < 81 * 256; ++i) {
    cells.insert(cells.end(), puzzle.cells.begin(), puzzle.cells.end());
    std::uint8_t& cell = cells[shift + 81 * i + i / 256];
    const auto byte = static_cast<std::uint8_t>(i);
    expected.push_back(byte == cell ? Status::complete
                                    : (byte == 0 ? Status::partial : Status::invalid));
    cell = byte;
  }
  const Placed placed({true, false, {}});
  const Stored stored = place(cells, shift, {81L * 81 * 256}, {1});
  DeviceArray<Status> statuses(std::vector<Status>(expected.size()));
  const Profile profile;
  CHECK(validate_local(Batch(puzzle.rules, stored.cells), statuses).complete == 81);
  CHECK(profile.launches("gridcheck") == 1);
  CHECK(profile.launches("gridcheck::screen::team::boards") == 1);
  CHECK(profile.launches("gridcheck::screen::team::boards::plain") == (shift == 0 ? 1 : 0));
  CHECK(profile.peak_bytes < 20'000);
  const int before = profile.allocations;
  validate_local(Batch(puzzle.rules, stored.cells), statuses);
  CHECK(profile.allocations == before);
  CHECK((statuses.to_host() == expected));
}

TEST_CASE("Sudokus of bytes are judged in registers, end to end or interleaved") {
  const int box = GENERATE(3, 4);
  const bool is_interleaved = GENERATE(false, true);
  Random random(box);
  const Puzzle puzzle = sudoku(random, box, box);
  const auto size = static_cast<std::int64_t>(puzzle.cells.size());
  const std::int64_t boards = 8 * size + 5;
  const Extents strides = is_interleaved ? Extents{1, boards} : Extents{size, 1};
  std::vector<std::uint8_t> cells(boards * size);
  std::vector<Status> expected;
  for (std::int64_t board = 0; board < boards; ++board) {
    Numbers own = puzzle.cells;
    Number& cell = own[board % size];
    const Number before = std::exchange(
        cell, random.pick<Number>({0, cell, cell + 32, random.below(18), random.below(256)}));
    expected.push_back(cell == before ? Status::complete
                       : cell == 0    ? Status::partial
                                      : Status::invalid);
    for (std::int64_t i = 0; i < size; ++i)
      cells[board * strides[0] + i * strides[1]] = static_cast<std::uint8_t>(own[i]);
  }
  const Placed placed({true, false, {}});
  const Stored stored = place(cells, 0, {boards, size}, strides);
  DeviceArray<Status> statuses(std::vector<Status>(expected.size()));
  const Profile profile;
  CHECK(validate_local(Batch(puzzle.rules, stored.cells), statuses).invalid ==
        std::count(expected.begin(), expected.end(), Status::invalid));
  CHECK(profile.launches(std::string("gridcheck::screen::team::boards::") +
                         (is_interleaved ? "interleaved" : "plain")) == 1);
  CHECK((statuses.to_host() == expected));
}

TEST_CASE("bytes meet their neighbours a word at a time, at any alignment and with any fault") {
  for (int seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Extents grid{6, random.between(32, 56)};
    const std::int64_t first = random.pick<int>({0, 1, 123});
    const std::int64_t reach = random.pick<int>({1, 2, 7, 8, 9, -1});
    const Rules rules =
        Rules(grid, Values(first, first + 4).with_blank(200)).with(neighbors({{0, reach}, {1, 0}}));
    std::vector<std::uint8_t> cells(6 * 64 + 8);
    const std::int64_t origin = random.below(8);
    for (int i = 0; i < 6 * 64; ++i) cells[origin + i] = first + (i / 64 + i % 64) % 5;
    for (auto faults = random.below(4); faults > 0; --faults)
      cells[origin + 64 * random.below(6) + random.below(grid[1])] =
          random.pick<std::int64_t>({first + random.below(7), 200, first + 128});
    const Report expected =
        validate_local(Board(rules, Cells(&cells[origin], grid, {64, 1})), {Engine::histogram});
    const Placed placed({true, false, {}});
    const Stored stored = place(cells, origin, grid, {64, 1});
    const Profile profile;
    CHECK(validate_local(Board(rules, stored.cells)) == expected);
    CHECK(profile.launches("gridcheck::screen::team::neighbors") == 1);
  }
}

TEST_CASE("team kernels clear a valid grid, with their bits in team scratch or beyond it") {
  const bool far = GENERATE(false, true);
  detail::Tuning tuning;
  if (far) tuning.team_scratch_bytes = least_team_scratch;
  const Forced forced(tuning);
  const Placed placed({true, false, {}});
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const Puzzle puzzle = sudoku(random, 7, 10 + seed);
    Numbers cells = puzzle.cells;
    const Part part = slice(puzzle.plain.extents, seed % 2, world_rank(), world_size());
    const auto board_of = [&](const Stored& stored) {
      return Board(puzzle.rules, stored.cells, part.block());
    };
    const Stored full = store(random, part.cut(cells, puzzle.plain.extents), part.extents);
    std::swap(cells[0], cells[1]);
    const Stored swapped = store(random, part.cut(cells, puzzle.plain.extents), part.extents);

    const Profile profile;
    CHECK(validate(board_of(full).with_givens(full.cells), MPI_COMM_WORLD).status() ==
          Status::complete);
    CHECK(probably_complete(board_of(full), MPI_COMM_WORLD));
    CHECK_FALSE(probably_complete(board_of(swapped), MPI_COMM_WORLD));
    CHECK(profile.launches("gridcheck::screen::team::groups") >= 3);
    CHECK((profile.launches("gridcheck::screen::team::groups::far") > 0) == far);
    CHECK(profile.launches("gridcheck::histogram::cells") == 1);
    CHECK(profile.launches("gridcheck::fingerprint::team") == 6);
    CHECK(profile.launches("gridcheck::boxes") + profile.launches("gridcheck::histogram::count") ==
          0);
  }
}

namespace {

/// Rows, columns and boxes with a few faults, at any alignment. Returns the packed screens'
/// launches.
template <class T>
int compare_narrow_cells(Random& random, std::int64_t first) {
  const int high = random.pick<int>({2, 3, 4, 8});
  const int wide = random.pick<int>({6, 8, 9, 12});
  const int side = high * wide;
  if (side <= 16) return 0;
  const auto blank = random.pick<std::int64_t>({first - 1, first + side, first + side + 1});
  const Rules rules = Rules({side, side}, Values(first, first + side - 1).with_blank(blank))
                          .with(lines(0))
                          .with(lines(1))
                          .with(boxes({high, wide}));
  const std::int64_t origin = random.pick<int>({0, 0, 0, 8, 1, 2});
  const std::int64_t pitch = side + random.pick<int>({0, 0, 0, 8, 2});
  const Extents strides = random.one_in(4) ? Extents{1, pitch} : Extents{pitch, 1};
  std::vector<T> cells(origin + side * pitch);
  const auto cell = [&](std::int64_t row, std::int64_t column) -> T& {
    return cells[origin + row * strides[0] + column * strides[1]];
  };
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    cell(row, i % side) = static_cast<T>(first + (row % high * wide + row / high + i) % side);
  }
  // Beside the lowest value, or the highest, a borrow or a carry would hide a cell.
  for (auto faults = random.pick<int>({0, 1, 1, 2, 200}); faults > 0; --faults) {
    cell(random.below(side), random.below(side)) = static_cast<T>(random.pick<std::int64_t>(
        {blank, first, first + side - 1, first + random.below(side), first - 1, first + side, 0, -1,
         first + (std::int64_t{1} << (8 * sizeof(T) - 1))}));
  }
  const Report expected = validate_local(Board(rules, Cells(&cells[origin], {side, side}, strides)),
                                         {Engine::histogram});
  const Placed placed({true, false, {}});
  const Stored stored = place(cells, origin, {side, side}, strides);
  const Profile profile;
  CHECK(validate_local(Board(rules, stored.cells)) == expected);
  CHECK(profile.launches("gridcheck::screen::team::groups") == 3);
  if (expected.status() == Status::complete) CHECK(profile.launches("gridcheck::histogram") == 0);
  return profile.launches("gridcheck::screen::team::groups::packed");
}

}  // namespace

TEST_CASE("narrow cells of large groups are screened a word at a time, with any fault") {
  if (world_size() > 1) return;
  int packed[4] = {};
  for (int seed = 0; seed < 10 + seeds(40); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    packed[0] += compare_narrow_cells<std::uint8_t>(random, random.pick<int>({0, 1, 160}));
    packed[1] += compare_narrow_cells<std::int8_t>(random, random.pick<int>({1, -128, -96, -9}));
    packed[2] += compare_narrow_cells<std::uint16_t>(random, random.pick<int>({0, 1, 65440}));
    packed[3] += compare_narrow_cells<std::int16_t>(random, random.pick<int>({1, -32768, -9}));
  }
  for (const int launches : packed) CHECK(launches > 0);
}

TEST_CASE("a repeat in a large group costs no further pass over the cells") {
  const Placed placed({true, false, {}});
  Random random(6);
  Puzzle puzzle = sudoku(random, 6, 6);
  puzzle.cells[0] = puzzle.cells[1];
  const Stored stored = store(random, puzzle.cells, {36, 36});
  const Profile profile;
  CHECK_FALSE(validate_local(Board(puzzle.rules, stored.cells)).valid());
  CHECK(profile.launches("gridcheck::histogram::cells") == 0);
}

TEST_CASE("the stacks of a batch fit the scratch that a team is granted") {
  if (world_size() > 1) return;
  detail::Tuning tuning;
  tuning.team_scratch_bytes = GENERATE(1100, 16 * 81 + 2, 16 * 81 + 3, 16'000, 40'000);
  const Forced forced(tuning);
  const Placed placed({true, false, {}});
  Random random(3);
  for (const int box : {3, 4, 5}) compare_batch(random, sudoku(random, box, box), 70);
  compare_batch(random, latin(random, 32), 35);

  const Puzzle puzzle = sudoku(random, 3, 3);
  std::vector<std::uint8_t> cells;
  for (int i = 0; i < 300; ++i) cells.insert(cells.end(), puzzle.cells.begin(), puzzle.cells.end());
  cells.back() = cells[cells.size() - 2];
  const Tally tally = validate_local(Batch(puzzle.rules, place(cells).cells));
  CHECK(tally.complete == 299);
  CHECK(tally.invalid == 1);
}

TEST_CASE("a kernel that gets no team is an Error on all ranks, and no verdict") {
  detail::Tuning tuning;
  if (is_last()) tuning.team_scratch_bytes = 64;
  const Forced forced(tuning);
  const Placed placed({true, false, {}});
  Random random(4);
  const Puzzle puzzle = sudoku(random, 5, 5);
  const Stored cells = store(random, puzzle.cells, {625});
  const Part part = slice({25, 25}, 0, world_rank(), world_size());
  const Stored mine = store(random, part.cut(puzzle.cells, {25, 25}), part.extents);
  const Board board(puzzle.rules, mine.cells, part.block());
  refused("gets no team", [&] { validate(Batch(puzzle.rules, cells.cells), {}, MPI_COMM_WORLD); });
  refused("gets no team", [&] { validate(board, MPI_COMM_WORLD); });
  refused("gets no team", [&] { probably_complete(board, MPI_COMM_WORLD); });
  CHECK(validate(board, MPI_COMM_WORLD, {Engine::histogram}).valid());
  CHECK(probably_complete(board, MPI_COMM_WORLD, {Engine::histogram}));
}

TEST_CASE("a device that fails in a screen is an Error on all ranks, and no verdict") {
  if (!has_strict_device()) return;
  const Placed placed({true, false, {}});
  Random random(5);
  Puzzle puzzle = sudoku(random, 5, 5);
  puzzle.cells[0] = puzzle.cells[1];
  const Stored all = store(random, puzzle.cells, {625});
  const Batch batch(puzzle.rules, all.cells);
  CHECK(reports_each_device_failure([&] { return validate(batch, {}, MPI_COMM_WORLD).invalid; }) >
        0);

  const Part part = slice({25, 25}, 0, world_rank(), world_size());
  const Numbers mine = part.cut(puzzle.cells, {25, 25});
  const std::vector<int> on_host(mine.begin(), mine.end());
  const Stored on_device = place(on_host);
  const Rules stencil = Rules({25, 25}, Values(1, 25)).with(neighbors({{0, 1}, {1, 0}}));
  for (const Board& board : {Board(puzzle.rules, on_device.cells, part.block()),
                             Board(stencil, on_device.cells, part.block())}) {
    const auto make = [&] {
      return detail::validate(device_space(), board, MPI_COMM_WORLD, {}).violation_count();
    };
    CHECK(make() > 0);
    CHECK(reports_each_device_failure(make) > 0);
    Validator validator(board, MPI_COMM_WORLD);
    reports_each_device_failure([&] { return validator.validate().violation_count(); }, true);
  }
}

TEST_CASE("with CUDA, an array that is not where the caller says is refused") {
  if (build_info().execution_space != "Cuda") return;
  const std::vector<int> host{1, 2, 2, 1};
  const DeviceArray<int> device(host);
  const Rules rules = Rules::latin(2);
  const Cells unmarked(device.data, 4);
  const Cells marked = Cells(host).on_device();
  refused("cells are in device memory", [&] { validate_local(Board(rules, unmarked)); });
  refused("givens are in device memory",
          [&] { validate_local(Board(rules, host).with_givens(unmarked)); });
  refused("are in device memory",
          [&] { validate(Ids(is_last() ? unmarked : Cells(host)), MPI_COMM_WORLD); });
  try {  // Some GPUs can read all of the host's memory.
    const Report report = validate_local(Ids(marked));
    CHECK(report.violation_count() == 2);
  } catch (const Error& error) {
    CHECK_THAT(error.what(), ContainsSubstring("are in host memory"));
  }
}

TEST_CASE("arrays in different kinds of memory are refused") {
  const std::vector<int> host{1, 2, 2, 1};
  const DeviceArray<int> device(host);
  const Rules rules = Rules::latin(2);
  refused("both be on the host",
          [&] { validate(Board(rules, device).with_givens(host), MPI_COMM_WORLD); });
  Validator validator(Board(rules, device), MPI_COMM_WORLD);
  refused("kind of memory", [&] { validator.validate(host); });
  if (world_size() == 1) return;
  const Cells mixed = is_last() ? Cells(host) : Cells(device);
  refused("on the device", [&] { validate(Board(rules, mixed), MPI_COMM_WORLD); });
  refused("on the device", [&] { validate(Ids(mixed), MPI_COMM_WORLD); });
}
