// What a line has for the eye alone.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridcheck::io {

/// Whether the line is a record as it stands: with no comment, markup, brackets or outer spaces.
bool is_bare(std::string_view line);

/// Where the comment starts, or npos. It starts a line, or follows a space or a tab.
std::size_t comment_in(std::string_view text);

/// "[[1, ..." for "board = np.array([[1, ...", and any other text as it is.
std::string_view without_assignment(std::string_view text);

/// Overwrites `out` with the text, less the spaces around it, and with a space for each quote, bar,
/// no-break space and box-drawing character. A table's row with empty cells gets commas for bars.
void remove_markup(std::string_view text, std::string& out);

}  // namespace gridcheck::io
