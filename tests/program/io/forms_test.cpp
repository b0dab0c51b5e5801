// Files as data frames, spreadsheets, JSON libraries and people write them.
#include "catch.hpp"
#include "reading.hpp"
#include "scratch.hpp"

using namespace gridcheck::io;

namespace {

const std::string line4 = "1.34341221434.21";
const std::string rows4 = "1 . 3 4\n3 4 1 2\n2 1 4 3\n4 . 2 1\n";
const std::string flat4 = "1,0,3,4,3,4,1,2,2,1,4,3,4,0,2,1";
const std::string nested4 = "[[1,0,3,4],[3,4,1,2],[2,1,4,3],[4,null,2,1]]";
const std::string counted16 = "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15";
const Numbers cells4{1, 0, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 0, 2, 1};

Numbers twice(Numbers cells) {
  const Numbers once = cells;
  cells.insert(cells.end(), once.begin(), once.end());
  return cells;
}

ReadOptions columns(const std::string& name) {
  ReadOptions options;
  options.columns = {name};
  return options;
}

ReadOptions under_rules() {
  const RulesFile file{"r", "", gridcheck::Rules::sudoku(2, 2)};
  return {Game::file, {}, std::make_shared<RulesFile>(file)};
}

}  // namespace

TEST_CASE("one board in tables and objects") {
  const std::string indexed = "0,1,0,3,4\n1,3,4,1,2\n2,2,1,4,3\n3,4,0,2,1\n";
  const std::string barred = "| 1 |   | 3 | 4 |\n| 3 | 4 | 1 | 2 |\n|2|1|4|3|\n| 4 | | 2 | 1 |\n";
  const std::string texts[] = {
      ",0,1,2,3\n" + indexed,
      ",a1,a2,a3,a4\n" + indexed,
      indexed,
      "My board,,,,\n,,,,\n,0,1,2,3\n" + indexed + ",,,,\n",
      "[\n {\n  \"id\": 1,\n  \"board\": [\n" + flat4 + "\n  ]\n }\n]\n",
      "0,1,2,3\n1,0,3,4\n3,4,1,2\n2,1,4,3\n4,0,2,1\n",
      ",0,1,2,3\n0,1.0,,3.0,4.0\n1,3,4,1,2\n2,2,1,4,3\n3,4,,2,1\n",
      "   0  1  2  3\n0  1  0  3  4\n1  3  4  1  2\n2  2  1  4  3\n3  4  0  2  1\n",
      "r1;1;;3;4\nr2;3;4;1;2\nr3;2;1;4;3\nr4;4;;2;1\n",
      "\t1\t2\t3\t4\nA\t1\t\t3\t4\nB\t3\t4\t1\t2\nC\t2\t1\t4\t3\nD\t4\t\t2\t1\n",
      counted16 + "\n" + flat4,
      "," + counted16 + "\n0," + flat4,
      "first," + flat4 + ",2.5,easy",
      "1.000e+00 0.000e+00 3.000e+00 4.000e+00\n3 4 1 2\n2 1 4 3\n0.4e+01 nan 2 1\n",
      barred,
      "| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n" + barred,
      "|   |   |   |   |\n|:--|:--|:--|:--|\n" + barred,
      R"({"id": 7, "tags": ["easy"], "board": )" + nested4 + "}",
      R"({"puzzle": [)" + flat4 + "]}",
      R"([{"puzzle": ")" + line4 + R"(", "id": 1}])",
      R"({"rows": ["1.34", "3412", "2143", "4.21"]})"};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(refusal(text) == "accepted");
    if (refusal(text) == "accepted") CHECK(read_all(text).cells == cells4);
  }
}

TEST_CASE("fields and members are parted by the rules of their format") {
  const std::string other = "4321214334121234";
  const std::string texts[] = {
      "name,a,b\n\"x, y\"," + other + "," + line4,
      "name\ta\tb\nx, y\t" + other + "\t" + line4,
      "name;a;b\n2,5;" + other + ";" + line4,
      "name,b\nrun #A7," + line4,
      "name,b\n\"two\n# \"\"lines\"\"\",\"1.34\n3412\n2143\n4.21\"",
      "name,b\nx,\"" + nested4 + "\"",
      "{\"a\": \"" + other + "\", \"note\": \"} \\\" [\",\n\"b\": \"\\u0031." + line4.substr(2) +
          "\"}",
      "{'meta': {'ok': True, 'x': NaN}, 'data': {'b': \"" + nested4 + "\"}}"};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(refusal(text, columns("b")) == "accepted");
    if (refusal(text, columns("b")) == "accepted")
      CHECK(read_all(text, columns("b")).cells == cells4);
  }
}

