#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "program/commands.hpp"
#include "program/io/writer.hpp"
#include "program/random.hpp"
#include "solver/explorer.hpp"

namespace gridcheck::cli {
namespace {

using Numbers = std::vector<std::uint32_t>;

/// A random order of `bands` times `width` lines that keeps the lines of a band together.
Numbers banded_order(std::int64_t bands, std::int64_t width, Random& random) {
  Numbers band_order(static_cast<std::size_t>(bands));
  std::iota(band_order.begin(), band_order.end(), 0U);
  random.shuffle(band_order.data(), bands);
  Numbers order(static_cast<std::size_t>(bands * width));
  std::uint32_t* lines = order.data();
  for (const std::uint32_t band : band_order) {
    std::iota(lines, lines + width, static_cast<std::uint32_t>(band * width));
    random.shuffle(lines, width);
    lines += width;
  }
  return order;
}

/// A cyclic solution with its rows, columns and symbols shuffled. It is never held whole.
class Solution {
 public:
  /// Without boxes, any row and any column may go anywhere.
  Solution(const io::Shape& shape, Random& random)
      : box_(shape.game == io::Game::latin ? io::Box{1, shape.side()} : shape.box),
        rows_(banded_order(box_.columns, box_.rows, random)),
        columns_(banded_order(box_.rows, box_.columns, random)),
        symbols_(banded_order(1, shape.side(), random)) {}

  void get_row(std::size_t index, Numbers& cells) const {
    // The rows of a band are a box's width apart, and each band is one further than the last.
    const std::int64_t row = rows_[index];
    const auto shift = static_cast<std::size_t>(row % box_.rows * box_.columns + row / box_.rows);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = symbols_[(shift + columns_[i]) % symbols_.size()] + 1;
    }
  }

 private:
  io::Box box_;
  Numbers rows_;
  Numbers columns_;
  Numbers symbols_;
};

/// An error copies a cell onto another of its row. No row has two, and neither cell is blanked, so
/// nothing can undo it.
void write_board(const GenerateArguments& arguments, std::int64_t errors, Random& random,
                 io::Writer& writer) {
  const io::Shape& shape = arguments.shape;
  const std::int64_t side = shape.side();
  const Solution solution(shape, random);
  const std::int64_t free_cells = shape.cells() - 2 * errors;
  const std::int64_t blanks =
      std::llround(arguments.blanks.value_or(0) * static_cast<double>(shape.cells()));
  Selection blanked(std::min(blanks, free_cells), free_cells);
  Selection spoiled(errors, side);

  Numbers cells(static_cast<std::size_t>(side));
  for (std::size_t row = 0; row < cells.size(); ++row) {
    solution.get_row(row, cells);
    std::size_t from = cells.size();
    std::size_t to = cells.size();
    if (spoiled.picks(random)) {
      from = static_cast<std::size_t>(random.below(side));
      to = (from + 1 + static_cast<std::size_t>(random.below(side - 1))) % cells.size();
      cells[to] = cells[from];
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i != from && i != to && blanked.picks(random)) cells[i] = 0;
    }
    writer.write_row(cells);
  }
}

/// Blanks cells in a random order, each only if a short search proves that no other value fits
/// there.
void write_unique(const GenerateArguments& arguments, detail::solver::Explorer& explorer,
                  Random& random, io::Writer& writer) {
  const io::Shape& shape = arguments.shape;
  const std::int64_t side = shape.side();
  const Solution solution(shape, random);
  Numbers row(static_cast<std::size_t>(side));
  detail::solver::Codes puzzle;
  for (std::size_t i = 0; i < row.size(); ++i) {
    solution.get_row(i, row);
    puzzle.insert(puzzle.end(), row.begin(), row.end());
  }
  std::int64_t wanted =
      std::llround(arguments.blanks.value_or(1) * static_cast<double>(shape.cells()));
  for (const std::uint32_t cell : banded_order(1, shape.cells(), random)) {
    if (wanted == 0) break;
    const auto code = std::exchange(puzzle[cell], 0);
    const auto other =
        explorer.quick_search(puzzle.data(), {{static_cast<int>(cell), code - 1, false}}, 1, [] {});
    const bool is_needed = other.count > 0 || !other.rest.empty();
    puzzle[cell] = is_needed ? code : 0;
    wanted -= is_needed ? 0 : 1;
  }
  for (auto first = puzzle.begin(); first != puzzle.end(); first += side)
    writer.write_row({first, first + side});
}

}  // namespace

void generate(const GenerateArguments& arguments) {
  const std::int64_t side = arguments.shape.side();
  const std::int64_t errors_each = arguments.errors / arguments.boards;
  const std::int64_t errors_left = arguments.errors % arguments.boards;
  const std::int64_t room = side > 1 ? side : 0;
  if (errors_each + (errors_left > 0 ? 1 : 0) > room) {
    throw std::invalid_argument(
        fmt::format("--errors {0} is too many: a {1}x{1} board has room for {2}", arguments.errors,
                    side, room));
  }

  constexpr std::int64_t largest_unique = 64;
  if (arguments.unique && side > largest_unique)
    throw std::invalid_argument(fmt::format("--unique takes a side of at most {}", largest_unique));
  std::optional<detail::solver::Explorer> explorer;
  if (arguments.unique) explorer.emplace(arguments.shape.rules());

  io::Writer writer(arguments.output, side, arguments.boards);
  Random random(arguments.seed);
  Selection one_more(errors_left, arguments.boards);
  for (std::int64_t board = 0; board < arguments.boards; ++board) {
    if (explorer) {
      write_unique(arguments, *explorer, random, writer);
    } else {
      write_board(arguments, errors_each + (one_more.picks(random) ? 1 : 0), random, writer);
    }
  }
  writer.commit();
}

}  // namespace gridcheck::cli
