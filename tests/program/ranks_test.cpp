#include "catch.hpp"
#include "program.hpp"

namespace {

/// Runs the program alone, and on three ranks with small parts, which must make no difference.
Outcome run_both_ways(const Session& session, const std::string& arguments) {
  CAPTURE(arguments);
  const Outcome alone = session.run(arguments);
  Outcome shared = session.shell("GRIDCHECK_PART_BYTES=10007 " + three_ranks + program + arguments);
  CHECK(shared.status == alone.status);
  CHECK((shared.out == alone.out));
  CHECK_THAT(shared.err, ContainsSubstring(alone.err));
  return shared;
}

}  // namespace

TEST_CASE_METHOD(Session, "ranks share many boards, in several chunks") {
  write("a", repeat(complete4 + partial4 + partial4 + complete4 + partial4, 14'000) + invalid4);
  CHECK(run_both_ways(*this, "check --each a").status == 1);
  CHECK_THAT(run_both_ways(*this, "check a").out, ContainsSubstring("a:70001: board 70001: 1 "));
}

TEST_CASE_METHOD(Session, "ranks share large grids, among files of other shapes") {
  REQUIRE(run("generate --box 12x12 --boards 2 --blanks 0.1 --errors 1 -o large").status == 0);
  REQUIRE(run("generate --box 6x6 --boards 4 --errors 9 -o rows").status == 0);
  write("one", invalid4);
  CHECK_THAT(run_both_ways(*this, "check --json large one rows").out,
             StartsWith(R"({"boards":7,"complete":0,"partial":1,"invalid":6,)"));
}

TEST_CASE_METHOD(Session, "lines, boards and errors are numbered as by one reader") {
  const std::string rows = "Grid\n1.34\n3412\n2143\n4.21\n";
  write("rows", repeat(repeat(rows, 400) + "\n1134\n3412\n2143\n4.21\n", 9));
  CHECK_THAT(run_both_ways(*this, "check rows").out, ContainsSubstring("rows:4007: board 802: "));
  CHECK_THAT(run_both_ways(*this, "check --each --json rows").out,
             ContainsSubstring(R"("line":18042,"board":3609,"status":"invalid")"));
  write("short", repeat(rows, 3000) + "1.34\n" + repeat(rows, 3000) + "?\n");
  CHECK_THAT(run_both_ways(*this, "check short").err,
             ContainsSubstring("short:15001: board 3001 "));
  write("count", "3001\n" + repeat(complete4, 3000));
  CHECK_THAT(run_both_ways(*this, "check count").err, ContainsSubstring("count of boards, 3000"));
}

TEST_CASE_METHOD(Session, "a .npy grid above the memory limit is checked in passes") {
  REQUIRE(run("generate --box 24x30 --boards 2 --blanks 0.1 --errors 5 -o a:b.npy").status == 0);
  REQUIRE(shell("cp a:b.npy a.npy").status == 0);
  const std::string whole = run("check --box 24x30 --json a.npy").out;
  CHECK(run_both_ways(*this, "check --box 24x30 --json --memory-limit 1M a.npy").out == whole);
  CHECK(run("check --box 24x30 --each --memory-limit 1M a:b.npy").out == "invalid\ninvalid\n");
  CHECK_THAT(run("check --box 24x30 --memory-limit 1M - <a.npy").err,
             ContainsSubstring("only a named .npy file"));
  REQUIRE(run("generate --box 20x20 -o w.npy").status == 0);
  CHECK_THAT(run("check --rules windoku --memory-limit 1M w.npy").err,
             ContainsSubstring("the windows need 6400000 bytes"));
  const std::string header = "{'descr': '|u1', 'fortran_order': True, 'shape': (99999, 9, 9)}";
  write("f.npy",
        std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header);
  CHECK_THAT(run("check --memory-limit 1M - <f.npy").err, ContainsSubstring("name the file"));
}

TEST_CASE_METHOD(Session, "rank 0 alone reads standard input and writes") {
  write("a", partial4);
  CHECK(run_both_ways(*this, "check --each - <a").out == "partial\n");
  CHECK(run_both_ways(*this, "generate --boards 5 --seed 3 -o -").status == 0);
}

TEST_CASE_METHOD(Session, "an error ends all ranks alike") {
  write("a", complete4);
  write("bad", complete4 + "12\n");
  CHECK(run_both_ways(*this, "check --fast a").status == 2);
  const Outcome outcome = shell(three_ranks + R"(sh -c '"$0" check a bad; echo $?' )" + program);
  CHECK(outcome.out == "2\n2\n2\n");
  CHECK(outcome.err == "gridcheck: bad:2: expected 16 cells, but '12' has 2\n");
}

TEST_CASE_METHOD(Session, "ranks get the rules from rank 0") {
  write("a", repeat("-1 5000000000\n", 7) + "-1 -1\n");
  write("r.json", R"({"extents": [2], "values": [-1, 5000000000],
                      "families": [{"type": "lines", "axis": 0}]})");
  CHECK_THAT(run_both_ways(*this, "check --rules /dev/stdin a a <r.json").out,
             ContainsSubstring("14 complete, 0 partial, 2 invalid"));

  write("large", repeat("01\n", 8191) + "11\n");
  write("r.json", R"({"extents": [2, 64, 64, 2], "values": [0, 1],
                      "families": [{"type": "lines", "axis": 3}]})");
  CHECK_THAT(run_both_ways(*this, "check --rules r.json large").out,
             EndsWith("line 8192: cell (2, 64, 64, 1) and cell (2, 64, 64, 2)\n"));
}
