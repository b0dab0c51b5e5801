#include "catch.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

detail::Tuning streaming_from(std::int64_t bytes) {
  detail::Tuning tuning;
  tuning.streams = true;
  tuning.least_streamed_bytes = bytes;
  return tuning;
}

}  // namespace

TEST_CASE("reports on host cells that stream through the device are the oracle's") {
  const Forced forced(streaming_from(0));
  const Placed placed({false, true, {}});
  const Profile profile;
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Puzzle puzzle =
        seed % 2 == 0 ? square(random, seed % 10 == 0 ? 140 : 16) : any_rules(random);
    compare_board(random, puzzle);
  }
  Random random(1);
  compare_batch(random, sudoku(random, 6, 6), 30);
  CHECK(profile.launches("gridcheck::screen::team::groups") > 100);
}

TEST_CASE("a grid larger than the memory limit goes in tiles, and a small one stays on the host") {
  Random random(1);
  const Puzzle puzzle = sudoku(random, 20, 20);
  std::vector<std::uint16_t> cells(puzzle.cells.begin(), puzzle.cells.end());
  const Board board(puzzle.rules, cells);
  const bool large = GENERATE(true, false);
  const Forced forced(streaming_from(large ? 320'000 : 320'001));
  Options options;
  options.memory_limit = 300'000;

  const Profile profile;
  CHECK(detail::validate(device_space(), board, std::nullopt, options).status() ==
        Status::complete);
  CHECK(profile.peak_bytes <= 300'000);
  CHECK(profile.allocations ==
        (large ? 5 : 1));  // The host's scratch, and two streams with host mirrors.
  CHECK(profile.launches("gridcheck::screen::team::groups") >= (large ? 20 : 0));
  CHECK((profile.launches("gridcheck::screen::team") == 0) == !large);
  CHECK((profile.launches("gridcheck::boxes") == 0) == large);
  CHECK(profile.launches("gridcheck::histogram") == 0);

  cells.back() = cells.back() % 400 + 1;
  CHECK(detail::validate(device_space(), board, std::nullopt, options).violation_count() == 3);
}
