#include "catch.hpp"
#include "program.hpp"

namespace {

std::string rules(const std::string& grid, const std::string& families) {
  return "{" + grid + R"(, "families": [)" + families + "]}";
}

}  // namespace

TEST_CASE_METHOD(Session, "x and windoku add their groups") {
  write("x", "1234341243212143\n");
  write("a", complete4);
  CHECK(run("check --each --rules x x a").out == "complete\ninvalid\n");
  CHECK_THAT(run("check --rules x a").out, ContainsSubstring("1 occurs twice in diagonal 1: "));
  CHECK_THAT(run("check --rules windoku a").out,
             EndsWith("4 occurs twice in window 1: row 2 column 2 and row 3 column 3\n"));
  // The last window of 16x16 covers rows and columns 12 to 15.
  write("b", repeat(".", 11 * 17) + "G" + repeat(".", 50) + "G" + repeat(".", 17) + "\n");
  CHECK_THAT(run("check --rules windoku b").out, ContainsSubstring("G occurs twice in window 9"));
}

TEST_CASE_METHOD(Session, "every kind of violation has a sentence") {
  write("r.json", rules(R"("extents": [2, 3], "values": [-1, 0], "blank": 9)",
                        R"({"type": "rows", "between": [1, 2]},
                           {"type": "groups", "name": "{} %s", "members": [[0, 4]], "sums": [-1]})"));
  write("a", "0 0 0\n-1 -7 0\n\n. 9 -1\n0 0 -1\n");
  CHECK(
      run("check --rules r.json a").out ==
      "a: 2x3 grid with the rules of r.json, rows with separators, symbols -1 to 0, blank . or 9\n"
      "2 boards: 0 complete, 1 partial, 1 invalid\n"
      "4 violations:\n"
      "\n  [ 0][ 0][ 0]\n   -1 [-7]  0\n\n"
      "a:1: board 1: -7 is outside -1 to 0: row 2 column 2\n"
      "a:1: board 1: 0 occurs 3 times in row 1, but may occur at most twice: columns 1, 2 and 3\n"
      "a:1: board 1: -1 is missing in row 1\n"
      "a:1: board 1: {} %s 1 adds up to 0, not -1: row 1 column 1 and row 2 column 2\n");
  CHECK_THAT(run("check --json --rules r.json a").out,
             ContainsSubstring(R"("kind":"wrong_sum","family":"{} %s","group":1,"value":0,)"));
}

TEST_CASE_METHOD(Session, "a grid has any rank, and any layout") {
  write("r.json", rules(R"("extents": [2, 1, 2], "values": [0, 1])",
                        R"({"type": "lines", "axis": 0, "name": "row"})"));
  for (const char* text : {"0111\n", "01\n11\n", "0 1 1 1\n", "0 1\n\n1 1\n"}) {
    write("a", text);
    CHECK_THAT(run("check --rules r.json a").out,
               EndsWith("1 occurs twice in row 2: cell (1, 1, 2) and cell (2, 1, 2)\n"));
  }
  CHECK_THAT(run("check --json --rules r.json a").out, ContainsSubstring("[[1,1,2],[2,1,2]]"));
}

TEST_CASE_METHOD(Session, "without a blank, only a hole may hold its mark") {
  write("r.json", rules(R"("extents": [3], "values": [1, 2])",
                        R"({"type": "regions", "labels": [0, -1, 0]})"));
  write("a", "1.2\n2.2\n");
  write("b", "1.2\n..2\n");
  CHECK_THAT(run("check --rules r.json a").out,
             ContainsSubstring("1 complete") && EndsWith("region 1: cell 1 and cell 3\n"));
  CHECK_THAT(run("check --rules r.json b").err,
             EndsWith("b:2: cell 1 of the line is '.', but the rules have no blank\n"));
}

TEST_CASE_METHOD(Session, "rules that cannot be used end in status 2 with the cause") {
  write("r.json", rules(R"("extents": [3], "values": [1, 3])", R"({"type": "lines", "axis": 0})"));
  write("bad.json", rules(R"("extents": [3], "values": [1, 3])", R"({"type": "rows"})"));
  write("a", complete4);
  write("six", repeat(".", 36));
  const std::pair<const char*, const char*> cases[] = {
      {"check --rules bad.json a", "bad.json: families[0].type: rows and columns need two"},
      {"check --rules absent.json a", "absent.json: cannot open"},
      {"check --rules /dev/zero a", "longer than the limit"},
      {"check --rules r.json a", "a:1: the rules have rows of 3 cells"},
      {"check --rules r.json --box 2x2 a", "--box does not go"},
      {"check --rules r.json -o r.json a", "would overwrite"},
      {"check --rules windoku six", "windoku needs square boxes"},
      {"generate --rules x -o -", "--rules takes sudoku or latin"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(arguments);
    CHECK_THAT(outcome.err, ContainsSubstring(cause));
    CHECK(outcome.status == 2);
  }
}
