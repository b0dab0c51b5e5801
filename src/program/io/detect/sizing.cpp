#include "program/io/detect/sizing.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/fail.hpp"

namespace gridcheck::io {
namespace {

/// The squarest box with `side` cells. It has one row if the side is prime.
Box squarest_box(std::int64_t side) {
  auto rows = static_cast<std::int64_t>(std::sqrt(static_cast<double>(side)));
  while (side % rows != 0) --rows;
  return {rows, side / rows};
}

std::string option(const Box& box) { return fmt::format("--box {}x{}", box.rows, box.columns); }

std::int64_t stated_side(const ReadOptions& options) {
  return options.box ? options.box->rows * options.box->columns
                     : static_cast<std::int64_t>(options.notation.symbols.size());
}

}  // namespace

std::int64_t root_of(std::int64_t n) {
  const std::int64_t root = std::llround(std::sqrt(static_cast<double>(n)));
  return root <= INT32_MAX && root * root == n ? root : 0;
}

Shape shape_of(std::int64_t side, const ReadOptions& options, std::optional<Box> stated,
               std::int64_t max_side) {
  if (side > max_side) detail::fail("a side of {} is above the limit of {}", side, max_side);
  if (options.box) stated = options.box;
  const Box box = stated.value_or(squarest_box(side));
  if (box.rows * box.columns != side) {
    detail::fail("the board is {0}x{0}, but {1} means {2}x{2}", side, option(box),
                 box.rows * box.columns);
  }
  if (options.game == Game::windoku && (box.rows != box.columns || side == 1)) {
    detail::fail(
        "windoku needs square boxes and a side of 4, 9, 16, ..., not {0}x{0} with {1}x{2} boxes",
        side, box.rows, box.columns);
  }
  if (stated || options.game == Game::latin || box.rows == box.columns) return {options.game, box};
  if (box.rows == 1)
    detail::fail("a {0}x{0} board has no Sudoku boxes: for a Latin square give --rules latin",
                 side);
  detail::fail(
      "the boxes of a {0}x{0} board can lie either way: give their rows and columns, as in {1} or "
      "{2}",
      side, option(box), option({box.columns, box.rows}));
}

bool can_be_board(std::int64_t cells, const ReadOptions& options) {
  const std::int64_t side = root_of(cells);
  if (stated_side(options) > 0) return side == stated_side(options);
  return side > 1 &&
         (options.game == Game::latin || cells > max_character_side || squarest_box(side).rows > 1);
}

bool can_be_row(std::int64_t cells, const ReadOptions& options) {
  if (options.file) return cells == *(options.file->rules.extents().end() - 1);
  return stated_side(options) == 0 || cells == stated_side(options);
}

std::string boards_or_rows(std::int64_t cells) {
  return fmt::format(
      "lines of {0} cells can be {1}x{1} boards or the rows of a {0}x{0} board: give {2} or {3}",
      cells, root_of(cells), option(squarest_box(root_of(cells))), option(squarest_box(cells)));
}

}  // namespace gridcheck::io
