#include "program/io/format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridcheck::io {
namespace {

const char* name_of(Layout layout) {
  if (layout == Layout::npy) return "a NumPy array";
  if (layout == Layout::board_lines) return "a board a line";
  if (layout == Layout::number_column) return "a cell a line";
  if (layout == Layout::number_lines) return "a board a line, with separators";
  return layout == Layout::character_rows ? "rows of characters" : "rows with separators";
}

std::string name_of(const Shape& shape) {
  if (shape.file) {
    const Indices extents = shape.extents();
    return fmt::format("{}{} grid with the rules of {}", fmt::join(extents, "x"),
                       extents.size() == 1 ? "-cell" : "", shape.file->name);
  }
  if (shape.game == Game::latin) return fmt::format("{0}x{0} Latin square", shape.side());
  const char* game = shape.game == Game::x ? "X Sudoku" : "Sudoku";
  if (shape.game == Game::windoku) game = "windoku";
  return fmt::format("{0}x{0} {1} with {2}x{3} boxes", shape.side(), game, shape.box.rows,
                     shape.box.columns);
}

/// What looks like cells, and is not read as such.
std::string omissions(const Format& format) {
  const Table& table = format.table;
  std::string text;
  if (table.fields > 0)
    text += fmt::format(" in columns {}-{}", table.first + 1, table.first + table.count);
  if (const auto read = format.columns_read(); table.fields == 0 && !read.empty())
    text += fmt::format(" in column{} {}", read.size() > 1 ? "s" : "", fmt::join(read, ","));
  if (!format.columns.arrays.empty()) text += " (" + format.columns.arrays + ')';
  if (!table.header.empty()) text += " under a header";
  return format.skips_sections ? text + ", only [Puzzle] sections" : text;
}

/// Squares as large as the boxes, one cell from the border and from each other.
Family windows(std::int64_t width) {
  const std::int64_t side = width * width;
  std::vector<std::int64_t> offsets{0};
  std::vector<std::int64_t> members;
  for (std::int64_t top = 1; top < side; top += width + 1) {
    for (std::int64_t left = 1; left < side; left += width + 1) {
      for (std::int64_t i = 0; i < side; ++i) {
        members.push_back((top + i / width) * side + left + i % width);
      }
      offsets.push_back(static_cast<std::int64_t>(members.size()));
    }
  }
  return groups(offsets, members).named("window");
}

}  // namespace

Rules Shape::rules() const {
  if (file) return file->rules;
  if (game == Game::latin) return Rules::latin(side());
  const Rules sudoku = Rules::sudoku(box.rows, box.columns);
  if (game == Game::x) return sudoku.with(diagonals());
  return game == Game::windoku ? sudoku.with(windows(box.rows)) : sudoku;
}

std::vector<std::size_t> Format::columns_read() const {
  std::vector<std::size_t> numbers = columns.chosen.empty() ? columns.found : columns.chosen;
  for (std::size_t i = 0; i < table.count; ++i) numbers.push_back(table.first + i);
  for (std::size_t& number : numbers) ++number;
  return numbers;
}

std::string describe(const Format& format) {
  const char* const pairs = format.layout == Layout::npy ? "NumPy arrays of puzzles and solutions"
                                                         : "a puzzle and its solution a line";
  return fmt::format("{}, {}{}, {}", name_of(format.shape),
                     format.columns.has_givens ? pairs : name_of(format.layout), omissions(format),
                     format.notation.describe());
}

}  // namespace gridcheck::io
