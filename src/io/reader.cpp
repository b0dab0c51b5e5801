#include "io/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "io/infer.hpp"
#include "io/input_error.hpp"
#include "io/parse.hpp"
#include "io/ruled_text.hpp"

namespace gridcheck::io {
namespace {

constexpr std::int64_t chunk_cells = std::int64_t{1} << 22;
constexpr std::int64_t chunk_boards = std::int64_t{1} << 16;

/// Whether the 0s of a board seem to be values, which taken for blanks would hide their repeats.
/// The highest value is then absent, and either the blank is `.` or the board is full. A puzzle can
/// lack just its highest value by chance, so that sign counts only at the start of a file.
template <class Cell>
bool counts_from_zero(const Cell* board, std::int64_t side, std::int64_t dots, bool first) {
  if (dots == 0 && !first) return false;
  const Cell* const end = board + side * side;
  const std::int64_t zeros = std::count(board, end, 0) - dots;
  const bool suspect = dots > 0 ? zeros > 0 : zeros == side;
  return suspect && std::find(board, end, side) == end;
}

}  // namespace

Reader::Reader(const std::string& path, const ReadOptions& options)
    : records_(path), format_(infer_format(records_, options)) {}

template <class Cell>
void Reader::read_record(std::vector<Cell>& cells, std::int64_t count) {
  const std::size_t before = cells.size();
  if constexpr (std::is_same_v<Cell, std::uint8_t>) {
    parse_characters(records_.name(), record_, format_.shape.side(), cells);
  } else if constexpr (std::is_same_v<Cell, std::int64_t>) {
    parse_under(format_, records_.name(), record_, cells);
  } else {
    parse_numbers(records_.name(), record_, cells);
  }
  const auto found = static_cast<std::int64_t>(cells.size() - before);
  if (found == count) return;
  throw InputError(
      records_.name(), record_.line,
      fmt::format("expected {} cells, as on the lines before, but found {}", count, found));
}

template <class Cell>
void Reader::read_board(std::vector<Cell>& cells) {
  const std::int64_t side = format_.shape.side();
  const std::int64_t records = format_.has_rows() ? format_.shape.rows() : 1;
  const std::int64_t line = record_.line;
  const auto cut_short = [&](std::int64_t rows) {
    return InputError(
        records_.name(), line,
        fmt::format("the board that starts here ends after {} of its {} rows", rows, records));
  };

  const std::size_t start = cells.size();
  std::int64_t dots = 0;
  std::int64_t rows_before_gap = 0;
  for (std::int64_t row = 0; row < records; ++row) {
    if (row > 0 && !records_.next(record_)) throw cut_short(row);
    if (record_.after_gap) rows_before_gap = row;
    read_record(cells, format_.shape.cells() / records);
    dots += std::count(record_.text.begin(), record_.text.end(), '.');
  }
  // A gap inside a board and none after it: the board was short, and took rows from the next.
  if (rows_before_gap > 0) {
    const auto& ahead = records_.peek(1);
    if (!ahead.empty() && !ahead.front().after_gap) throw cut_short(rows_before_gap);
  }
  if (!format_.shape.file && counts_from_zero(cells.data() + start, side, dots, boards_ == 0)) {
    throw InputError(records_.name(), line,
                     "0 seems to be a value in this board, but values must start at 1; "
                     "if it is a blank, write every blank as .");
  }
}

bool Reader::next(Chunk& chunk) {
  CellArray empty;
  if (format_.has_numbers()) empty.emplace<1>();
  if (format_.shape.file) empty.emplace<2>();
  if (chunk.cells.index() != empty.index()) chunk.cells = empty;
  chunk.lines.clear();
  chunk.boards_before = boards_;

  const auto room = std::clamp<std::int64_t>(chunk_cells / format_.shape.cells(), 1, chunk_boards);
  const auto fill = [&](auto& cells) {
    cells.clear();
    for (; chunk.boards() < room && records_.next(record_); ++boards_) {
      chunk.lines.push_back(record_.line);
      read_board(cells);
    }
  };
  std::visit(fill, chunk.cells);
  return chunk.boards() > 0;
}

}  // namespace gridcheck::io
