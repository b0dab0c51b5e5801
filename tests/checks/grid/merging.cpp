// The routes by which the groups of several ranks are brought together.
#include "catch.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;
using detail::Route;

TEST_CASE("each route gives the oracle's reports, also with its messages cut short") {
  const Route route = GENERATE(Route::counts, Route::keys, Route::cells);
  const std::int64_t limit = GENERATE(400, 1 << 30);
  const Profile profile;
  Traffic traffic;
  for (int seed = 0; seed < (limit == 400 ? 20 : 80); ++seed) {
    CAPTURE(route, limit, seed);
    Random random(seed);
    detail::Tuning tuning;
    tuning.preferred_route = route;
    tuning.max_message_bytes = limit;
    tuning.messages_at_once = random.pick<int>({1, 32});
    const Forced forced(tuning, random.pick(detail::available_instruction_sets()));
    compare_board(random,
                  seed % 3 == 0 ? square(random, seed % 10 == 0 ? 70 : 16) : any_rules(random));
  }
  CHECK((profile.launches("gridcheck::count") > 0) == (route == Route::keys));
  int kernels = profile.launches("gridcheck::boxes::private_histogram");
  MPI_Allreduce(MPI_IN_PLACE, &kernels, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  CHECK((kernels > 0) == (route == Route::counts));
}

TEST_CASE("cells travel in one pass or in many, also if one rank holds most of them") {
  if (world_size() == 1) return;
  const bool is_tight = GENERATE(false, true);
  const bool is_skewed = GENERATE(false, true);
  Random random(1);
  const Puzzle puzzle = latin(random, 300);
  Numbers cells = puzzle.cells;
  for (int i = 0; i < 30; ++i) cells[random.below(cells.size())] = random.below(300);
  Part part = slice(puzzle.plain.extents, 0, world_rank(), world_size());
  if (is_skewed) part = {{world_rank(), 0}, {is_last() ? 300 - world_rank() : 1, 300}};
  const Stored stored = store(random, part.cut(cells, puzzle.plain.extents), part.extents);
  std::vector<std::uint8_t> mask(volume_of(part.extents));

  detail::Tuning tuning;
  tuning.block_bytes = 512;
  const Forced forced(tuning);
  Options options;
  options.memory_limit = is_tight ? 100'000 : 0;
  const Profile profile;
  Traffic traffic;
  const Report report = validate(Board(puzzle.rules, stored.cells, part.block()).marking(mask),
                                 MPI_COMM_WORLD, options);
  const oracle::Report expected = oracle::check(puzzle.plain, cells);
  CHECK(oracle::text(report) == oracle::text(expected));
  CHECK((Numbers(mask.begin(), mask.end()) ==
         part.cut({expected.marks.begin(), expected.marks.end()}, puzzle.plain.extents)));
  CHECK(profile.launches("gridcheck::histogram") == 0);
  CHECK(traffic.calls["Reduce"] == 0);
  if (!is_tight || world_size() == 2)
    CHECK((traffic.calls["Reduce_scatter_block"] > 1) == is_tight);
}

TEST_CASE("a list that lies within one rank is finished there") {
  constexpr std::int64_t n = 40'000;
  std::vector<std::int64_t> labels(n * world_size());
  for (std::size_t cell = 0; cell < labels.size(); ++cell)
    labels[cell] = static_cast<std::int64_t>(cell + 1) / 100;
  std::vector<int> cells(n);
  for (int i = 0; i < n; ++i) cells[i] = i % 100;
  const Rules rules = Rules({labels.size()}, Values(0, 99)).with(regions(labels));
  Validator validator(Board(rules, cells, {{n * world_rank()}, {n}}), MPI_COMM_WORLD);
  const Traffic traffic;
  CHECK(validator.validate().status() == Status::complete);
  CHECK(traffic.bytes <= 450 + 100 * world_size());
}

TEST_CASE("one group over all ranks is counted where its cells are") {
  constexpr std::int64_t n = 70'000;
  const bool is_sparse = GENERATE(false, true);
  std::vector<std::int64_t> cells(n);
  for (int i = 0; i < n; ++i) cells[i] = is_sparse ? (n * world_rank() + i) << 20 : i % 10;
  const Rules rules =
      is_sparse
          ? Rules({n * world_size()}, Values(0, 1L << 60)).with(lines(0))
          : Rules({n * world_size()}, Values(0, 9)).with(lines(0).exactly(n * world_size() / 10));
  const Board board(rules, cells, {{n * world_rank()}, {n}});
  const Profile profile;
  {
    const Traffic traffic;
    CHECK(validate(board, MPI_COMM_WORLD).status() == Status::complete);
    CHECK(traffic.bytes < 2000);
  }
  if (is_last()) cells.back() = 0;
  const Report report = validate(board, MPI_COMM_WORLD);
  CHECK(report.violation_count() == (is_sparse ? 1 : 2));
  CHECK(report.violations()[0].count == (is_sparse ? 2 : n * world_size() / 10 + 1));
  CHECK(profile.launches("gridcheck::histogram::count") == 0);
  CHECK(profile.launches(is_sparse ? "gridcheck::count" : "gridcheck::boxes::private_histogram") >
        0);
}
