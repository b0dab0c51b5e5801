// What is skipped, what is malformed, and files that are packed or change.
#include <cstdlib>

#include "catch.hpp"
#include "program.hpp"
#include "program/io/npy_bytes.hpp"

namespace {

const std::string full = "1234341221434321";
const std::string open4 = "1.34341221434.21";

std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> 8 * i);
  return text;
}

std::string npy_of(const std::string& cells) {
  std::vector<std::int64_t> values;
  for (const char c : cells) values.push_back(c == '.' ? 0 : c - '0');
  return npy_bytes("|u1", std::to_string(cells.size() / 16) + ", 4, 4", values);
}

/// A stored member of a zip archive.
std::string member(const std::string& name, const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc % 2 == 1 ? 0xEDB88320U : 0);
  }
  return "PK\x03\x04" + little_endian(20, 2) + std::string(8, '\0') + little_endian(~crc, 4) +
         repeat(little_endian(bytes.size(), 4), 2) + little_endian(name.size(), 4) + name + bytes;
}

const std::string end_of_zip = "PK\x05\x06" + std::string(18, '\0');

}  // namespace

TEST_CASE_METHOD(Session, "skipped lines are counted, and a board among them is warned of") {
  const std::string rows = "1234\n3412\n2143\n4321\n";
  write("a", "# mine\nEasy ones\n" + repeat(complete4, 300) + "# " + invalid4 +
                 repeat(complete4, 300) + full + " % " + invalid4);
  write("b", "[Puzzle]\n" + rows + "[State]\n" + rows);
  for (const std::string& launch : {std::string(), "GRIDCHECK_PART_BYTES=999 " + three_ranks}) {
    const Outcome outcome = shell(launch + program + "check a");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out,
               ContainsSubstring("601 complete") && ContainsSubstring("3 lines skipped"));
    CHECK_THAT(outcome.err,
               StartsWith("gridcheck: a:303: warning: ") && EndsWith("1 later line\n"));
  }
  CHECK_THAT(run("check b").err, ContainsSubstring("warning"));
  CHECK_THAT(run("solve a").err, StartsWith("gridcheck: a:303: warning: "));
  write("c", "# Made on 2024-01-12 10:20:30 with seed 1234567890\n" + complete4);
  CHECK(run("check c").err.empty());
}

TEST_CASE_METHOD(Session, "a malformed record is an error, or one invalid board") {
  const std::string rows = "1 2 3 4\n3 4 1 2\n2 1 4 3\n";
  const auto object = [](const std::string& answer) {
    return R"({"p": ")" + open4 + R"(", "a": )" + answer + "\n";
  };
  const auto good = object('"' + full + "\"}");
  const std::string record = open4 + "," + full + "\n";
  const std::pair<std::string, const char*> cases[] = {
      {complete4 + "12343\n" + complete4, ""},
      {"p,a\n" + record + open4 + ",\n" + record, ""},
      {"p,a\n" + record + open4 + ",\"I think,\nit is \"\"hard\"\"\"\n" + record, "--columns p,a"},
      {"id,a\nx," + complete4 + "y,no idea\nz," + complete4, "--columns a"},
      {"a\n" + complete4 + "I cannot solve it\n" + complete4, "--columns a"},
      {"a,id\n" + full + ",1\n# Answer,2\n" + full + ",3\n", "--columns a"},
      {good + object("") + good, ""},
      {good + object("null}") + good, ""},
      {good + object("[[1,2,3,4],[3,4,1,2],[2,1,4],[3,4,3,2,1]]}") + good, "--columns p,a"},
      {good + object("\"1234") + good, ""},
      {good + object("7") + good, "--format json"},
      {rows + "4 3 2 1\n\n" + rows + "\n" + rows + "4 3 2 1\n", ""},
      {rows + "4 3 2 1\n" + rows + "4 3 ? 1\n" + rows + "4 3 2 1\n", ""}};
  for (const auto& [text, options] : cases) {
    CAPTURE(text);
    write("a", text);
    const bool has_comment = text.find('#') != text.npos;  // In the board's own column.
    CHECK(run(std::string("check a ") + options).status == (has_comment ? 0 : 2));
    const Outcome outcome = run(std::string("check --each --malformed invalid a ") + options);
    CHECK(outcome.out == "complete\ninvalid\ncomplete\n");
    CHECK(outcome.status == 1);
  }
  write("a", repeat(complete4 + "12343\n" + invalid4, 200));
  const std::string out = run("check --json --malformed invalid a").out;
  CHECK_THAT(
      out, ContainsSubstring(R"("invalid":400,"skipped_lines":0,"violation_count":400)") &&
               ContainsSubstring(R"("line":5,"board":5,"kind":"malformed","cause":"expected 16)"));
  CHECK(shell("GRIDCHECK_PART_BYTES=500 " + three_ranks + program +
              "check --json --malformed invalid a")
            .out == out);
}

TEST_CASE_METHOD(Session, "JSON may have -1 for a blank, and flags beside its boards") {
  write("a",
        R"({"easy": true, "board": [[1, -1, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]})");
  CHECK(run("check --each a").out == "partial\n");
}

TEST_CASE_METHOD(Session, "--format settles the layout") {
  write("a", repeat(complete4, 16));
  CHECK(run("check --each --format lines a").out == repeat("complete\n", 16));
  CHECK(run("check --each --format rows a").out == "invalid\n");
  write("b", "name,board\n# one," + complete4 + "[two]," + partial4);
  CHECK(run("check --each --format csv b").out == "complete\npartial\n");
  for (const char* const format : {"json", "npy", "xml"})
    CHECK(run(std::string("check a --format ") + format).status == 2);
}

TEST_CASE_METHOD(Session, "other kinds of file get no advice about boxes") {
  const char* const texts[] = {
      "0\n1\n1\n0\n", "p edge 3 2\ne 1 2\ne 2 3\n", "4 3\n2\n1 3\n2 4\n3\n",
      "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n", "\x89HDF\r\n\x1A\n"};
  for (const char* const text : texts) {
    write("a", text);
    const Outcome outcome = run("check a");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, !ContainsSubstring("box") && (ContainsSubstring("gridcheck ids") ||
                                                          ContainsSubstring("gridcheck coloring")));
  }
}

