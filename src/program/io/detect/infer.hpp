// Works out a text file's format from its head.
#pragma once

#include <cstdint>
#include <vector>

#include "program/io/format.hpp"
#include "program/io/text/records.hpp"

namespace gridcheck::io {

/// The format of a file, from its first few records, which stay unread. Throws InputError if no
/// reading fits, or if two do: the message then names the option that settles it.
Format infer_format(TextRecords& records, const ReadOptions& options);

// The steps of infer_format().

/// Finds an index, labels or ratings beside delimited cells, or a header that looks like cells.
/// Throws InputError if either end of the lines could hold the cells.
Table find_table(TextRecords& records, const ReadOptions& options);

/// The cells of the longest field that could be a board with spaces in it, if there is one.
Words spaced_board_in(std::string_view text, const ReadOptions& options);

struct DetectedLayout {
  Layout layout = Layout::board_lines;  ///< Rows stand for whole lines of cells too.
  std::int64_t length = 0;
  std::vector<const TextRecord*> voters;  ///< None if no record has cells.
};

/// Each record at the head of a file votes for a layout and a length, with as many votes as it then
/// has cells. Titles and rules are short or rare, and so lose.
DetectedLayout detect_layout(const std::vector<TextRecord>& head, const Table& table,
                             const ReadOptions& options);

/// For Layout::board_lines, from the records of the head that have a board. Throws Error.
void choose_columns(const std::vector<TextRecord>& head,
                    const std::vector<const TextRecord*>& boards, const ReadOptions& options,
                    Format& format);

/// The format that the first record with cells shows. Throws InputError.
Format format_under_rules(const TextRecords& records, const std::vector<TextRecord>& head,
                          const Table& table, const ReadOptions& options);

}  // namespace gridcheck::io
