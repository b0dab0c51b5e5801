#include <algorithm>

#include "catch.hpp"
#include "program.hpp"

TEST_CASE_METHOD(Session, "solve prints a line a puzzle, in order, on any ranks") {
  write("a", partial4 + invalid4 + "12.....3.......4\n" + complete4);
  write("b", "a . c d\nc d a b\nb a d c\nd . b a\n");
  write("pair", "1..............., " + complete4);
  const std::string expected = complete4 + "invalid\nnone\n" + complete4 + "ABCDCDABBADCDCBA\n";
  for (const std::string& ranks : {std::string(), three_ranks}) {
    const Outcome solved = shell(ranks + program + "solve a b");
    CHECK(solved.out == expected);
    CHECK(solved.status == 1);
    const Outcome counted = shell(ranks + program + "solve --count a pair");
    CHECK(counted.out == "1\n0\n0\n1\n72\n");
    CHECK_THAT(counted.err, ContainsSubstring("break a rule, in 1 puzzle"));
  }
  const Outcome limited = run("solve --count --limit 2 - <pair");
  CHECK((limited.out == "2\n" && limited.status == 0));
}

TEST_CASE_METHOD(Session,
                 "solve takes rules files, large sides and .npy, and check reads its output") {
  write("r.json", R"({"extents": [3], "values": [-1, 1], "blank": 9, "families":
                      [{"type": "groups", "members": [[0, 2]], "sums": [-1]}]})");
  write("a", "0 7 9\n");
  CHECK(shell(three_ranks + program + "solve --rules r.json a").out == "0 . -1\n");
  write("r.json",
        R"({"extents": [2, 1], "values": [1, 2], "blank": 0, "families": [{"type": "columns"}]})");
  write("a", "1 .\n");
  CHECK(run("solve --rules r.json a").out == "1 2\n");
  REQUIRE(run("generate --box 6x6 --blanks 0.3 --boards 2 -o a.npy").status == 0);
  CHECK(run("solve a.npy -o solved").status == 0);
  CHECK(run("check --each solved").out == "complete\ncomplete\n");
}

TEST_CASE_METHOD(Session, "solve takes a line's puzzle if it has one, and else its board") {
  write("a", repeat("1...............:1:" + complete4 + "12.....3.......4:0\n", 2));
  CHECK(run("solve --count a").out == "72\n0\n72\n0\n");
}

TEST_CASE_METHOD(Session, "what is left at the time limit is unknown") {
  write("a", repeat(".", 81) + "\n11" + repeat(".", 79));
  const Outcome outcome = run("solve --count --time-limit 0.2 a");
  CHECK((outcome.out == "unknown\n0\n" && outcome.status == 1));
}

TEST_CASE_METHOD(Session, "solve refuses bad usage and bad input") {
  write("bad", complete4 + "12\n");
  REQUIRE(run("generate --box 20x20 -o large.npy").status == 0);
  const std::pair<const char*, const char*> cases[] = {
      {"solve --limit 2 bad", "--count"},
      {"solve --count --limit 0 bad", "--limit takes"},
      {"solve --time-limit nan bad", "--time-limit takes"},
      {"solve --schedule fair bad", "--schedule takes"},
      {"solve bad", "bad:2: expected 16 cells"},
      {"solve large.npy", "large.npy: the solver takes at most"},
      {"generate --unique --errors 1 -o -", "excludes"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(arguments);
    CHECK_THAT(outcome.err, ContainsSubstring(cause));
    CHECK(outcome.status == 2);
  }
}

TEST_CASE_METHOD(Session, "generate --unique makes puzzles with one solution") {
  for (const std::string rules : {"--box 3x3 ", "--box 2x3 ", "--rules latin --box 1x5 "}) {
    REQUIRE(run("generate --unique --boards 20 -o a " + rules).status == 0);
    CHECK(run("solve --count a " + rules).out == repeat("1\n", 20));
    const std::string text = read("a");
    CHECK(2 * std::count(text.begin(), text.end(), '.') > static_cast<long>(text.size()));
  }
  const std::string text = run("generate --unique --blanks 0.5 -o -").out;
  CHECK(std::count(text.begin(), text.end(), '.') == 41);
}
