#include <array>
#include <limits>
#include <type_traits>

#include <gridcheck/gridcheck.hpp>

#include "catch.hpp"

using namespace gridcheck;

static_assert(std::is_constructible_v<Board, Rules, const std::vector<short>&>);
static_assert(std::is_constructible_v<Board, Rules, std::array<std::uint64_t, 4>&>);
static_assert(std::is_constructible_v<Board, Rules, int (&)[4]>);
static_assert(!std::is_constructible_v<Board, Rules, std::vector<int>>);
static_assert(!std::is_constructible_v<Board, Rules, const std::vector<int>>);
static_assert(!std::is_constructible_v<Batch, Rules, std::array<int, 4>>);
static_assert(!std::is_constructible_v<Board, Rules, std::vector<double>&>);
static_assert(!std::is_constructible_v<Results, const std::vector<Status>&>);
static_assert(sizeof(Status) == 1);

TEST_CASE("rules describe themselves, and with() leaves the original alone") {
  const Rules rules = Rules::sudoku(2, 3);
  const Rules more = rules.with(diagonals()).with(groups({0, 2}, {0, 7}).named("cage"));
  CHECK(rules.extents() == Indices{6, 6});
  CHECK(rules.cell_count() == 36);
  CHECK(rules.values().last() == 6);
  CHECK(rules.values().blank() == 0);
  CHECK(rules.family_count() == 3);
  std::vector<std::string> names(more.family_count());
  for (int f = 0; f < more.family_count(); ++f) names[f] = more.family_name(f);
  CHECK(names == std::vector<std::string>{"row", "column", "box", "diagonal", "cage"});
  CHECK_THROWS_AS(rules.family_name(3), Error);
}

TEST_CASE("lists take integers of any type") {
  const std::size_t zero = 0;
  const std::uint8_t two = 2;
  const Rules rules =
      Rules({two, 2L}, Values(1, 4)).with(groups({zero, two}, {zero, 3}).sums({two}));
  const std::array<int, 4> cells{1, 2, 3, 4};
  CHECK(validate_local(Board(rules, cells)).violations().at(0).value == 5);
}

TEST_CASE("impossible grids and values are refused where they are made") {
  using Limits = std::numeric_limits<std::int64_t>;
  const Values values(1, 4);
  CHECK_THROWS_WITH(Values(2, 1), ContainsSubstring("no values from 2 to 1"));
  CHECK_THROWS_WITH(Values(Limits::min(), Limits::max()), ContainsSubstring("more than 2^62"));
  CHECK_THROWS_WITH(values.with_blank(4), ContainsSubstring("is one of the values"));
  CHECK_THROWS_WITH(Rules({}, values), ContainsSubstring("1 to 4 extents"));
  CHECK_THROWS_WITH(Rules({1, 1, 1, 1, 1}, values), ContainsSubstring("1 to 4 extents"));
  CHECK_THROWS_WITH(Rules(std::vector<int>(6, 1), values), ContainsSubstring("too many axes"));
  CHECK_THROWS_WITH(Rules({3, 0}, values), ContainsSubstring("below 1"));
  CHECK_THROWS_WITH(Rules::latin(std::int64_t{1} << 32), ContainsSubstring("more than 2^58 cells"));
  CHECK_THROWS_WITH(Rules::latin(0), ContainsSubstring("no Latin square"));
  CHECK_THROWS_WITH(Rules::sudoku(-3, -3), ContainsSubstring("no Sudoku"));
  CHECK_THROWS_WITH(Rules::sudoku(Limits::max(), 2), ContainsSubstring("no Sudoku"));
}

TEST_CASE("impossible families are refused where they are made") {
  const Rules grid({4, 6}, Values(1, 4));
  const auto refused = [&](const Family& family, const char* cause) {
    CHECK_THROWS_WITH(grid.with(family), ContainsSubstring(cause));
  };
  refused(boxes({2, 4}), "boxes of 2x4 do not divide a 4x6 grid");
  refused(boxes({2, 0}), "do not divide");
  refused(boxes({2}), "do not divide");
  refused(lines(2), "needs an axis from 0 to 1");
  refused(lines(-1), "needs an axis");
  refused(diagonals(), "need a square");
  refused(regions({0, 1}), "2 labels for 24 cells");
  refused(groups({0, 3}, {1, 5, 1}), "group 0 has cell 1 twice");
  refused(groups({0, 0, 1}, {24}), "group 1 has cell 24");
  refused(groups({0, 1}, {-1}), "has cell -1");
  refused(groups({0, 2, 1}, {0}), "offsets");
  refused(groups({0, 1}, {0, 1}), "offsets");
  refused(groups({}, {}), "offsets");
  refused(rows().sums({1, 2}), "2 sums are given for 4 groups");

  CHECK_THROWS_AS(rows().between(2, 1), Error);
  CHECK_THROWS_AS(rows().at_most(-1), Error);
  CHECK_THROWS_AS(regions(std::vector<std::uint64_t>{~0ULL}), Error);
  CHECK_THROWS_WITH(Rules({4}, Values(1, 4)).with(rows()), ContainsSubstring("two extents"));
  const Rules wide({4, 4}, Values(1, std::int64_t{1} << 62));
  CHECK_THROWS_WITH(wide.with(rows().sums({1, 1, 1, 1})), ContainsSubstring("overflow"));
  CHECK_THROWS_WITH(wide.with(rows().exactly(1)), ContainsSubstring("2^62 violations"));
}

TEST_CASE("rules tell each family's bounds and sums") {
  const Rules rules = Rules::latin(2).with(rows().between(1, 2).sums({3, 4}));
  CHECK(rules.family_bounds(0) == std::pair<std::int64_t, std::int64_t>(0, 1));
  CHECK(rules.family_bounds(2) == std::pair<std::int64_t, std::int64_t>(1, 2));
  CHECK(rules.family_sums(0).empty());
  CHECK(rules.family_sums(2) == std::vector<std::int64_t>{3, 4});
  CHECK_THROWS_WITH(rules.family_bounds(3), ContainsSubstring("no family 3"));
  CHECK_THROWS_WITH(rules.family_sums(-1), ContainsSubstring("no family -1"));
}
