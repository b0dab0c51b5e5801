#include "catch.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"

using namespace gridcheck;
using namespace support;

TEST_CASE("a small board that is valid needs no setup, and any other gets the oracle's report") {
  int without_setup = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Puzzle puzzle = seed % 3 == 0 ? square(random, 25) : any_rules(random);
    const Numbers cells = spoil(random, puzzle.plain, puzzle.cells);
    const Numbers givens = random.one_in(3) ? givens_for(random, puzzle.plain, cells) : Numbers();
    const Stored stored = store(random, cells, puzzle.plain.extents);
    const Stored stored_givens =
        givens.empty() ? stored : store(random, givens, puzzle.plain.extents);
    const Board board(puzzle.rules, stored.cells);
    const Profile profile;
    const Report report =
        validate_local(givens.empty() ? board : board.with_givens(stored_givens.cells));
    REQUIRE(oracle::text(report) == oracle::text(oracle::check(puzzle.plain, cells, givens)));
    without_setup += profile.regions.empty() ? 1 : 0;
    if (seed % 3 == 0) CHECK(profile.regions.empty() == report.valid());
  }
  CHECK(without_setup > 400);
}
