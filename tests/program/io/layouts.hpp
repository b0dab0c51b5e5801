// One board as text, in each layout that the readers know.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "reading.hpp"

struct TextBoard {
  int side;
  Numbers cells;
  Numbers puzzle;  ///< For the layouts that have one beside the board.

  /// Valid, with some blanks. Its first row is whole, so that it shows its symbols.
  TextBoard(int box, std::mt19937& random) : side(box * box) {
    Numbers values(side);
    std::iota(values.begin(), values.end(), 1);
    std::shuffle(values.begin(), values.end(), random);
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      cells.push_back(values[(row % box * box + row / box + i) % side]);
      puzzle.push_back(row > 0 && random() % 2 == 0 ? 0 : cells.back());
    }
  }

  std::string rows(const Numbers& all, const std::string& blank, const std::string& gap,
                   const std::string& between_rows) const {
    std::string text;
    for (std::size_t i = 0; i < all.size(); ++i) {
      text += i == 0 ? "" : i % side == 0 ? between_rows : gap;
      if (all[i] == 0) {
        text += blank;
      } else {
        text += gap.empty() ? std::string{"0123456789ABCDEFG"[all[i]]} : std::to_string(all[i]);
      }
    }
    return text;
  }
  std::string word(const Numbers& all) const { return rows(all, ".", "", ""); }
  std::string array(const Numbers& all) const { return "[[" + rows(all, "0", ",", "],[") + "]]"; }
};

struct TextLayout {
  const char* header;
  bool has_pairs;  ///< Else it writes the puzzle alone.
  std::function<std::string(const TextBoard&, const std::string& number)> write;
};

inline std::vector<TextLayout> text_layouts() {
  using B = const TextBoard&;
  using N = const std::string&;
  return {
      {"", false, [](B b, N) { return b.word(b.puzzle) + "\n"; }},
      {"id,board,rating\n", false,
       [](B b, N n) { return n + "," + b.rows(b.puzzle, "0", "", "") + ",2.5\n"; }},
      {"", false, [](B b, N) { return b.word(b.puzzle) + "\teasy\n"; }},
      {"", false, [](B b, N n) { return b.word(b.puzzle) + " # number " + n + "\n"; }},
      {"", false,
       [](B b, N) { return "<game data=\"" + b.rows(b.puzzle, "0", "", "") + "\"/>\n"; }},
      {"puzzle,solution\n", true,
       [](B b, N) { return b.word(b.puzzle) + "," + b.word(b.cells) + "\n"; }},
      {"name,board\n", false,
       [](B b, N) { return "\"Doe, J\",\"" + b.rows(b.puzzle, "0", " ", "\n") + "\"\n"; }},
      {"puzzle;solution\n", true,
       [](B b, N) { return '"' + b.array(b.puzzle) + "\";\"" + b.array(b.cells) + "\"\n"; }},
      {"", false, [](B b, N) { return b.rows(b.puzzle, ".", "", "\n") + "\n\n"; }},
      {"", false,
       [](B b, N n) { return "Grid " + n + "\n" + b.rows(b.puzzle, "0", "", "\n") + "\n"; }},
      {"", false, [](B b, N) { return b.rows(b.puzzle, "0", " ", "\n") + "\n\n"; }},
      {"", false,
       [](B b, N n) { return "# board " + n + "\n" + b.rows(b.puzzle, ".", "\t", "\n") + "\n"; }},
      {"", false, [](B b, N) { return b.rows(b.puzzle, "", ",", "\n") + "\n"; }},
      {"", false, [](B b, N) { return "| " + b.rows(b.puzzle, "-", " | ", " |\n| ") + " |\n\n"; }},
      {"", false, [](B b, N) { return b.rows(b.puzzle, "0", ",", ",") + "\n"; }},
      {"", false, [](B b, N) { return "first," + b.rows(b.puzzle, "0", ",", ",") + ",easy\n"; }},
      {"", false, [](B b, N) { return b.array(b.puzzle) + "\n"; }},
      {"", false, [](B b, N) { return "[[" + b.rows(b.puzzle, "0", " ", "]\n [") + "]]\n"; }},
      {"", false, [](B b, N) { return "[\"" + b.rows(b.puzzle, ".", "", "\",\n \"") + "\"]\n"; }},
      {"", false,
       [](B b, N n) { return "{\"id\": " + n + ", \"puzzle\": \"" + b.word(b.puzzle) + "\"}\n"; }},
      {"", false,
       [](B b, N) { return "{\"input\": \"" + b.rows(b.puzzle, "0", " ", "\\n") + "\"}\n"; }},
      {"", false, [](B b, N) { return "{'grid': " + b.array(b.puzzle) + ", 'tag': None}\n"; }},
      {"", true,
       [](B b, N) {
         return "{\"puzzle\": " + b.array(b.puzzle) + ", \"solution\": " + b.array(b.cells) + "}\n";
       }},
      {"", true, [](B b, N) {
         return "{\n \"puzzle\": \"" + b.word(b.puzzle) + "\",\n \"solution\": \"" +
                b.word(b.cells) + "\"\n}\n";
       }}};
}
