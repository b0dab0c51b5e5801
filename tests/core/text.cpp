#include <sstream>

#include <gridcheck/gridcheck.hpp>

#include "catch.hpp"

using namespace gridcheck;

namespace program {

// What a program may have written before reports could print.
std::string to_string(const Report& /*report*/) { return "mine"; }
std::ostream& operator<<(std::ostream& out, const Report& /*report*/) { return out << "mine"; }

std::string print(const Report& report) {
  std::ostringstream out;
  out << report << ' ' << to_string(report);
  return out.str();
}

}  // namespace program

namespace generic {

template <class T>
std::string to_string(const T& /*anything*/) {
  return "mine";
}

template <class Char, class Traits>
auto& operator<<(std::basic_ostream<Char, Traits>& out, const Report& report) {
  return out << to_string(report);
}

std::string print(const Report& report) {
  std::ostringstream out;
  out << report;
  return out.str();
}

}  // namespace generic

TEST_CASE("a report on a board names each kind of violation, from 0") {
  const Rules rules = Rules({2, 3}, Values(1, 3).with_blank(0))
                          .with(rows().exactly(1))
                          .with(groups({0, 2}, {0, 4}).any_number().sums({5}).named("cage"));
  const int cells[] = {1, 1, 2, 0, 3, 7};
  const int givens[] = {0, 0, 3, 0, 0, 0};
  const Report report = validate_local(Board(rules, cells).with_givens(givens));
  CHECK(to_string(report) ==
        "invalid: 5 violations, 1 blank\n"
        "  7 is outside 1 to 3: row 1 column 2\n"
        "  the given 3 is changed: row 0 column 2\n"
        "  1 occurs twice in row 0: columns 0 and 1\n"
        "  3 is missing in row 0\n"
        "  cage 0 adds up to 4, not 5: row 0 column 0 and row 1 column 1");
  std::ostringstream out;
  out << report;
  CHECK(out.str() == to_string(report));
  CHECK(program::print(report) == "mine mine");
  CHECK(generic::print(report) == "mine");
  CHECK_THROWS_WITH(report.require_valid("after step 3"), "after step 3: " + to_string(report));
  CHECK_THROWS_AS(report.require_valid(), Error);
}

TEST_CASE("the text says what it leaves out") {
  const std::vector<int> cells(8, 1);
  const Board board(Rules({2, 2, 2}, Values(1, 2)).with(boxes({1, 2, 2}).at_most(2)), cells);
  Options options;
  options.max_violations = options.max_cells = 1;
  CHECK(to_string(validate_local(board, options)) ==
        "invalid: 2 violations\n"
        "  1 occurs 4 times in box 0, but may occur at most twice: cell (0, 0, 0) and 3 more\n"
        "  and 1 more");
  options.max_violations = 0;
  CHECK(to_string(validate_local(board, options)) == "invalid: 2 violations");
  CHECK(to_string(Report()) == "complete");
  CHECK_NOTHROW(Report().require_valid("at the start"));
}

TEST_CASE("numbers above 2^63 - 1 print as they are") {
  constexpr std::uint64_t top = UINT64_MAX;
  const std::uint64_t ids[] = {top, top, 5};
  CHECK(to_string(validate_local(Ids(ids).exactly(top - 1, top))) ==
        "invalid: 3 violations\n"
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
