// Rules files and checkpoints of version 1, and what the releases printed for them. Every later
// gridcheck must take them over: never change these.
#include "catch.hpp"
#include "program/program.hpp"

namespace {

class Stored : public Session {
 public:
  void require_taken_over(const std::string& command, int tasks, const std::string& hex) const {
    std::string bytes;
    for (std::size_t at = 0; at < hex.size(); at += 2)
      bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    REQUIRE(shell("mkdir saved && touch -d @1000000000 a*").status == 0);
    write("saved/gridcheck.checkpoint", bytes);
    const Outcome outcome = shell(command + " --checkpoint saved");
    CHECK(taken_over(outcome) == tasks);
    CHECK(outcome.out == shell(command).out);
    CHECK(read("saved/gridcheck.checkpoint") == bytes);
  }

  /// Runs `command` afresh, on the whole of NAME.checkpoint, and on one that a kill has cut short.
  void require_as_released(const std::string& name, const std::string& command, int tasks) const {
    REQUIRE(shell("cp '" STORED "'/* . && touch -d @1000000000 * && mkdir saved").status == 0);
    const std::string saved = read(name + ".checkpoint");
    CHECK(shell(command).out == read(name + ".out"));
    for (const std::size_t size : {saved.size(), saved.size() / 3 * 2}) {
      write("saved/gridcheck.checkpoint", saved.substr(0, size));
      const Outcome outcome = shell(command + " --checkpoint saved");
      CHECK((taken_over(outcome) == tasks) == (size == saved.size()));
      CHECK(outcome.out == read(name + ".out"));
    }
  }
};

}  // namespace

TEST_CASE_METHOD(Stored, "version 1: parts of a text file") {
  write("a", complete4 + partial4 + invalid4);
  require_taken_over(
      "GRIDCHECK_PART_BYTES=30 " + program + "check --each --json a", 2,
      "47524944434b50540100000000000000289118c8f778cc56c9d7ed5cc4410b0a010000000000000016000000"
      "00000000e5222710c3dbf3550d2bf3e858afd297664400000000000066440000020000000000000000004752"
      "4944434b50540100000000000000289118c8f778cc56c9d7ed5cc4410b0a0000000000000000200000000000"
      "0000fdab50ec5733456ea7ea47831263d2f30001000000000000664400000006060002020202020612020000"
      "04000406021c");
}

TEST_CASE_METHOD(Stored, "version 1: passes over a grid") {
  REQUIRE(run("generate --box 14x14 --errors 1 -o a.npy").status == 0);
  require_taken_over(
      program + "check --memory-limit 1M a.npy", 1,
      "47524944434b50540100000000000000e017cc4d8b07d327756b0211b3ce39a300000000000000002c000000"
      "00000000ee046834649149e5c455bf3037ff590500060604009c02a201040490b303eab503040220a2010404"
      "f8b40190b30304049a02a20104048cad0390b303");
}

TEST_CASE_METHOD(Stored, "version 1: solutions") {
  write("a", complete4 + partial4 + invalid4);
  require_taken_over(program + "solve a", 1,
                     "47524944434b50540100000000000000289118c8f778cc56ab6f02dd6fdc38b58886f6fd"
                     "8a8674853b000000000000002987f38b42b18f45dc71e22a244c4ba90604040006020200"
                     "600102030403040102020104030403020101020304030401020201040304030201000000"
                     "000000000000000000000000000000");
}

TEST_CASE_METHOD(Stored, "version 1: boards under a rules file") {
  require_as_released(
      "check", "GRIDCHECK_PART_BYTES=30 " + program + "check --rules rules.json boards.txt", 3);
}

TEST_CASE_METHOD(Stored, "version 1: passes over the boxes and lists of a rules file") {
  REQUIRE(run("generate --box 14x14 --errors 3 -o grid.npy").status == 0);
  require_as_released("passes", program + "check --rules large.json --memory-limit 1M grid.npy", 3);
}

TEST_CASE_METHOD(Stored, "version 1: solutions under a rules file") {
  require_as_released("solve", program + "solve --rules rules.json puzzles.txt", 1);
}

TEST_CASE_METHOD(Stored, "version 1: a count in sub-boards") {
  require_as_released("count", program + "solve --count --frontier 8 sparse.txt", 10);
}

TEST_CASE_METHOD(Stored, "written by 0.2: boards under neighbours and windows") {
  require_as_released(
      "stencils", "GRIDCHECK_PART_BYTES=30 " + program + "check --rules stencils.json boards.txt",
      3);
}

TEST_CASE_METHOD(Stored, "written by 0.2: passes over windows that wrap around") {
  REQUIRE(run("generate --box 14x14 --errors 3 -o grid.npy").status == 0);
  require_as_released("torus", program + "check --rules torus.json --memory-limit 1M grid.npy", 2);
}
