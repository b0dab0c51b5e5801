#include "io/reader.hpp"

#include <system_error>

#include "catch.hpp"
#include "io/input_error.hpp"
#include "scratch.hpp"

using namespace gridcheck::io;

namespace {

using Numbers = std::vector<std::int64_t>;

const std::string line4 = "1.34341221434.21";
const std::string rows4 = "1 0 3 4\n3 4 1 2\n2 1 4 3\n4 0 2 1\n";
const std::string short4 = "1 0 3 4\n3 4 1 2\n2 1 4 3\n";
const Numbers cells4 = {1, 0, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 0, 2, 1};

const ReadOptions latin{Game::latin, {}};
ReadOptions box(std::int64_t rows, std::int64_t columns) {
  return {Game::sudoku, Box{rows, columns}};
}

struct Contents {
  Format format;
  Numbers cells;
  Numbers lines;
  int chunks = 0;
};

Contents read_all(const std::string& text, const ReadOptions& options = {}) {
  const Scratch scratch;
  Reader reader(scratch.write("in", text), options);
  Contents all{reader.format(), {}, {}};
  for (Chunk chunk; reader.next(chunk); ++all.chunks) {
    REQUIRE(chunk.boards_before == static_cast<std::int64_t>(all.lines.size()));
    std::visit([&](auto& cells) { all.cells.insert(all.cells.end(), cells.begin(), cells.end()); },
               chunk.cells);
    all.lines.insert(all.lines.end(), chunk.lines.begin(), chunk.lines.end());
  }
  return all;
}

/// The message, from the file's name on.
std::string refusal(const std::string& text, const ReadOptions& options = {}) {
  try {
    read_all(text, options);
  } catch (const InputError& error) {
    const std::string message = error.what();
    return message.substr(message.rfind("/in:") + 1);
  }
  return "accepted";
}

}  // namespace

TEST_CASE("every spelling of a board gives the same cells") {
  const std::string text =
      GENERATE(line4 + "\n", std::string(line4), line4 + "\r\n", "\xEF\xBB\xBF" + line4,
               "\xEF\xBB\xBF# title\r\n\r\n" + line4, " \t" + line4 + "  # easy\n\n# end",
               std::string("1034341221434021"), std::string(rows4), "# title\n\n" + rows4 + "\n\n",
               std::string(" 1\t. 03  4 \r\n3 4 1 2 # band\r\n\r\n2 1 4 3\n4 . 2 1"),
               std::string("1.34\n3412\n2143\n4.21\n"));
  CAPTURE(text);
  const Contents all = read_all(text);
  CHECK(all.cells == cells4);
  CHECK(all.format.shape.box.rows == 2);
  CHECK(all.format.shape.box.columns == 2);
}

TEST_CASE("boards know the line on which they start") {
  CHECK(read_all("# a\n" + line4 + "\n\n" + line4 + "\n" + line4).lines == Numbers{2, 4, 5});
  CHECK(read_all(rows4 + rows4 + "\n# third\n" + rows4).lines == Numbers{1, 5, 11});
}

TEST_CASE("letters of either case follow the digits") {
  const Contents all = read_all("9AaGg" + std::string(251, '.'));
  CHECK(Numbers(all.cells.begin(), all.cells.begin() + 6) == Numbers{9, 10, 10, 16, 16, 0});
  CHECK(describe(all.format) ==
        "16x16 Sudoku with 4x4 boxes, a board a line, symbols 1 to G, blank . or 0");
  CHECK_THAT(refusal("H" + std::string(255, '.')), StartsWith("in:1: cell 1 of the line is 'H'"));
}

TEST_CASE("numbers are never narrowed") {
  CHECK(read_all("257 65537\n4294967295 1\n", latin).cells == Numbers{257, 65537, 4294967295, 1});
  CHECK_THAT(refusal("1 2\n2 4294967297\n", latin), StartsWith("in:2: '4294967297' is above"));
  CHECK(read_all("9" + line4.substr(1)).cells[0] == 9);
}

TEST_CASE("a long file comes in several chunks, across refills of the buffer") {
  const int boards = 150'000;
  const Contents all = read_all(repeat(line4 + "\r\n", boards));
  CHECK(all.chunks > 1);
  CHECK(all.lines.back() == boards);
  Numbers expected;
  for (int i = 0; i < boards; ++i) expected.insert(expected.end(), cells4.begin(), cells4.end());
  CHECK((all.cells == expected));
}

