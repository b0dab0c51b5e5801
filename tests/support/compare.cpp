#include "support/compare.hpp"

#include <limits>
#include <string>

#include "catch.hpp"
#include "support/level.hpp"
#include "support/traffic.hpp"

namespace support {

using gridcheck::Engine;
using gridcheck::Options;
using gridcheck::Status;

namespace {

std::uint64_t some_memory_limit(Random& random, const gridcheck::Rules& rules) {
  if (!random.one_in(3)) return 0;
  return least_memory(rules) +
         random.pick<std::uint64_t>({0, 1000, 20'000, 60'000, 300'000, 900'000});
}

}  // namespace

void refused(const std::string& cause, const std::function<void()>& call) {
  std::string message = "nothing was thrown";
  try {
    call();
  } catch (const gridcheck::Error& error) {
    message = error.what();
  }
  CHECK_THAT(message, ContainsSubstring(cause));
  message.resize(600);
  std::string first = message;
  MPI_Bcast(first.data(), static_cast<int>(first.size()), MPI_CHAR, 0, MPI_COMM_WORLD);
  CHECK(message == first);
  const std::vector<int> cells{1, 0, 0, 0};
  CHECK(validate(gridcheck::Board(gridcheck::Rules::latin(2), cells), MPI_COMM_WORLD).blanks() ==
        3);
}

Placement some_placement(Random& random) {
  const bool direct = random.one_in(2) && mpi_can_take_device();
  return {random.one_in(2), false, direct};
}

Options some_options(Random& random, bool all) {
  constexpr auto no_limit = std::numeric_limits<std::uint64_t>::max();
  Options options;
  options.gpu_aware_mpi = Placed::current.gpu_aware_mpi;
  if (random.one_in(3)) {
    options.max_violations = random.pick<std::uint64_t>({0, 1, 7, all ? no_limit : 700});
    options.max_cells = random.pick<std::uint64_t>({0, 1, 2, no_limit});
  }
  return options;
}

std::uint64_t least_memory(const gridcheck::Rules& rules) {
  const Stored none = place(std::vector<int>());
  Options options;
  options.memory_limit = 1;
  try {
    validate_local(gridcheck::Batch(rules, none.cells), {}, options);
  } catch (const gridcheck::Error& error) {
    const std::string text = error.what();
    const std::string before = "at least ";
    return std::stoull(text.substr(text.find(before) + before.size()));
  }
  return 0;
}

void compare_board(Random& random, const Puzzle& puzzle) {
  const Numbers cells = spoil(random, puzzle.plain, puzzle.cells);
  const Numbers givens = random.one_in(3) ? givens_for(random, puzzle.plain, cells) : Numbers();
  Options options = some_options(random, puzzle.plain.last - puzzle.plain.first < 1000);
  options.memory_limit = some_memory_limit(random, puzzle.rules);
  if (Random(random.bits() + world_rank()).one_in(4)) options.memory_limit = 0;
  const auto form = static_cast<Level::Form>(random.below(4));
  const bool marks = random.one_in(2);
  const std::uint64_t seed = random.bits();

  std::optional<oracle::Report> expected;
  for (const Engine engine : {Engine::automatic, Engine::histogram}) {
    CAPTURE(engine, form, marks, options.memory_limit);
    Random same(seed);
    const Level level(same, puzzle, form, cells, givens, marks);
    if (!expected)
      expected = oracle::check(puzzle.plain, level.cells, level.givens, options.max_violations,
                               options.max_cells);
    options.engine = engine;
    REQUIRE(oracle::text(gridcheck::detail::validate(Placed::space(), level.board(), MPI_COMM_WORLD,
                                                     options)) == oracle::text(*expected));
    level.require_marks(expected->marks);
    if (form == Level::Form::whole && engine == Engine::automatic)
      REQUIRE(oracle::text(validate_local(level.board(), options)) == oracle::text(*expected));
  }
}

void compare_batch(Random& random, const Puzzle& puzzle, std::int64_t count) {
  const bool has_givens = random.one_in(3);
  // Without a large stray, the cells fit the bytes that the screen reads in place.
  const bool small_strays = random.one_in(2);
  Numbers cells;
  Numbers givens;
  std::vector<Status> statuses;
  std::vector<std::int64_t> violations;
  std::vector<std::int64_t> blanks;
  std::int64_t tally[3] = {};
  for (std::int64_t i = 0; i < count; ++i) {
    Numbers board = spoil(random, puzzle.plain, puzzle.cells);
    Numbers given = has_givens ? givens_for(random, puzzle.plain, board) : Numbers();
    for (Numbers* numbers : {&board, &given}) {
      for (Number& number : *numbers) number = small_strays ? number & 0xff : number;
    }
    given = without_stray_givens(puzzle.plain, given);
    const oracle::Report report = oracle::check(puzzle.plain, board, given, 0);
    statuses.push_back(report.status());
    violations.push_back(report.violation_count);
    blanks.push_back(report.blanks);
    ++tally[static_cast<int>(report.status())];
    cells.insert(cells.end(), board.begin(), board.end());
    givens.insert(givens.end(), given.begin(), given.end());
  }

  Extents extents = random.one_in(2) ? puzzle.plain.extents : Extents{puzzle.plain.cell_count()};
  extents.insert(extents.begin(), count);
  const Stored stored = store(random, cells, extents);
  const Stored stored_givens = has_givens ? store(random, givens, extents) : stored;
  gridcheck::Batch batch(puzzle.rules, stored.cells);
  if (has_givens) batch = batch.with_givens(stored_givens.cells);
  REQUIRE(batch.size() == statuses.size());

  Options options;
  options.memory_limit = some_memory_limit(random, puzzle.rules);
  for (const Engine engine : {Engine::automatic, Engine::histogram}) {
    options.engine = engine;
    std::vector<Status> got(count, Status{9});
    std::vector<std::int64_t> got_violations(count, -1);
    std::vector<std::int64_t> got_blanks(count, -1);
    const bool wants_statuses = !random.one_in(8);
    const bool wants_violations = random.one_in(3);
    const bool wants_blanks = random.one_in(3);
    CAPTURE(engine, count, has_givens, wants_violations, options.memory_limit);
    DeviceArray<Status> on_device(got);
    const bool uses_device = Placed::current.on_device && random.one_in(2);
    gridcheck::Results results;
    if (wants_statuses)
      results = uses_device ? gridcheck::Results(on_device) : gridcheck::Results(got);
    if (wants_violations) results = results.with_violation_counts(got_violations);
    if (wants_blanks) results = results.with_blank_counts(got_blanks);

    const gridcheck::Tally total =
        gridcheck::detail::validate(Placed::space(), batch, results, std::nullopt, options);
    if (uses_device) got = on_device.to_host();
    if (wants_statuses) REQUIRE(got == statuses);
    if (wants_violations) REQUIRE(got_violations == violations);
    if (wants_blanks) REQUIRE(got_blanks == blanks);
    REQUIRE(total.invalid == tally[0]);
    REQUIRE(total.partial == tally[1]);
    REQUIRE(total.complete == tally[2]);
  }
}

}  // namespace support
