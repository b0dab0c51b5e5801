// How a text table of IDs is laid out. Its first lines decide that for all.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program/io/ids/array.hpp"
#include "program/io/parts/part.hpp"

namespace gridcheck::io {

struct IdTableLayout {
  char delimiter = ' ';  ///< A space stands for any number of spaces and tabs.
  /// A row has this many fields, and may go on with empty ones.
  std::int64_t least_fields = 0;
  std::int64_t most_fields = 0;
  std::int64_t header_line = 0;  ///< 0 if there is no header.
  std::int64_t numbering = -1;   ///< The column that is named after vertices, if one is.
  FilePart body;                 ///< From the first row on.
};

template <class Wire>
void fields(Wire& wire, IdTableLayout& layout) {
  auto delimiter = static_cast<unsigned char>(layout.delimiter);
  wire(delimiter, layout.least_fields, layout.most_fields, layout.header_line, layout.numbering,
       layout.body);
  layout.delimiter = static_cast<char>(delimiter);
}

/// Also sets `columns` to those that are `wanted`, if there is any row. Throws InputError.
IdTableLayout find_table_layout(Input& input, const std::vector<std::string>& wanted,
                                ColumnList& columns);

/// Looks up names and numbers from 1; no wish means all columns. Throws Error.
ColumnList choose_columns(const std::vector<std::string>& wanted,
                          const std::vector<std::string>& names, std::int64_t width);

}  // namespace gridcheck::io
