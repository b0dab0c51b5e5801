#include <numeric>
#include <sstream>

#include <gridcheck/gridcheck.hpp>

#include "catch.hpp"

using namespace gridcheck;

TEST_CASE("a report on a board names each kind of violation, from 0") {
  const Rules rules = Rules({2, 3}, Values(1, 3).with_blank(0))
                          .with(rows().exactly(1))
                          .with(groups({0, 2}, {0, 4}).any_number().sums({5}).named("cage"));
  const int cells[] = {1, 1, 2, 0, 3, 7};
  const int givens[] = {0, 0, 3, 0, 0, 0};
  const Report report = validate_local(Board(rules, cells).with_givens(givens));
  CHECK(to_string(report) ==
        "invalid: 5 violations, 1 blank in 2x3 cells, checked by row and cage\n"
        "  7 is outside 1 to 3: row 1 column 2\n"
        "  the given 3 is changed: row 0 column 2\n"
        "  1 occurs twice in row 0: columns 0 and 1\n"
        "  3 is missing in row 0\n"
        "  cage 0 adds up to 4, not 5: row 0 column 0 and row 1 column 1");
  std::ostringstream out;
  out << report;
  CHECK(out.str() == to_string(report));
  for (const Kind kind :
       {Kind::out_of_range, Kind::changed_given, Kind::too_many, Kind::too_few, Kind::wrong_sum})
    CHECK(report.violation_count(kind) == 1);
  CHECK(report.violation_count(Kind::mismatch) == 0);
  CHECK_THROWS_WITH(report.require_valid("after step 3"), "after step 3: " + to_string(report));
  CHECK_THROWS_AS(report.require_valid(), Error);
}

TEST_CASE("the text says what it leaves out") {
  const std::vector<int> cells(8, 1);
  const Board board(Rules({2, 2, 2}, Values(1, 2)).with(boxes({1, 2, 2}).at_most(2)), cells);
  Options options;
  options.max_violations = options.max_cells = 1;
  CHECK(to_string(validate_local(board, options)) ==
        "invalid: 2 violations in 2x2x2 cells, checked by box\n"
        "  1 occurs 4 times in box 0, but may occur at most twice: cell (0, 0, 0) and 3 more\n"
        "  and 1 more");
  options.max_violations = 0;
  CHECK(to_string(validate_local(board, options)) ==
        "invalid: 2 violations in 2x2x2 cells, checked by box");
  CHECK(to_string(Report()) == "nothing has been checked");
  CHECK_NOTHROW(Report().require_valid("at the start"));
}

TEST_CASE("the first line and the statistics say what was checked") {
  using Statistics = std::map<std::string, std::int64_t>;
  const auto says = [](const auto& subject, const std::string& text, const Statistics& statistics) {
    const Report report = validate_local(subject);
    CHECK(to_string(report) == text);
    CHECK(report.statistics() == statistics);
  };
  std::vector<int> ids(4012, -1);
  std::iota(ids.begin() + 12, ids.end(), 0);
  const std::vector<int> none;
  says(Ids(ids).ignoring(-1), "valid: 4,000 IDs, each at most once (12 ignored)",
       {{"ids", 4000}, {"ignored", 12}});
  says(Ids(none).between(2, 3), "valid: 0 IDs, each 2 to 3 times", {{"ids", 0}, {"ignored", 0}});
  says(Ids(none).within(Ids(ids).ignoring(-1)),
       "valid: 0 IDs, each among 4,000 others (12 ignored)",
       {{"ids", 0}, {"ignored", 0}, {"other_ids", 4000}, {"other_ignored", 12}});
  says(Ids(ids).agreeing_on(ids, 0.5), "valid: 4,012 IDs, whose copies must agree within 0.5",
       {{"ids", 4012}, {"ignored", 0}});

  const int offsets[] = {0, 1, 2, 2};
  const int neighbors[] = {1, 0};
  const int colors[] = {1, 2, -1};
  const Graph graph(offsets, neighbors);
  says(graph, "valid: 3 vertices with 2 entries, each stored once each way and no loop",
       {{"vertices", 3}, {"entries", 2}});
  says(Coloring(graph, colors).uncolored(-1),
       "partial: 1 uncoloured in 3 vertices with 2 entries, coloured at distance 1",
       {{"vertices", 3}, {"entries", 2}});
  says(Coloring(graph, {colors, 2}).partial_distance_2(),
       "valid: 2 columns with 2 entries, coloured apart in each of 3 rows",
       {{"columns", 2}, {"entries", 2}, {"rows", 3}});

  const int cells[] = {1, 2, 2, 1};
  const Board board(Rules::latin(2), cells);
  says(board, "complete: 2x2 cells, checked by row and column", {{"cells", 4}, {"families", 2}});
  CHECK(validate_local(board).statistic("cells") == 4);
  CHECK_THROWS_WITH(validate_local(board).statistic("ids"),
                    EndsWith("no statistic 'ids', but cells and families"));
}

TEST_CASE("a mismatch shows the values that differ") {
  const int ids[] = {4, 7, 4, 4};
  const double xy[] = {0, 1, 9, 9, 0, 1, 0, 1.000001};
  Options options;
  options.max_cells = 1;
  CHECK_THAT(to_string(validate_local(Ids(ids).agreeing_on({xy, {4, 2}, {2, 1}}), options)),
             EndsWith("the 3 copies of ID 4 differ in component 1, from 1 to 1.000001: rank 0 slot "
                      "0 and 2 more"));
  const std::uint64_t owners[] = {3, 0, UINT64_MAX, 3};
  CHECK_THAT(to_string(validate_local(Ids(ids).agreeing_on(owners))),
             ContainsSubstring("differ, from 3 to 18446744073709551615:"));
}

TEST_CASE("numbers above 2^63 - 1 print as they are") {
  constexpr std::uint64_t top = UINT64_MAX;
  const std::uint64_t ids[] = {top, top, 5};
  CHECK(to_string(validate_local(Ids(ids).exactly(top - 1, top))) ==
        "invalid: 3 violations in 3 IDs, each of 18446744073709551614 to 18446744073709551615 "
        "exactly once\n"
        "  ID 5 is out of range: rank 0 slot 2\n"
        "  ID 18446744073709551615 occurs twice: rank 0 slot 0 and rank 0 slot 1\n"
        "  ID 18446744073709551614 is missing");
  CHECK_THAT(to_string(validate_local(Board(Rules({3}, Values(-5, 5)).with(lines(0)), ids))),
             ContainsSubstring("18446744073709551615 is outside -5 to 5: cell 1"));

  const int offsets[] = {0, 1, 1};
  const std::uint64_t names[] = {top, 5};
  const Coloring coloring(Graph(offsets, {ids + 2, 1}).with_ids(names), {ids, 2});
  CHECK_THAT(
      to_string(validate_local(coloring.at_distance(2))),
      EndsWith("colour 18446744073709551615 occurs twice around vertex 18446744073709551615: "
               "vertex 5 and vertex 18446744073709551615"));
}
