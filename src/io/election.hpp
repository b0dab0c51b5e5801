// Each record at the head of a file votes for a layout and a length, with as many votes as it then
// has cells. Titles and rules are short or rare, and so lose.
#pragma once

#include <cstdint>
#include <vector>

#include "io/format.hpp"
#include "io/records.hpp"

namespace gridcheck::io {

struct Winner {
  Layout layout = Layout::board_lines;  ///< Rows stand for whole lines of cells too.
  std::int64_t length = 0;
  std::vector<const Record*> voters;  ///< None if no record has cells.
};

Winner elect(const std::vector<Record>& head, const Table& table, const ReadOptions& options);

}  // namespace gridcheck::io
