// The head of a file as lines and columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/text/records.hpp"
#include "io/text/words.hpp"

namespace gridcheck::io {

/// Where a label stands in 0, 1, 2, ... or A, B, C, ..., where A is 1.
std::optional<std::int64_t> rank_of(std::string_view word);
bool counts_from(std::int64_t first, const Words& words);
bool is_rule(const TextRecord& record);

/// The records that have the commonest number of fields. `top` is how many of them to pass over.
struct HeadTable {
  /// Padding is what a spreadsheet fills with delimiters: empty lines and titles.
  HeadTable(TextRecords& records, bool with_padding);

  /// Whether the first column counts the lines, from the top or anew for each board.
  bool is_index(std::size_t top) const;
  /// Equal values in a column of a board, if boards start at `top`. A wrong start makes many.
  std::size_t repeats(std::size_t top) const;

  bool is_whole;  ///< The head is the file, so that the number of its lines means something.
  std::size_t width = 0;
  std::vector<const TextRecord*> lines;
  std::vector<Words> rows;  ///< The fields of the first few.
};

}  // namespace gridcheck::io
