#include <gridcheck/version.hpp>

#include "catch.hpp"
#include "program.hpp"

TEST_CASE_METHOD(Session, "check prints the reading, a summary and sentences") {
  write("a", "# three\n" + complete4 + partial4 + invalid4);
  write("b", "2 2 2 0\n0 0 0 0\n0 0 0 257\n0 0 0 0\n");
  const Outcome outcome = run("check a - <b");
  CHECK(outcome.status == 1);
  CHECK(outcome.err.empty());
  CHECK(outcome.out ==
        "a: 4x4 Sudoku with 2x2 boxes, a board a line, symbols 1 to 4, blank .\n"
        "-: 4x4 Sudoku with 2x2 boxes, rows with separators, symbols 1 to 4, blank 0\n"
        "4 boards: 1 complete, 1 partial, 2 invalid\n"
        "1 line skipped: titles, headers or comments\n"
        "4 violations:\n"
        "\n"
        "  [1] . | .  .\n"
        "   .  . | .  .\n"
        "  ------+------\n"
        "   .  . | .  .\n"
        "  [1] . | .  .\n"
        "\n"
        "a:4: board 3: 1 occurs twice in column 1: rows 1 and 4\n"
        "\n"
        "  [  2][  2]|[  2]   .\n"
        "     .    . |   .    .\n"
        "  ----------+----------\n"
        "     .    . |   . [257]\n"
        "     .    . |   .    .\n"
        "\n"
        "-:1: board 1: 257 is outside 1 to 4: row 3 column 4\n"
        "-:1: board 1: 2 occurs 3 times in row 1: columns 1, 2 and 3\n"
        "-:1: board 1: 2 occurs twice in box 1: row 1 column 1 and row 1 column 2\n");
}

TEST_CASE_METHOD(Session, "the exit status follows the boards and the rules") {
  write("partial", complete4 + partial4);
  write("cyclic", "1234234134124123\n");
  CHECK(run("check partial").status == 0);
  CHECK(run("check --require-complete partial").status == 1);
  CHECK(run("check cyclic").status == 1);
  CHECK(run("check --require-complete --rules latin cyclic").status == 0);
}

TEST_CASE_METHOD(Session, "a solution is checked against its puzzle, on any number of ranks") {
  write("a", "puzzle,answer\n" + repeat("1...............," + complete4, 4) + "2...............," +
                 complete4);
  const std::string out = run("check a").out;
  CHECK_THAT(out, ContainsSubstring("4 complete") &&
                      EndsWith("a:6: board 5: the given 2 is changed: row 1 column 1\n"));
  CHECK(shell(three_ranks + program + "check a").out == out);
  CHECK(run("check --require-complete --columns answer a").status == 0);
}

TEST_CASE_METHOD(Session, "values are shown as the file has them") {
  write("a", "0..0...........1\n");
  CHECK_THAT(run("check --blank . a").out, EndsWith("0 occurs twice in row 1: columns 1 and 4\n"));
  CHECK_THAT(run("check --symbols 0123 --json a").out, ContainsSubstring(R"("value":0,)"));
}

TEST_CASE_METHOD(Session, "what generate writes as .npy is read") {
  REQUIRE(run("generate --boards 5 --blanks 0.5 --errors 1 -o a.npy").status == 0);
  CHECK_THAT(run("check a.npy").out,
             ContainsSubstring("4 partial, 1 invalid") && ContainsSubstring("\na.npy: board "));
}

TEST_CASE_METHOD(Session, "--each prints one word a board") {
  write("a", complete4 + invalid4 + partial4);
  CHECK(run("check --each a").out == "complete\ninvalid\npartial\n");
}

TEST_CASE_METHOD(Session, "--each --json prints an object a board") {
  write("a", complete4 + "\n" + invalid4);
  CHECK(run("check --each --json a").out ==
        R"({"file":"a","line":1,"board":1,"status":"complete","violation_count":0,"blanks":0})"
        "\n"
        R"({"file":"a","line":3,"board":2,"status":"invalid","violation_count":1,"blanks":14})"
        "\n");
}