TEST_CASE_METHOD(Session, "a rules file takes tables, pairs and a value per line") {
  write("r.json",
        R"({"extents": [5], "values": [-2, 40], "families": [{"type": "lines", "axis": 0}]})");
  const std::pair<const char*, const char*> cases[] = {
      {"-2\n7\n40\n0\n1\n\n3\n3\n4\n5\n6\n", ""},
      {"name,a,b,c,d,e\nfirst,-2,7,40,0,1\nsecond,3,3,4,5,6\n", ""},
      {"9,-2,7,40,0,1,9\n9,3,3,4,5,6,9\n", "--columns 2-6"},
      {"p,s\n-2 . . . .,-2 7 40 0 1\n. . . . 5,2 3 4 5 6\n", "--columns p,s"}};
  for (const auto& [text, options] : cases) {
    write("a", text);
    CHECK(run(std::string("check --each --rules r.json a ") + options).out ==
          "complete\ninvalid\n");
  }
}

#ifdef GRIDCHECK_HAS_ZLIB
TEST_CASE_METHOD(Session, "gzip is read whole, or refused") {
  write("a", repeat(complete4 + partial4, 3000) + invalid4);
  REQUIRE(shell("gzip -c a > one && cat one one > two").status == 0);
  const std::string each = run("check --each a").out;
  CHECK(run("check --each two").out == each + each);
  CHECK(shell("cat one | " + program + "check --each -").out == each);
  CHECK(shell("GRIDCHECK_PART_BYTES=50 " + three_ranks + program + "check --each one").out == each);
  const std::string packed = read("one");
  std::string flipped = packed;
  flipped[packed.size() - 6] ^= 1;
  for (const std::string& bytes :
       {flipped, packed.substr(0, packed.size() - 4), packed + invalid4}) {
    write("b", bytes);
    CHECK_THAT(run("check b").err, StartsWith("gridcheck: b: the gzip data is damaged"));
  }
}

TEST_CASE_METHOD(Session, "a small file may not unpack to a huge one") {
  write("ids", repeat(repeat(" ", 1022) + "1\n", 1024));
  write("boards", complete4 + repeat(repeat(" ", 1023) + '\n', 1024));
  write("graph", "p edge 1 0\n");
  REQUIRE(shell("gzip ids boards graph").status == 0);
  write("ids", repeat(read("ids.gz"), 4000));
  write("boards", repeat(read("boards.gz"), 4000));
  write("graph",
        read("graph.gz") + repeat(shell("yes \"c $(printf %999s)\" | head -999 | gzip").out, 4000));
  write("colors", "1\n");
  for (const char* command :
       {"ids ids", "ids - <ids", "check boards", "solve boards", "coloring graph colors"})
    CHECK_THAT(run(command).err, EndsWith("which is the limit: unpack it first\n"));
}
#endif

