// Finding the board, or a puzzle and its solution, among whatever else a line has.
#pragma once

#include <string_view>
#include <vector>

#include "io/format.hpp"
#include "io/text/records.hpp"

namespace gridcheck::io {

/// From the head of a file, and those of its records that have a board. Throws
/// std::invalid_argument.
Columns choose_columns(const std::vector<TextRecord>& head,
                       const std::vector<const TextRecord*>& boards, const Format& format,
                       const ReadOptions& options);

/// Both are empty for a line that has no board, and `givens` for one that has no puzzle beside it.
struct BoardText {
  std::string_view cells;
  std::string_view givens;
};

/// Throws std::invalid_argument for a line that seems to have a damaged board. `started` says
/// whether the file has had a board, after which less passes for a title.
BoardText find_board(const TextRecord& record, const Format& format, bool started);

}  // namespace gridcheck::io
