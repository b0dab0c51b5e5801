// What one record is, once the format is known. That depends on no other record, so any part of a
// file can be parsed alone.
#pragma once

#include <cstdint>

#include "program/io/chunk.hpp"
#include "program/io/format.hpp"
#include "program/io/text/columns.hpp"
#include "program/io/text/records.hpp"

namespace gridcheck::io {

struct Parsed {
  enum class Kind : std::uint8_t {
    cells,    ///< A row, or a whole board.
    ignored,  ///< Such as a rule.
    title,    ///< It may stand only between boards,
    number,   ///< and so may this.
  };
  Kind kind = Kind::ignored;
  bool is_like_row = false;   ///< For a title: it may be a row of another size or alphabet.
  BoardText board = {};       ///< For Layout::board_lines: views into the record.
  bool is_in_series = false;  ///< It is numbered like the first board's title, so a board is due.
};

bool has_byte_cells(const Format& format);

/// Empties the chunk's cells and givens, and gives the cells the type that suits the format.
void clear_cells(const Format& format, Chunk& chunk);

/// Appends the record's cells, if it has any. `started` says whether the file has had a row. Throws
/// Error for a damaged record.
Parsed parse_record(const Format& format, const TextRecord& record, bool started, Chunk& chunk);

}  // namespace gridcheck::io