#ifdef GRIDCHECK_HAS_LIBARCHIVE
TEST_CASE_METHOD(Session, "the two arrays of an .npz are puzzles and solutions") {
  const std::string solutions = member("s.npy", npy_of(full + full));
  const std::string puzzles = member("p.npy", npy_of(open4 + "4..............."));
  for (const std::string& both : {solutions + puzzles, puzzles + solutions}) {
    write("a", both + end_of_zip);
    CHECK(run("check --each a").out == "complete\ninvalid\n");
    CHECK(run("check --each --columns p a").out == "partial\npartial\n");
  }
  std::string flipped = solutions + end_of_zip;
  flipped[solutions.size() - 1] ^= 2;
  const std::pair<std::string, const char*> cases[] = {
      {solutions + puzzles + member("x.npy", npy_of(full)) + end_of_zip, "--columns: s, p, x"},
      {puzzles + member("x.npy", npy_of(full)) + end_of_zip, "number of boards"},
      {member("x.txt", complete4) + end_of_zip, "unpack it first"},
      {solutions + puzzles.substr(0, 50), "damaged"},
      {member("p.npy", npy_of(open4)) + member("s.npy", npy_of(repeat(".", 16))) + end_of_zip,
       "either of two boards"},
      {member("p.npy", npy_of("7" + open4.substr(1))) + member("s.npy", npy_of(full)) + end_of_zip,
       "cell 1 of puzzle 1 is 7"},
      {flipped, "damaged"}};
  for (const auto& [bytes, cause] : cases) {
    write("a", bytes);
    CHECK_THAT(run("check a").err, ContainsSubstring(cause));
  }
  write("a", member("answers.npy", npy_of(repeat(".", 32))) + puzzles + end_of_zip);
  CHECK(run("check --each a").out == "invalid\ninvalid\n");
}

TEST_CASE_METHOD(Session, "a small archive may not unpack to a huge one") {
  const std::string array = npy_bytes("<i8", "300000, 16", {}) + std::string(38'400'000, '\0');
  write("x.npy", array);
  // Between its header and its checksum, gzip has what a zip archive holds.
  const std::string gzip = shell("gzip <x.npy").out;
  const std::string data = gzip.substr(10, gzip.size() - 18);
  write("a", "PK\x03\x04" + little_endian(20, 4) + little_endian(8, 4) + little_endian(0, 2) +
                 gzip.substr(gzip.size() - 8, 4) + little_endian(data.size(), 4) +
                 little_endian(array.size(), 4) + little_endian(5, 4) + "x.npy" + data +
                 end_of_zip);
  for (const char* command : {"ids a", "check a"})
    CHECK_THAT(run(command).err, EndsWith("which is the limit: unpack it first\n"));
}
#endif

TEST_CASE_METHOD(Session, "an input that changes during the run is an error") {
  // The output fills the pipe, so the run cannot end before the file has grown.
  write("a", repeat(complete4, 100'000));
  const Outcome outcome =
      shell(program + "check --each a | (read -r first; echo >> a; cat > /dev/null)");
  CHECK_THAT(outcome.err, ContainsSubstring("a: it changed during the run"));
}

TEST_CASE_METHOD(Session, "control characters in names and input do not reach the terminal") {
  write("a\x1B[2J", invalid4);
  write("b\x1B[2J", complete4 + "{\"a\": \"\x1B\"}\n");
  CHECK_THAT(run("check a*").out, !ContainsSubstring("\x1B") && ContainsSubstring("a\\x1B[2J:1"));
  CHECK_THAT(run("check b*").err, !ContainsSubstring("\x1B") && ContainsSubstring("b\\x1B[2J:2"));
}

TEST_CASE_METHOD(Session, "-o follows a dangling link") {
  write("a", complete4);
  REQUIRE(shell("mkdir d && ln -s next d/link && ln -s ../out d/next && ln -s loop loop").status ==
          0);
  CHECK(run("check --each -o d/link a").status == 0);
  CHECK(read("out") == "complete\n");
  CHECK(std::filesystem::is_symlink(path("d/link")));
  CHECK(run("check -o loop a").status == 2);
}
