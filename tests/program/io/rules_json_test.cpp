#include "program/io/rules/rules_json.hpp"

#include "catch.hpp"
#include "checks/grid/access.hpp"
#include "scratch.hpp"

using namespace gridcheck;

namespace {

std::string with_family(const std::string& family) {
  return R"({"extents": [2, 2], "values": [1, 2], "families": [{"type": "rows"}, )" + family + "]}";
}

std::string refusal(const std::string& text) {
  try {
    io::rules_from_json(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

std::uint64_t digest(const Rules& rules) { return detail::GridAccess::grid(rules).digest; }

}  // namespace

TEST_CASE("a rules file mirrors Rules") {
  const Rules read = io::rules_from_json(
      "\xEF\xBB\xBF"
      R"({
    "version": 1, "extents": [2, 2], "values": [-1, 2], "blank": -9, "families": [
      {"type": "rows", "at_most": 2}, {"type": "columns", "exactly": 1},
      {"type": "lines", "axis": 1, "between": [1, 3]},
      {"type": "boxes", "shape": [1, 2], "any_number": true, "sums": [0, -1]},
      {"type": "diagonals"}, {"type": "regions", "labels": [5, -1, 0, 5]},
      {"type": "regions", "labels": [[0, 0], [1, -1]]},
      {"type": "groups", "name": "cage", "members": [[3, 0], [1]], "sums": [3, 1]}]})");
  const Rules made = Rules({2, 2}, Values(-1, 2).with_blank(-9))
                         .with(rows().at_most(2))
                         .with(columns().exactly(1))
                         .with(lines(1).between(1, 3))
                         .with(boxes({1, 2}).any_number().sums({0, -1}))
                         .with(diagonals())
                         .with(regions({5, -1, 0, 5}))
                         .with(regions({0, 0, 1, -1}))
                         .with(groups({0, 2, 3}, {3, 0, 1}).sums({3, 1}));
  CHECK(digest(read) == digest(made));
  CHECK(read.family_name(7) == "cage");
}

TEST_CASE("a fault in a family is refused with its place") {
  const std::pair<const char*, const char*> cases[] = {
      {"3", ": expected an object"},
      {"{}", ".type: the key is missing"},
      {R"({"type": "cages"})", ".type: expected rows, "},
      {R"({"type": "rows", "type": "rows"})", ".type: the key is repeated"},
      {R"({"type": "rows", "shape": [1, 1]})", ".shape: unknown key"},
      {R"({"type": "rows", "\u001b": 1})", R"(."\u001b": unknown key)"},
      {R"({"type": "boxes"})", ".shape: the key is missing"},
      {R"({"type": "boxes", "shape": [3, 1]})", ".shape: boxes of 3x1 do not divide"},
      {R"({"type": "boxes", "shape": [1, "2"]})", ".shape[1]: expected an integer"},
      {R"({"type": "lines", "axis": 4294967296})", ".axis: expected an axis from 0 to 1"},
      {R"({"type": "regions", "labels": [[0, 0, 1], [1]]})", ".labels[0]: expected a list of 2"},
      {R"({"type": "groups", "members": [[0, 0]]})", ".members: group 0 has cell 0 twice"},
      {R"({"type": "rows", "sums": [3]})", ".sums: 1 sums are given for 2"},
      {R"({"type": "rows", "sums": [3, 1e999]})", ".sums[1]: the number is outside"},
      {R"({"type": "rows", "at_most": 1.5})", ".at_most: expected an integer"},
      {R"({"type": "rows", "at_most": 9223372036854775808})", ".at_most: the number is outside"},
      {R"({"type": "rows", "exactly": -9223372036854775809})", ".exactly: the number is outside"},
      {R"({"type": "rows", "between": [2, 1]})", ".between: a value cannot occur"},
      {R"({"type": "rows", "any_number": false})", ".any_number: expected true"},
      {R"({"type": "rows", "at_most": 1, "exactly": 1})", ": give at_most or exactly"},
      {R"({"type": "rows", "name": 7})", ".name: expected a string"},
      {R"({"type": "rows", "name": "a\nb"})", ".name: a name cannot have control"},
  };
  for (const auto& [family, message] : cases) {
    CHECK_THAT(refusal(with_family(family)), StartsWith(std::string("families[1]") + message));
  }
}

TEST_CASE("a fault in the document is refused with its place") {
  const std::pair<std::string, const char*> cases[] = {
      {"", "not JSON"},
      {"{\n\"extents\": [1,]}", "not JSON: parse error at line 2"},
      {with_family("{}") + '\0', "not JSON"},
      {"[]", "expected an object"},
      {R"({"version": 2, "news": 0.5})", "version: version 2 needs a later gridcheck"},
      {R"({"version": 0})", "version: expected 1"},
      {R"({"extent": [1]})", "extent: unknown key"},
      {R"({"extents": [1, 1, 1, 1, 1]})", "extents: expected a list of 1 to 4"},
      {R"({"extents": [0], "values": [1, 2]})", "extents: a 0 grid"},
      {R"({"extents": [1], "values": [2, 1]})", "values: there are no values"},
      {R"({"extents": [1], "values": [0, 1], "blank": 0})", "blank: the blank 0"},
      {R"({"extents": [1], "values": [0, 1], "families": []})", "families: expected 1 to 256"},
      {repeat("[", 100'000), "[0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0]: nested deeper"},
      {std::string(io::max_rules_bytes + 1, ' '), "the rules are longer than the limit"},
  };
  for (const auto& [text, message] : cases) CHECK_THAT(refusal(text), StartsWith(message));
}
