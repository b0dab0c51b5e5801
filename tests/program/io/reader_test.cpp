#include "catch.hpp"
#include "program/io/text/lines.hpp"
#include "reading.hpp"
#include "scratch.hpp"

using namespace gridcheck::io;

namespace {

const std::string line4 = "1.34341221434.21";
const std::string full4 = "1234341221434321";
const std::string rows4 = "1 . 3 4\n3 4 1 2\n2 1 4 3\n4 . 2 1\n";
const Numbers cells4{1, 0, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 0, 2, 1};
const Numbers solved4{1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1};
const ReadOptions latin{Game::latin, {}};

}  // namespace

TEST_CASE("one board in many forms") {
  const std::string text = GENERATE(
      as<std::string>{}, "1.34341221434.21",
      "\xEF\xBB\xBF"
      "1034341221434021\r\n",
      "1\n1x34341221434X21\n", "# by me\n7,1_34341221434_21,3.5 % easy\n",
      "id\tboard\n0a1f\t1-34341221434-21\t\n",
      "<?xml version=\"1.0\"?>\n<set>\n<made>2020-01-02</made>\n<g "
      "data='1034341221434021'/>\n</set>\n",
      "1,0,3,4,3,4,1,2,2,1,4,3,4,0,2,1\n", "Grid 01\r1.34\r3412\r2143\r4.21",
      "1.|34\n34|12\n--+--\n21|43\n4.|21\n", "4\n1 * 3 4\n3 4 1 2\n\n2 1 4 3\n4 * 2 1 // end\n",
      "order 4\n0 -1 2 3\n2 3 0 1\n1 0 3 2\n3 -1 1 0\n",
      "2\n1\n1\t-1\t3\t4\t\n3\t4\t1\t2\t\n2\t1\t4\t3\t\n4\t-1\t2\t1\t\n",
      "c1;c2;c3;c4\n1;;3;4\n3;4;1;2\n2;1;4;3\n4;;2;1\n",
      "\"1\",\"\",\"3\",\"4\",\n3,4,1,2,\n2,1,4,3,\n4,,2,1,\n", "a+cd\nCDAB\nbadc\nd+ba\n",
      "1.0 0.0 3.0 4.0\n3 4 1 2\n2 1 4 3\n04 0 2 1\n",
      "\xE2\x94\x8C\xE2\x94\x80\xE2\x94\x90\n\xE2\x94\x82"
      "1 . 3 4\n3 4 1 2\n2 1 4 3\n4 . 2 1\n",
      "[Puzzle]\n1.34\n3412\n2143\n4.21\n[State]\n1234\n3412\n2143\n4321\n",
      "[[[1,0,3,4],[3,4,1,2],\n [2,1,4,3],[4,\nnull,2,1]]]\n",
      "[\"1.34\", \"3412\", \"2143\", \"4.21\"]");
  CAPTURE(text);
  CHECK(read_all(text).cells == cells4);
}

TEST_CASE("the description says how the file was read") {
  CHECK(read_all(line4).description ==
        "4x4 Sudoku with 2x2 boxes, a board a line, symbols 1 to 4, blank .");
  CHECK(read_all("0,1,\n1,2,0\n,0,1\n", latin).description ==
        "3x3 Latin square, rows with separators, symbols 0 to 2, blank an empty field");
}

TEST_CASE("a puzzle and its solution are one board with givens") {
  const std::string texts[] = {line4 + "," + full4, "s p\n" + full4 + " " + line4,
                               line4 + ":1:" + full4};
  for (const std::string& text : texts) {
    const Contents contents = read_all(text);
    CHECK(contents.cells == solved4);
    CHECK(contents.givens == cells4);
  }
  const std::string table = "Puzzle,Guess,Answer\n" + line4 + "," + line4 + "," + full4 + "\n";
  CHECK_THAT(refusal(table), Equals("in:2: the line has 3 boards: choose with --columns"));
  ReadOptions options;
  options.columns = {"puzzle", "3"};
  CHECK(read_all(table, options).cells == solved4);
  CHECK(read_all(table, options).givens == cells4);
  options.columns = {"guess"};
  CHECK(read_all(table, options).cells == cells4);
  options.columns = {"other"};
  CHECK_THAT(refusal(table, options), ContainsSubstring("'other' is neither in a header"));
}

