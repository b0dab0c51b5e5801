// Each record at the head of a file votes for a layout and a length, with as many votes as it then
// has cells. Titles and rules are short or rare, and so lose.
#pragma once

#include <cstdint>
#include <vector>

#include "io/format.hpp"
#include "io/text/records.hpp"

namespace gridcheck::io {

struct DetectedLayout {
  Layout layout = Layout::board_lines;  ///< Rows stand for whole lines of cells too.
  std::int64_t length = 0;
  std::vector<const TextRecord*> voters;  ///< None if no record has cells.
};

DetectedLayout detect_layout(const std::vector<TextRecord>& head, const Table& table,
                             const ReadOptions& options);

}  // namespace gridcheck::io