TEST_CASE_METHOD(Session, "--json stays JSON whatever the file is called") {
  write("q\"\xFF", complete4 + invalid4 + "5...............\n");
  CHECK(run("check --json q*").out ==
        R"({"boards":3,"complete":1,"partial":0,"invalid":2,"skipped_lines":0,)"
        R"("violation_count":2,"violations":[)"
        R"({"file":"q\")"
        "\xEF\xBF\xBD"
        R"(","line":2,"board":2,"kind":"too_many","family":"column","group":1,"value":1,)"
        R"("count":2,"cells":[[1,1],[4,1]]},{"file":"q\")"
        "\xEF\xBF\xBD"
        R"(","line":3,"board":3,"kind":"out_of_range","family":null,"group":null,"value":5,)"
        R"("count":1,"cells":[[1,1]]}],"files":[{"file":"q\")"
        "\xEF\xBF\xBD"
        R"(","format":"4x4 Sudoku with 2x2 boxes, a board a line, symbols 1 to 4, blank .",)"
        R"("columns":[],"skipped_lines":0}]})"
        "\n");
}

TEST_CASE_METHOD(Session, "an erased answer is invalid, and only solve needs none") {
  const std::string puzzle = partial4.substr(0, 16);
  write("erased", "id,puzzle,solution\n1," + puzzle + ",................\n");
  CHECK_THAT(run("check --json erased").out,
             ContainsSubstring(R"("invalid":1,"skipped_lines":1,"violation_count":14,)") &&
                 EndsWith(R"("columns":[2,3],"skipped_lines":1}]})"
                          "\n"));
  write("none", "puzzle,solution\n" + puzzle + ",\n");
  CHECK(run("check none").status == 2);
  CHECK(run("check --each --columns 1 none").out == "partial\n");
  CHECK(run("solve --count none").out == "1\n");
}

TEST_CASE_METHOD(Session, "all violations are counted, and the first are listed") {
  write("a", repeat(invalid4, 150));
  CHECK_THAT(run("check a").out, ContainsSubstring("150 violations, the first 20:\n") &&
                                     EndsWith("a:20: board 20: 1 occurs twice in column 1: rows 1 "
                                              "and 4\n"));
  CHECK_THAT(run("check --json a").out, ContainsSubstring(R"("violation_count":150,)") &&
                                            ContainsSubstring(R"("board":100,)") &&
                                            !ContainsSubstring(R"("board":101,)"));
}

TEST_CASE_METHOD(Session, "-o replaces its file only with a whole report") {
  write("a", invalid4);
  write("bad", complete4 + "12\n");
  CHECK(run("check --each -o report a").out.empty());
  CHECK(run("check --each -o report bad").status == 2);
  CHECK(read("report") == "invalid\n");
  CHECK(run("check -o ./a a").status == 2);
  CHECK(read("a") == invalid4);
}

TEST_CASE_METHOD(Session, "bad usage and bad input end in status 2 with the cause") {
  write("a", complete4);
  write("bad", complete4 + "12\n");
  const std::pair<const char*, const char*> cases[] = {
      {"", "give a command"},
      {"check", "FILE"},
      {"check --fast a", "--fast"},
      {"check --memory-limit 5 a", "at least 1M"},
      {"check --rules chess a", "--rules takes"},
      {"check --box 2 a", "--box takes"},
      {"check --box 4294967296x4294967296 a", "--box takes"},
      {"check a absent", "absent: cannot open"},
      {"check a bad", "bad:2: expected 16 cells"},
      {"check -", "-: no boards"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(arguments);
    CHECK_THAT(outcome.err, StartsWith("gridcheck: ") && ContainsSubstring(cause));
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
  }
}

TEST_CASE_METHOD(Session, "a failed write ends in status 2") {
  write("a", repeat(complete4, 50'000));
  CHECK(run("check a >&-").status == 2);
  if (std::filesystem::exists("/dev/full")) CHECK(run("check a >/dev/full").status == 2);
  const Outcome piped = shell("(" + program + "check --each a; echo $? >status) | true");
  CHECK_THAT(piped.err, ContainsSubstring("standard output: cannot write"));
  CHECK(read("status") == "2\n");
}

TEST_CASE_METHOD(Session, "info and --help succeed") {
  const Outcome info = run("info");
  CHECK(info.status == 0);
  CHECK_THAT(info.out, StartsWith("version: " GRIDCHECK_VERSION "\n"));
  const Outcome help = run("check --help");
  CHECK(help.status == 0);
  CHECK_THAT(help.out, ContainsSubstring("--each"));
}