TEST_CASE("a board is not lost in a name, a list, a title or another member") {
  const std::string wrong = "2143341212344321";  // Valid, but not the puzzle's solution.
  const std::string paired[] = {
      "{\"" + line4 + "\": \"" + wrong + "\"}",
      "{\"puzzle\": \"" + line4 + "\", \"solutions\": [{\"grid\": \"" + wrong + "\"}]}"};
  for (const std::string& text : paired) CHECK(read_all(text).givens == cells4);
  const std::string line9 = "12" + repeat(".", 79) + "\n";
  const std::string texts[] = {
      "{\"p\": " + nested4 + ", \"a\": \"11??3412??434321\"}",
      "{\n\"p\": \"" + line4 + "\"" + repeat(",\n\"a\": \"" + wrong + "\"", 4) + "\n}",
      line4 + "\n" + repeat("Row 1: 1 1 3 4\n", 4),
      rows4 + "Hard 11??3412??434321\n",
      line9 + "AACDCDABBADCDCBA\n",
      line9 + repeat("AACD\n", 4),
      line9 + repeat("<tr>" + repeat("<td>1</td>", 9) + "</tr>\n", 9)};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(refusal(text) != "accepted");
  }
}

TEST_CASE("ordinary numbers, hashes and literals may stand beside a board") {
  const std::string board = "12" + repeat(".", 79);
  for (const std::string& other :
       {std::string("33.333333333333336"), std::string("-0.3333333333333333"),
        std::string("4.744132424812564e-06"), std::string("20240112101010000"),
        std::string("65a0f3c20000000000000101"), repeat("a1f9", 24),
        std::string("17,3,25,8,0,12,4,31,9,2,6,14")})
    CHECK(refusal(std::string(board).append(",").append(other)) == "accepted");
  const std::string texts[] = {
      "Copyright (c) 2001-2024 J. Doe\n" + board + "\nTotal time 1234.5678 s",
      "{'shape': (9, 9), 'day': datetime.date(2024, 1, 2), 'grid': '" + board + "'}",
      "puzzles = {\n \"a\": \"" + board + "\",  # mine\n}",
      "const p = [\n{id: 1, ok: true, grid: \"" + board + "\"},\n];",
      "\"p1\": \"" + board + "\"",
      "name,grid\n#2 hard," + board};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(refusal(text) == "accepted");
  }
  ReadOptions options;
  options.columns = {"p", "a"};
  const std::string chat =
      "{\"p\": \"B\", \"a\": \"B\", \"messages\": [{\"content\": \"Solve B\"}]}";
  std::string text;
  for (const char c : chat) text += c == 'B' ? board : std::string{c};
  CHECK(read_all(text, options).lines.size() == 1);
  CHECK(read_all("{\"p1\": \"" + board + "\", \"p2\": \"" + board + "\"}").lines.size() == 2);
}

TEST_CASE("empty rows of a spreadsheet around a board are no rows") {
  const std::string sheet = "1,,3,4\n3,4,1,2\n2,1,4,3\n4,,2,1\n";
  CHECK(read_all(sheet + ",,,\n,,,\n").cells == cells4);
  CHECK(read_all(repeat("Week,,,\n,,,\n" + sheet + ",,,\n", 2)).cells == twice(cells4));
  CHECK_THAT(refusal("#N/A,1,1,\n" + sheet), StartsWith("in:1: cell 1 is '#N/A'"));
}

TEST_CASE("two boards with titles, footers and comments") {
  const std::string line = line4 + "\n";
  const std::string texts[] = {
      "1.\n" + rows4 + "2.\n" + rows4,
      "1.\n" + line + "2.\n" + line,
      "2024-01-15\n" + line + "16.1.2024 12:30\n" + line + "Generated 2024\n",
      repeat("2024-01-15\n1.34\n3412\n2143\n4.21\n", 2),
      flat4 + ",easy\n" + flat4 + ",\"hard, I think\"\n",
      repeat(",0,1,2,3\n0,1,0,3,4\n1,3,4,1,2\n2,2,1,4,3\n3,4,0,2,1\n", 2),
      repeat(R"({"puzzle": ")" + line4 + "\", \"size\": [2, 2]}\n", 2),
      repeat(R"({"board": )" + nested4 + "}\n", 2)};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(refusal(text) == "accepted");
    if (refusal(text) == "accepted") CHECK(read_all(text).cells == twice(cells4));
  }
}

TEST_CASE("a first row or column that counts may be cells") {
  ReadOptions from_zero;
  from_zero.notation.blank = ".";
  CHECK(read_all("0,1,2,3\n2,3,0,1\n1,0,3,2\n3,2,1,0\n", from_zero).lines.size() == 1);
  const std::string reduced = "1 2 3 4 5\n2 3 4 5 1\n3 4 5 1 2\n4 5 1 2 3\n";
  CHECK(read_all(reduced + "5 1 2 3 4\n", {Game::latin, {}}).cells.size() == 25);
  CHECK_THAT(refusal(reduced, {Game::latin, {}}), EndsWith("4 of its 5 rows"));
}

TEST_CASE("--columns settles which fields or members are the board") {
  const std::string rated = repeat("3" + repeat(",0", 80) + ",5\n", 3);
  CHECK_THAT(refusal(rated), EndsWith("give --columns 1-81 or --columns 2-82"));
  CHECK(read_all(rated, columns("2-82")).cells.back() == 5);
  const std::string pair = R"({"a": [)" + repeat("1,", 15) + R"(1], "b": )" + nested4 + "}";
  CHECK(read_all(pair).givens == cells4);
  CHECK(read_all(pair, columns("b")).cells == cells4);
}