TEST_CASE("options beat headers, and headers beat inference") {
  const std::string six = repeat("1 . . . . .\n", 6);
  CHECK_THAT(refusal(six), EndsWith("--box 2x3 or --box 3x2"));
  CHECK_THAT(read_all("3 2\n" + six).description, ContainsSubstring("3x2 boxes"));
  CHECK_THAT(read_all("3 2\n" + six, box(2, 3)).description, ContainsSubstring("2x3 boxes"));
  CHECK_THAT(refusal(repeat("1 . . . .\n", 5)), EndsWith("--rules latin"));
  CHECK_THAT(refusal(rows4, box(3, 3)), ContainsSubstring("--box 3x3 means 9x9"));

  ReadOptions options;
  options.notation = {"wxyz", "?"};
  CHECK(read_all("w?yzyzwxxwzyz?xw", options).cells == cells4);
  CHECK_THAT(refusal("w.yzyzwxxwzyz?xw", options), ContainsSubstring("cell 2 is '.'"));
}

TEST_CASE("0 is a blank unless the file shows that it is a symbol") {
  CHECK(read_all("0.23230110323.10").cells == cells4);
  CHECK(read_all("1034341221434.21").cells == cells4);
  CHECK(read_all("1000001020000000").cells.at(1) == 0);
  ReadOptions options;
  options.notation.blank = "0";
  CHECK(read_all("0123230110323210", options).cells.at(0) == 0);
  options.notation.blank = ".";
  CHECK(read_all("0123230110323210", options).cells == solved4);
  // Full from 0 or without its 4s; from 0 with a stray 4; from 0 with too many zeros.
  for (const char* text : {"0123230110323210", "0.23230110324.10", "000.0000.123...."})
    CHECK_THAT(refusal(text), StartsWith("in:1: 0 can be a symbol or the blank"));
}

TEST_CASE("an answer that is erased or missing does not become the puzzle") {
  const std::string erased(16, '.');
  const std::string texts[] = {"puzzle,solution\n" + line4 + "," + erased,
                               "Model answer;quiz\n" + erased + ";" + line4,
                               line4 + "," + erased + "\n" + line4 + "," + full4};
  for (const std::string& text : texts) {
    CAPTURE(text);
    const Contents contents = read_all(text);
    CHECK(Numbers(contents.givens.begin(), contents.givens.begin() + 16) == cells4);
    CHECK(contents.cells.at(0) == 0);
  }
  const std::string pair = line4 + "," + full4 + "\n";
  const std::pair<std::string, const char*> cases[] = {
      {line4 + "," + erased, "in:1: either of two boards can be the puzzle"},
      {"a,b\n" + erased + "," + line4, "in:2: either of two boards can be the puzzle"},
      {"quizzes,solutions\n" + line4 + ",\n", "in:2: the column 'solutions' has no solutions"},
      {"quizzes,solutions\n" + line4 + "\n", "in:2: the column 'solutions' has no solutions"},
      {"answer\tquiz\nNone\t" + line4, "in:2: the column 'answer' has no solutions"},
      {"grille;reponse\n" + line4 + ";", "in:2: the column 'reponse' has no solutions"},
      {R"({"p": ")" + line4 + R"(", "completion": ""})", "in:1: 'completion' has no board"},
      {R"({"p": ")" + line4 + R"(", "answer_text": "None"})", "in:1: 'answer_text' has no board"},
      {R"({"p": ")" + line4 + R"(", "solution": null})", "in:1: 'solution' has no board"},
      {pair + repeat(line4 + ",\n", 2), "in:2: the line has one board"},
      {repeat(pair, 3) + repeat(line4 + "\n", 2), "in:4: the line has one board"}};
  for (const auto& [text, cause] : cases) {
    CAPTURE(text);
    CHECK_THAT(refusal(text), StartsWith(cause));
  }
  CHECK(read_all("puzzle,solutions\n" + line4 + ",1").cells == cells4);
  CHECK(read_all("Sudoku solutions\n" + full4).cells == solved4);
  CHECK(read_all(line4 + ":1:" + full4 + repeat("\n" + line4 + ":2", 2)).lines.size() == 3);
}

TEST_CASE("a given that is no value is refused with its line") {
  CHECK_THAT(refusal(repeat(line4 + "," + full4 + "\n", 5000) + "7" + line4.substr(1) + "," +
                     full4 + "\n"),
             StartsWith("in:5001: cell 1 of the puzzle is 7, but the file has symbols 1 to 4"));
}

TEST_CASE("sixteen lines of 16 characters need --box if both readings fit") {
  const std::string sixteen = repeat(line4 + "\n", 16);
  CHECK_THAT(refusal(sixteen), EndsWith("--box 2x2 or --box 4x4"));
  CHECK_THAT(refusal(sixteen + "\n" + sixteen), EndsWith("--box 2x2 or --box 4x4"));
  CHECK(read_all(sixteen, box(2, 2)).lines.size() == 16);
  CHECK(read_all(sixteen, box(4, 4)).lines.size() == 1);
  CHECK(read_all(sixteen + line4).lines.size() == 17);
  CHECK(read_all(repeat("123456789ABCDEFG\n", 16)).lines.size() == 1);
  CHECK_THAT(refusal(repeat("123456789ABCDEFG\n", 15)), EndsWith("15 of its 16 rows"));
}

