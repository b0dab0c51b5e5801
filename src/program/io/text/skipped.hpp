// Whether text that a reader would pass over could hold cells, in any layout and of any size.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridcheck::io {

/// Whether, for some side, it has as many cells in succession as a board, none above that side.
bool may_hold_board(std::string_view text);

/// Whether it has nine cells in succession.
bool may_hold_row(std::string_view text);

/// Lines that are skipped one after another, and so could be the rows of a board.
class SkippedLines {
 public:
  /// Whether a board may be in this line, or in it and those before it.
  bool add(std::string_view text);

 private:
  std::int64_t weight_ = 0;
  std::int64_t lines_ = 0;  ///< With a digit or a letter.
};

}  // namespace gridcheck::io
