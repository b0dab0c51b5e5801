#include <algorithm>

#include "catch.hpp"
#include "program.hpp"

TEST_CASE_METHOD(Session, "generated boards are what was asked for") {
  struct Case {
    std::string rules;
    std::string options;
    std::string summary;
  };
  const Case cases[] = {
      {"", "--boards 50", "50 complete, 0 partial, 0 invalid"},
      {"--box 2x3", "--boards 50 --blanks 0.5 --errors 7", "0 complete, 43 partial, 7 invalid"},
      {"--box 5x3", "--boards 9", "9 complete, 0 partial, 0 invalid"},
      {"--box 6x7", "--boards 3 --errors 1", "2 complete, 0 partial, 1 invalid"},
      {"--rules latin --box 1x7", "--boards 5", "5 complete, 0 partial, 0 invalid"},
      {"--box 2x2", "--boards 99 --blanks 1 --errors 396", "0 complete, 0 partial, 99 invalid"},
  };
  for (const Case& one : cases) {
    CAPTURE(one.rules, one.options);
    REQUIRE(run("generate -o a " + one.rules + " " + one.options).status == 0);
    CHECK_THAT(run("check a " + one.rules).out, ContainsSubstring(one.summary));
  }
}

TEST_CASE_METHOD(Session, "--blanks is exact") {
  const std::string boards = run("generate --boards 10 --blanks 0.6 --errors 3 -o -").out;
  CHECK(std::count(boards.begin(), boards.end(), '.') == 10 * 49);
}

TEST_CASE_METHOD(Session, "a seed gives the same boards on every platform") {
  const std::string command = "generate --box 2x2 --boards 2 --blanks 0.25 --errors 1 -o - --seed ";
  const std::string expected = "2.4..4323124.213\n.243.221413223..\n";
  CHECK(run(command + "7").out == expected);
  CHECK(run(command + "8").out != expected);
}

TEST_CASE_METHOD(Session, "check says that it does not read .npy") {
  REQUIRE(run("generate --boards 2 -o a.npy").status == 0);
  CHECK(read("a.npy").size() == 128 + 2 * 81);
  CHECK_THAT(run("check a.npy").out, ContainsSubstring("a NumPy array"));
}

TEST_CASE_METHOD(Session, "generate refuses what it cannot do, and leaves the file alone") {
  write("a", "old");
  for (const std::string options : {"--boards 0", "--blanks 1.5", "--blanks nan", "--errors 10",
                                    "--seed -1", "--box 200x200"}) {
    CAPTURE(options);
    CHECK(run("generate -o a " + options).status == 2);
  }
  CHECK(read("a") == "old");
}