TEST_CASE("a board that is missing is an error") {
  const std::string line = line4 + "\n";
  const std::pair<std::string, const char*> cases[] = {
      {"Grid 1\n" + rows4 + "Grid 2\nGrid 3\n" + rows4, "in:6: this title has no board"},
      {"Grid 1\n" + line + "Grid 2\n" + line + "Grid 3\n", "in:5: this title has no board"},
      {"#N/A" + flat4.substr(1) + "\n" + flat4, "in:1: cell 1 is '#N/A'"},
      {"4\n" + line + line, "in:3: the file has 2 of the 4 boards"},
      {line + "1.\n" + line, "in:2: expected 16 cells"},
      {"Easy " + line + "Easy 1234\n", "in:2: expected 16 cells"},
      {"{\"a\": " + nested4 + "}\n{\"a\": null}\n", "in:2: the object has no board"},
      {repeat("id," + flat4 + "\n", 2) + "id," + flat4.substr(2), "in:3: expected 17 fields"}};
  for (const auto& [text, cause] : cases) {
    CAPTURE(text);
    CHECK_THAT(refusal(text), StartsWith(cause));
  }
}

TEST_CASE("the description says what was left out") {
  CHECK_THAT(read_all("[Puzzle]\n" + rows4 + "[State]\n" + rows4).description,
             ContainsSubstring("only [Puzzle] sections"));
  CHECK_THAT(read_all("," + counted16 + "\n0," + flat4).description,
             ContainsSubstring("in columns 2-17 under a header"));
  CHECK_THAT(read_all("1234341221434321,7," + line4).description,
             ContainsSubstring("in columns 3,1"));
}

TEST_CASE("boards under a rules file have delimiters, blank marks and titles") {
  const std::string texts[] = {"Grid 1\n1,,3,4\n3,4,1,2\n2,1,4,3\n4,,2,1\n",
                               "2024-01-15\n1_|34\n34|12\n--+--\n21|43\n4x|21\nThe end\n",
                               "1;-;3;4;3;4;1;2;2;1;4;3;4;*;2;1;\n", rows4, line4};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(read_all(text, under_rules()).cells == cells4);
  }
  CHECK_THAT(refusal(line4 + "\n1.34abc221434.21\n", under_rules()), StartsWith("in:2: cell 5"));
}

TEST_CASE("arrays as programs print them") {
  const std::string texts[] = {
      R"([["1", ".", "3", "4"], ["3", "4", "1", "2"], ["2", "1", "4", "3"], ["4", ".", "2", "1"]])",
      "[[1. 0. 3. 4.]\n [3. 4. 1. 2.]\n [2. 1. 4. 3.]\n [4. 0. 2. 1.]]",
      "array([[1, 0, 3, 4],\n [3, 4, 1, 2],\n [2, 1, 4, 3],\n [4, 0, 2, 1]], dtype=uint8)",
      "board = " + nested4, "{\"grid\": [[1,0,3,4],[3,4,1,2],\n[2,1,4,3],[4,0,2,1]]}"};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(read_all(text).cells == cells4);
  }
}

TEST_CASE("no board is lost to a comment, a wrapper, a spacer or a cut") {
  const std::string object = R"({"p": ")" + line4 + "\"}";
  const std::string sheet = "1,,3,4\n3,4,1,2\n2,1,4,3\n4,,2,1\n";
  const std::string texts[] = {object + "\n" + R"({"name": "Daily #3", "p": ")" + line4 + "\"}",
                               "a," + line4 + "\nDaily #3," + line4,
                               "a," + line4 + "\n# of clues," + line4,
                               "#2," + line4 + "\n#3," + line4,
                               R"({"puzzles": [)" + object + "," + object + "]}",
                               sheet + ",,,\n" + sheet,
                               "Puzzle 1,,,\n" + sheet + ",,,\nPuzzle 2,,,\n" + sheet};
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(read_all(text).cells == twice(cells4));
  }
  CHECK(read_all(repeat(sheet + ",,,\n", 4) + sheet).lines.size() == 5);
  CHECK(read_all(sheet + ",,,\n" + sheet.substr(7)).lines == Numbers{1, 5});

  const std::string record = "{\"grid\": " + nested4 + "}\n";
  for (std::size_t cut = 12; cut + 2 < record.size(); ++cut) {
    CAPTURE(cut);
    std::string text = record + record.substr(0, cut);
    CHECK_THAT(refusal(text), StartsWith("in:2: "));
    CHECK_THAT(refusal(text.append("\n").append(record)), StartsWith("in:2: "));
  }
  CHECK_THAT(refusal("{\n\"a\": \"" + line4 + "\",\n\"b\": \"1.3"),
             StartsWith("in:1: the JSON that starts here is malformed in line 3"));
  const std::string link = "https://x/?b=" + line4;
  CHECK_THAT(refusal(link + "\n" + link + link), StartsWith("in:2: expected 16 cells"));
}