TEST_CASE("a damaged record is an error with its line and cause") {
  const std::string good = line4 + "\n";
  CHECK_THAT(refusal(good + line4.substr(1)), StartsWith("in:2: expected 16 cells"));
  CHECK_THAT(refusal(good + line4 + "1"), EndsWith("found 17"));
  CHECK_THAT(refusal(good + "1x" + line4.substr(2)), StartsWith("in:2: cell 2 of the line is 'x'"));
  CHECK_THAT(refusal(good + line4 + "#1"), StartsWith("in:2: cell 17"));
  CHECK_THAT(refusal(good + std::string(16, '\0')), ContainsSubstring("'\\x00'"));
  CHECK_THAT(refusal(good + "# note\r" + good), StartsWith("in:2: a carriage return"));
  CHECK_THAT(refusal("Grid 1\n" + rows4), StartsWith("in:1: 'Grid' is neither"));
  CHECK_THAT(refusal(rows4 + "1 2 3\n"), StartsWith("in:5: expected 4 cells"));
  CHECK(refusal("1 2 3\n" + short4) == "in:1: this row has 3 cells, but that on line 2 has 4");
  const std::string start = short4 + "4 3 2 ";
  for (const std::string word : {"-1", "+1", "1.0", "1e0", "0x1", "..", "1,"}) {
    CHECK_THAT(refusal(start + word), StartsWith("in:4: '" + word + "' is neither"));
  }
}

TEST_CASE("a board that lacks a row does not borrow one from the next") {
  const std::string cause = ": the board that starts here ends after 3 of its 4 rows";
  CHECK(refusal(rows4 + short4) == "in:5" + cause);
  CHECK(refusal(short4 + "\n" + rows4 + "4 3 2 1\n") == "in:1" + cause);
}

TEST_CASE("no boards is an error") {
  for (const char* text : {"", "\n \n", "# nothing\n", "\xEF\xBB\xBF"}) {
    CHECK(refusal(text) == "in: no boards found");
  }
}

TEST_CASE("boxes that can lie either way need --box") {
  const std::string six(36, '.');
  CHECK_THAT(refusal(six), EndsWith("--box 2x3 or --box 3x2"));
  CHECK(read_all(six, box(3, 2)).format.shape.box.rows == 3);
  CHECK(read_all(six, latin).format.shape.side() == 6);
  CHECK(refusal(six, box(3, 3)) == "in:1: the board is 6x6, but --box 3x3 means 9x9");
  CHECK_THAT(refusal(std::string(49, '.')), EndsWith("--rules latin"));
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

TEST_CASE("values that start at 0 are not taken for blanks") {
  CHECK_THAT(refusal("0123230110323210"), StartsWith("in:1: 0 seems to be a value"));
  CHECK_THAT(refusal("0 .\n. 0\n", latin), StartsWith("in:1: 0 seems to be a value"));
  CHECK(read_all("1034341221434.21").cells == cells4);
}

TEST_CASE("what is past a limit is refused") {
  CHECK(read_all(std::string(max_line_bytes, '#') + "\r\n" + line4).cells == cells4);
  for (const std::size_t length : {max_line_bytes + 1, 5 * max_line_bytes}) {
    CHECK_THAT(refusal("\n" + std::string(length, '1')), StartsWith("in:2: the line is longer"));
  }
  CHECK(refusal(repeat("1 ", 32769), latin) == "in:1: a side of 32769 is above the limit of 32768");
  CHECK_THAT(refusal(std::string(1296, '.')), StartsWith("in:1: a line of length 1296"));
}

TEST_CASE("other kinds of file are named") {
  CHECK_THAT(refusal("\x93NUMPY\x01"), ContainsSubstring(".npy"));
  CHECK_THAT(refusal("\xFF\xFE."), ContainsSubstring("UTF-16"));
  const Scratch scratch;
  CHECK_THROWS_AS(Reader(scratch.path("absent"), {}), std::system_error);
  CHECK_THROWS_AS(Reader(scratch.path("."), {}), std::system_error);
}