TEST_CASE("a damaged record is an error with its line, never a title") {
  const std::string line = line4 + "\n";
  const std::string pair = line4 + "," + full4 + "\n";
  const std::pair<std::string, const char*> cases[] = {
      {line + "1.3434122143\n" + line, "in:2: expected 16 cells"},
      {"1.343\n" + line + line, "in:1: expected 16 cells"},
      {line + line4 + "1 note\n", "in:2: expected 16 cells"},
      {line + "1.3434122q434.21\n", "in:2: cell 10 is 'q'"},
      {line + "12", "in:2: expected 16 cells"},
      {"<g d='" + line4 + "'/>\n<g d='1.343", "in:2: expected 16 cells"},
      {pair + pair + line4 + ",123", "in:3: the line has one board"},
      {pair + pair + line4, "in:3: the line has one board"},
      {repeat(".", 81) + repeat(",123", 27), "in:1: beside the board"},
      {line + "1 2 3 4 3 4 1 2 2 1 4 3 4 3 2\n" + line + line, "in:2: expected 16 cells"},
      {"1?34341?2143 4?21\n" + line + line, "in:1: expected 16 cells"},
      {"1," + line + "2,NULL\n3," + line, "in:2: expected 16 cells"},
      {"a,b\n" + pair + line + line + pair, "in:3: the line has one board"},
      {"<g d='" + line4 + "'/><g d='" + full4 + "'/>", "in:1: the line has several XML"},
      {"?2??\n?4??\n2???\n4???\n\n1.34\n3412\n2143\n4.21\n", "in:4: this and the 3 lines"},
      {"1.34\n3412\n2143\n4.21\n\n1134 easy\n", "in:6: cell 5"},
      {"[[[1,0,3,4],[3,4,1,2],[2,1,4,3],[4,0,2,1]], []]", "in:1: an array is empty"},
      {"0 1 2 3\n2 3 0 1\n1 0 3 2\n3 0 0 0\n", "in:1: 0 can be a symbol or the blank"},
      {"3\n" + line + line, "in:3: the number 3 at the top"},
      {"order 9\n" + rows4, "in:1: the header 'order 9' does not fit"},
      {rows4 + "1 2 3 4\n", "in:5: board 2 ends after 1 of its 4 rows"},
      {rows4 + "1 2 3 4\n3 4 1\n2 1 4 3\n4 3 2 1\n", "in:6: expected 4 cells"},
      {rows4 + "1 2 3 4\n3 4 1 2\n2 1 4 3\n\n" + rows4 + "4 3 2 1\n", "in:5: board 2 ends after 3"},
      {rows4 + rows4 + "1 2 3 4\n3 4 1 -2\n2 1 4 3\n4 3 2 1\n", "in:10: cell 4 is '-2'"},
      {rows4 + rows4 + repeat("one two three four\n", 4), "in:12: this and the 3 lines"},
      {rows4 + "1 2", "in:5: the file ends in a number"},
      {"[[1,0,3,4],[3,4,1,2],[2,1,4,3],[4,0,2,1]", "in:1: the file ends inside an array"},
      {"# nothing\n\n", "in: no boards found"},
      {"", "in: no boards found"},
  };
  for (const auto& [text, cause] : cases) {
    CAPTURE(text);
    CHECK_THAT(refusal(text), StartsWith(cause));
  }
}

TEST_CASE("numbers are not narrowed") {
  CHECK(read_all("1 257 3 4\n" + repeat("0 0 0 0\n", 3)).cells.at(1) == 257);
  CHECK_THAT(refusal(rows4 + "1 4294967297 3 4\n" + repeat("0 0 0 0\n", 3)),
             StartsWith("in:5: cell 2"));
}

TEST_CASE("what is past a limit is refused") {
  CHECK(read_all(std::string(max_line_bytes, '#') + "\r\n" + line4).cells == cells4);
  CHECK_THAT(refusal("\n" + std::string(max_line_bytes + 1, '1')),
             StartsWith("in:2: the line is longer"));
  CHECK_THAT(refusal(std::string(9, '[')), ContainsSubstring("nested past the limit"));
  CHECK_THAT(refusal(repeat(repeat("1 999 ", 16'385) + "\n", 2), latin),
             ContainsSubstring("above the limit"));
}

TEST_CASE("boards keep their lines across chunks") {
  const Contents contents = read_all("# head\n" + repeat(line4 + "\n", 70'000));
  CHECK(std::size(contents.lines) == 70'000);
  CHECK(contents.lines.back() == 70'001);
}
