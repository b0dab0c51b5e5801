// What a line has for the eye alone.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridcheck::io {

/// Whether the line is a record as it stands: with no comment, markup, brackets or outer spaces.
bool is_bare(std::string_view line);

/// Where the comment starts, or npos. It starts a line, or follows a space or a tab, but is not
/// within a field of a table.
std::size_t comment_in(std::string_view text);

/// The delimiter beside the line's first quoted field, or 0 if it has none.
char quoting_delimiter(std::string_view text);

/// A string or a quoted field without delimiters or line ends. If it holds a board, in any layout,
/// that is now its cells with spaces between them.
std::string as_field(std::string_view text);

/// "[[1, ..." for "board = np.array([[1, ...", and any other text as it is.
std::string_view without_assignment(std::string_view text);

/// Overwrites `out` with the text, less the spaces around it, and with a space for each quote, bar,
/// no-break space and box-drawing character. A table's row with empty cells gets commas for bars.
void remove_markup(std::string_view text, std::string& out);

}  // namespace gridcheck::io
