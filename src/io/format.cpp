#include "io/format.hpp"

#include <fmt/core.h>

namespace gridcheck::io {
namespace {

const char* name_of(Layout layout) {
  if (layout == Layout::board_lines) return "a board a line";
  return layout == Layout::character_rows ? "rows of characters" : "rows of numbers";
}

std::string name_of(const Shape& shape) {
  if (shape.game == Game::latin) return fmt::format("{0}x{0} Latin square", shape.side());
  return fmt::format("{0}x{0} Sudoku with {1}x{2} boxes", shape.side(), shape.box.rows,
                     shape.box.columns);
}

}  // namespace

Rules Shape::rules() const {
  return game == Game::latin ? Rules::latin(side()) : Rules::sudoku(box.rows, box.columns);
}

std::string describe(const Format& format) {
  return fmt::format("{}, {}, symbols 1 to {}, blank . or 0", name_of(format.shape),
                     name_of(format.layout), spell(format, format.shape.side()));
}

std::string spell(const Format& format, std::int64_t value) {
  if (format.layout == Layout::number_rows || value < 1 || value > max_character_side) {
    return std::to_string(value);
  }
  return {symbols[static_cast<std::size_t>(value - 1)]};
}

}  // namespace gridcheck::io
