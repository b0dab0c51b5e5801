// Random boards through random spellings, and back.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "catch.hpp"
#include "reading.hpp"
#include "scratch.hpp"

using namespace gridcheck::io;

namespace {

class Spelling {
 public:
  explicit Spelling(unsigned seed, int widths = 4, int least_boards = 1)
      : random_(seed), width_(2 + below(widths)), side_(width_ * width_) {
    const double blanks = below(3) * 0.25;
    for (int board = least_boards + below(3); board > 0; --board) {
      std::vector<int> values(side_);
      std::iota(values.begin(), values.end(), 1);
      for (int i = side_; i > 1; --i) std::swap(values[i - 1], values[below(i)]);
      for (int i = 0; i < side_ * side_; ++i) {
        const int row = i / side_;
        // The first row stays whole, so that the file shows its symbols.
        const bool blank = row > 0 && below(100) < 100 * blanks;
        cells.push_back(blank ? 0 : values[(row % width_ * width_ + row / width_ + i) % side_]);
      }
    }
  }

  std::string text() {
    const bool as_lines = below(3) == 0;
    const std::string separator = as_lines ? "" : pick({"", " ", "  ", ",", ", ", ";", "\t"});
    const int alphabet = below(separator.empty() ? 3 : 5);  // From 1, 0 or A; numbers from 1 or 0.
    std::string blank = pick({".", "-", "_", "*", "+"});
    if (alphabet != 1 && alphabet != 4 && below(3) == 0) blank = "0";
    if (!separator.empty() && below(5) == 0) blank = "-1";
    if ((separator == "," || separator == ";") && below(3) == 0) blank = "";
    if (side_ < 24 && below(8) == 0) blank = "X";
    // A full board from 0 does not show that 0 is a symbol.
    if ((alphabet == 1 || alphabet == 4) && std::count(cells.begin(), cells.end(), 0) == 0)
      cells[side_ + 1] = 0;
    const bool lower = below(2) == 0;
    const bool bars = !as_lines && separator.size() < 2 &&
                      (separator.empty() || separator == " ") && below(2) == 0;
    const std::string end = pick({"\n", "\r\n", "\r"});
    const std::string before = pick({"", "", "# note" + end, "Puzzle no. 12" + end, end});
    const std::string beside = as_lines ? pick({"", " 7.2", ",hard", " # note"})
                                        : (separator == "," ? pick({"", ","}) : "");

    const std::string bar = separator + "|" + separator;
    std::string out;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto column = static_cast<int>(i % side_);
      const auto row = static_cast<int>(i / side_ % side_);
      if (row + column == 0) out += before;
      if (bars && column == 0 && row > 0 && row % width_ == 0)
        out += std::string(side_ + 3, '-') + end;
      if (column > 0) out += bars && column % width_ == 0 ? bar : separator;
      out += cells[i] == 0 ? blank : spell(cells[i], alphabet, lower);
      if (column == side_ - 1 && (!as_lines || row == side_ - 1)) out += beside + end;
    }
    if (below(3) == 0) out.resize(out.size() - end.size());
    return encode(out);
  }

  std::string npy() {
    const std::string type = pick({"u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"});
    const bool big = below(2) == 0;
    const bool fortran = below(2) == 0;
    const std::size_t boards = cells.size() / side_ / side_;
    const std::string side = std::to_string(side_);
    const std::string header = std::string("{'descr': '") + (big ? ">" : "<") + type +
                               "', 'fortran_order': " + (fortran ? "True" : "False") +
                               ", 'shape': (" + (boards > 1 ? std::to_string(boards) + ", " : "") +
                               side + ", " + side + "), }\n";
    std::string out =
        std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::int64_t value =
          cells[fortran ? (i % boards * side_ + i / boards % side_) * side_ + i / boards / side_
                        : i];
      const auto narrow = static_cast<float>(value);
      const auto wide = static_cast<double>(value);
      std::string bytes(type[1] - '0', '\0');
      std::memcpy(bytes.data(), &value, bytes.size());
      if (type == "f4") std::memcpy(bytes.data(), &narrow, 4);
      if (type == "f8") std::memcpy(bytes.data(), &wide, 8);
      if (big) std::reverse(bytes.begin(), bytes.end());
      out += bytes;
    }
    return out;
  }

  Numbers cells;

 private:
  int below(int n) { return static_cast<int>(random_() % n); }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }

  static std::string spell(std::int64_t value, int alphabet, bool lower) {
    if (alphabet > 2) return std::to_string(value + 3 - alphabet);
    const std::int64_t index = value + std::vector<int>{0, -1, 9}[alphabet];
    return {static_cast<char>(index < 10 ? '0' + index : (lower ? 'a' : 'A') + index - 10)};
  }

  std::string encode(const std::string& text) {
    const int encoding = below(8);
    if (encoding > 1) return encoding == 2 ? "\xEF\xBB\xBF" + text : text;
    std::string out = encoding == 0 ? "\xFF\xFE" : "\xFE\xFF";
    for (const char c : text) out += encoding == 0 ? std::string{c, '\0'} : std::string{'\0', c};
    return out;
  }

  std::mt19937 random_;
  int width_;
  int side_;
};

}  // namespace

