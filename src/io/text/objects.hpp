// JSON objects that stand on one line.
#pragma once

#include <cstddef>
#include <string_view>

namespace gridcheck::io {

/// The length of the object, array or string that starts the text; npos if it does not end there.
std::size_t length_of_value(std::string_view text);

/// Whether a line of an object ends within a string, or within an array that has begun its cells.
bool stops_among_cells(std::string_view line);

/// The array or string with the board: the member named `key` if there is one, else the only array
/// of cells, else an array of objects. Empty if it has neither. Throws Error if it has more than
/// one board.
std::string_view board_member(std::string_view object, std::string_view key);

}  // namespace gridcheck::io
