// Finding a row, a board, or a puzzle and its solution, among whatever else a line has.
#pragma once

#include <string_view>
#include <vector>

#include "program/io/format.hpp"
#include "program/io/text/records.hpp"

namespace gridcheck::io {

/// The cells of a board in one piece or with spaces; none unless they are `count`.
Words cells_in(std::string_view board, std::int64_t count);

/// Overwrites `boards` with the fields and the runs of a line that have as many cells as a board.
void find_boards(std::string_view text, const Format& format, Words& boards);

/// Both are empty for a line that has no board, and `givens` for one that has no puzzle beside it.
struct BoardText {
  std::string_view cells;
  std::string_view givens;
};

/// Throws Error for a line that seems to have a damaged board. `started` says whether the file has
/// had a board, after which less passes for a title.
BoardText find_board(const TextRecord& record, const Format& format, bool started);

// Parting a line's delimited cells from what stands around them.

/// `started` says whether the file has had a row: until then, line numbers are the true ones.
inline bool is_header(const TextRecord& record, const Table& table, bool started) {
  return record.text == table.header &&
         (table.header_line == 0 || (!started && record.line == table.header_line));
}

/// Whether a spreadsheet has filled an empty line or a title with delimiters.
bool is_padding(std::string_view text);

/// The part of a line that has the cells, unless the line has other fields than the table.
std::optional<std::string_view> cells_part(std::string_view text, const Table& table);

}  // namespace gridcheck::io
