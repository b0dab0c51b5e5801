#include "program/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace gridcheck::cli {

bool can_draw(const Rules& rules) {
  constexpr std::int64_t largest = 25;
  const Indices& extents = rules.extents();
  return extents.size() == 2 && extents[0] <= largest && extents[1] <= largest;
}

bool wants_colour() {
  const char* const refusal = std::getenv("NO_COLOR");
  const char* const terminal = std::getenv("TERM");
  return (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::string draw(const std::vector<std::int64_t>& cells, const Report& report,
                 const io::Format& format, const Rules& rules, bool colour) {
  std::vector<bool> offends(cells.size());
  for (const Violation& violation : report.violations()) {
    for (const std::int64_t cell : violation.cells) offends[cell] = true;
  }
  std::vector<std::string> words;
  std::size_t width = 1;
  for (const std::int64_t cell : cells) {
    words.push_back(cell == rules.values().blank() ? "." : format.notation.spell(cell));
    width = std::max(width, words.back().size());
  }

  const std::int64_t rows = rules.extents()[0];
  const std::int64_t columns = rules.extents()[1];
  const bool has_boxes = !format.shape.file && format.shape.game != io::Game::latin;
  const io::Box box = has_boxes ? format.shape.box : io::Box{rows, columns};
  std::string rule = "  ";
  for (std::int64_t column = 0; column < columns; column += box.columns)
    rule += (column > 0 ? "+" : "") + std::string(box.columns * (width + 2), '-');

  std::string text;
  for (std::int64_t row = 0; row < rows; ++row) {
    if (row > 0 && row % box.rows == 0) text += rule + '\n';
    text += "  ";
    for (std::int64_t column = 0; column < columns; ++column) {
      const std::int64_t cell = row * columns + column;
      if (column > 0 && column % box.columns == 0) text += '|';
      const std::string word = fmt::format("{:>{}}", words[cell], width);
      if (!offends[cell]) {
        text += ' ' + word + ' ';
      } else {
        text += colour ? "\x1b[1;31m[" + word + "]\x1b[0m" : '[' + word + ']';
      }
    }
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

}  // namespace gridcheck::cli