TEST_CASE("boards come back from any spelling as text") {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    Spelling spelling(seed);
    const std::string text = spelling.text();
    CAPTURE(seed, text);
    CHECK((refusal(text) == "accepted" && read_all(text).cells == spelling.cells));
  }
}

TEST_CASE("boards and their lines come back from a file that is cut at any byte") {
  std::int64_t guesses = 0;
  std::int64_t wrong_guesses = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    Spelling spelling(seed, 2, 5);
    const std::string bytes = seed % 6 == 0 ? spelling.npy() : spelling.text();
    const Contents whole = read_all(bytes);
    REQUIRE(whole.cells == spelling.cells);
    Input input("in", bytes);
    const auto reader = open_reader(input, {});
    if (!input.size()) continue;  // UTF-16 cannot be cut.
    const auto size = static_cast<std::int64_t>(bytes.size());
    for (std::int64_t cut = 1; cut < size; ++cut) {
      const Contents parts = read_in_parts(*reader, {cut, cut + (cut * seed) % (size - cut)});
      if (!(parts == whole)) FAIL("seed " << seed << ", cut at " << cut);
      if (cut > size / 4) continue;  // Near the end there is too little to guess from.
      ++guesses;
      wrong_guesses += read_in_parts(*reader, {cut}).wrong_guesses;
    }
  }
  CHECK(100 * wrong_guesses < guesses);
}

TEST_CASE("a cut within arrays or sections loses nothing") {
  const std::string rows = "1.34\n3412\n2143\n4.21\n";
  const std::string array = "[[1,0,3,4],\n [3,4,\n1,2],\n[2,1,4,3],[4,0,2,1]]";
  const std::string texts[] = {
      "[" + repeat(array + ",\n", 7) + array + "]",
      "[" + repeat(array + ",", 7) + array + "]",
      repeat(array + "\n", 8),
      "[[\n" + repeat("1,0,3,4,3,4,1,2,2,1,4,3,4,0,2,1], [\n", 7) +
          "1,0,3,4,3,4,1,2,2,1,4,3,4,0,2,1]]",
      "[" + repeat("[1,0,3,4,3,4,1,2,2,1,4,3,4,0,2,1],\n", 7) + ",0,3,4,3,4,1,2,2,1,4,3,4,0,2,1]",
      repeat("[Puzzle]\n" + rows + "[State]\n" + rows, 8),
      repeat(rows, 4) + repeat("[Puzzle]\n" + rows + "[State]\n" + rows, 4),
      "8\n" + repeat("1.34341221434.21\r\r\n# x\r", 8)};
  for (const std::string& text : texts) {
    const Contents whole = read_all(text);
    REQUIRE(whole.lines.size() == 8);
    Input input("in", text);
    const auto reader = open_reader(input, {});
    for (std::int64_t cut = 1; cut < static_cast<std::int64_t>(text.size()); ++cut) {
      if (!(read_in_parts(*reader, {cut}) == whole)) FAIL(text << " cut at " << cut);
    }
  }
}

TEST_CASE("boards come back from any .npy, and none from one that is cut or too long") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Spelling spelling(seed);
    const std::string bytes = spelling.npy();
    CAPTURE(seed);
    REQUIRE((read_all(bytes).cells == spelling.cells));
    CHECK(refusal(bytes.substr(0, seed * 7919 % bytes.size())) != "accepted");
    CHECK_THAT(refusal(bytes + '\0'), EndsWith("goes on after its array"));
  }
}

TEST_CASE("a .npy that holds no boards is refused, before anything is allocated for it") {
  const auto npy = [](const std::string& type, const std::string& shape, const std::string& data) {
    const std::string header =
        "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + "}";
    return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header +
           data;
  };
  CHECK(read_all(npy("<f2", "(1, 1)", std::string("\x00\x3c", 2))).cells == Numbers{1});
  CHECK(read_all(npy("|i1", "(2, 16)", std::string(31, '\4') + '\xff')).cells.back() == 0);
  CHECK_THAT(refusal(npy("<f2", "(1, 1)", std::string("\x00\x3e", 2))),
             EndsWith("is not a whole number of 64 bits"));
  CHECK_THAT(refusal(npy("|i1", "(1, 1)", "\xfe")), ContainsSubstring("is -2"));
  const std::string from_zero("\0\1\2\3\2\3\0\1\1\0\3\2\3\0\0\0", 16);
  CHECK_THAT(refusal(npy("|u1", "(4, 4)", from_zero)), ContainsSubstring("0 can be a value"));
  CHECK(read_all(npy("<u2", "(1, 1)", "\1\1")).cells == Numbers{257});
  CHECK_THAT(refusal(npy("<U1", "(4, 4)", "")), ContainsSubstring("neither an integer"));
  CHECK_THAT(refusal(npy("|u1", "(3, 5)", "")), ContainsSubstring("neither a board"));
  CHECK_THAT(refusal(npy("|u1", "(0, 9, 9)", "")), EndsWith("no boards found"));
  CHECK_THAT(refusal(npy("|u1", "(4194304, 4194304)", "")), ContainsSubstring("above the limit"));
  CHECK_THAT(refusal(npy("<u8", "(16384, 16384)", "")), ContainsSubstring("cut short"));
  CHECK_THAT(refusal(npy("|u1", "(16, 16)", std::string(256, '\1'))),
             EndsWith("--box 2x2 or --box 4x4"));
}
