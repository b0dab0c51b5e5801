#include "io/infer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/input_error.hpp"
#include "io/parse.hpp"
#include "io/ruled_text.hpp"

namespace gridcheck::io {
namespace {

std::int64_t root_of(std::int64_t n) {
  return static_cast<std::int64_t>(std::sqrt(static_cast<double>(n)));
}

/// The squarest box with `side` cells. It has one row if the side is prime.
Box squarest_box(std::int64_t side) {
  std::int64_t rows = root_of(side);
  while (side % rows != 0) --rows;
  return {rows, side / rows};
}

std::string box_option(const Box& box) { return fmt::format("--box {}x{}", box.rows, box.columns); }

class Inference {
 public:
  Inference(Records& records, const ReadOptions& options)
      : records_(records), options_(options), first_(records.peek(1).front()) {}

  // The first record is parsed before it is measured, so that a title or a damaged line is
  // refused as such, and not for the size of board that it would imply.
  Format format() {
    if (options_.file) {
      return {{Game::file, {}, options_.file},
              layout_under(options_.file->rules, records_.name(), first_)};
    }
    if (first_.text.find_first_of(spaces) == std::string::npos) {
      std::vector<std::uint8_t> cells;
      parse_characters(records_.name(), first_, max_character_side, cells);
      return of_characters(static_cast<std::int64_t>(cells.size()));
    }
    const std::int64_t side = numbers_in(first_);
    const Record& second = records_.peek(2).back();
    if (numbers_in(second) != side) {
      refuse(fmt::format("this row has {} cells, but that on line {} has {}", side, second.line,
                         numbers_in(second)));
    }
    return {shape_of(side), Layout::number_rows};
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(records_.name(), first_.line, cause);
  }

  std::int64_t numbers_in(const Record& record) const {
    std::vector<std::uint32_t> cells;
    parse_numbers(records_.name(), record, cells);
    return static_cast<std::int64_t>(cells.size());
  }

  void check_windoku(std::int64_t side) const {
    const Box box = options_.box.value_or(squarest_box(side));
    if (box.rows == box.columns && box.rows > 1) return;
    refuse(fmt::format(
        "windoku needs square boxes and a side of 4, 9, 16, ..., not {0}x{0} with {1}x{2} boxes",
        side, box.rows, box.columns));
  }

  Shape shape_of(std::int64_t side) const {
    if (side > max_text_side) {
      refuse(fmt::format("a side of {} is above the limit of {}", side, max_text_side));
    }
    if (options_.game == Game::windoku) check_windoku(side);
    if (options_.box) {
      Shape shape{options_.game, *options_.box};
      if (shape.side() == side) return shape;
      refuse(fmt::format("the board is {0}x{0}, but {1} means {2}x{2}", side, box_option(shape.box),
                         shape.side()));
    }
    const Box box = squarest_box(side);
    if (options_.game == Game::latin || box.rows == box.columns) return {options_.game, box};
    if (box.rows == 1) {
      refuse(
          fmt::format("a {0}x{0} board has no Sudoku boxes: for a Latin square give "
                      "--rules latin",
                      side));
    }
    refuse(
        fmt::format("the boxes of a {0}x{0} board can lie either way: give their rows and "
                    "columns, as in {1} or {2}",
                    side, box_option(box), box_option({box.columns, box.rows})));
  }

  /// A line of `length` characters is a whole board or one row.
  Format of_characters(std::int64_t length) {
    const std::int64_t root = root_of(length);
    bool board = length > 1 && root * root == length && root <= max_character_side;
    bool row = length > 1 && length <= max_character_side;
    if (options_.box) {
      const std::int64_t side = options_.box->rows * options_.box->columns;
      if (length == side * side && side <= max_character_side) {
        return {shape_of(side), Layout::board_lines};
      }
      board = board && !row;
    }
    if (board && row) {
      const bool has_rules = options_.game == Game::latin || squarest_box(root).rows > 1;
      board = has_rules && lines_are_boards(root);
    }
    if (board) return {shape_of(root), Layout::board_lines};
    if (row) return {shape_of(length), Layout::character_rows};
    refuse(
        fmt::format("a line of length {} is neither a board (81 characters for 9x9) nor a row, "
                    "for any side from 2 to {}",
                    length, max_character_side));
  }

  /// Whether lines of side^2 characters are boards of that side, or rows of a larger one.
  bool lines_are_boards(std::int64_t side) {
    const std::int64_t length = side * side;
    const auto& head = records_.peek(static_cast<std::size_t>(length) + 1);
    std::vector<std::uint8_t> cells;
    for (const Record& record : head) parse_characters(records_.name(), record, length, cells);
    const auto above = [&](std::int64_t limit) {
      return std::count_if(cells.begin(), cells.end(), [&](auto cell) { return cell > limit; });
    };
    // Half or more of a large board's values are too high for a small one: a few prove nothing.
    if (4 * above(side) > above(0)) return false;
    const auto count = static_cast<std::int64_t>(head.size());
    if (count < length || (count > length && !head[length].after_gap)) return true;
    refuse(fmt::format(
        "lines of {0} characters can be {1}x{1} boards or the rows of a {0}x{0} "
        "board: give {2} or {3}",
        length, side, box_option(squarest_box(side)), box_option(squarest_box(length))));
  }

  Records& records_;
  ReadOptions options_;
  Record first_;
};

}  // namespace

Format infer_format(Records& records, const ReadOptions& options) {
  if (records.peek(1).empty()) throw InputError(records.name(), "no boards found");
  return Inference(records, options).format();
}

}  // namespace gridcheck::io
