// Parting a line's delimited cells from what stands around them.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "io/format.hpp"
#include "io/text/records.hpp"

namespace gridcheck::io {

/// The first and the last column, from 1, if the user has named a range such as 2-82.
std::optional<std::pair<std::size_t, std::size_t>> column_range(const ReadOptions& options);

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
