#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <gridcheck/report.hpp>

#include "program/io/format.hpp"

namespace gridcheck::cli {

/// Whether a board is flat, and fits a terminal.
bool can_draw(const Rules& rules);

/// Unless NO_COLOR or TERM=dumb says otherwise.
bool wants_colour();

/// The board, with the cells of the report's violations in brackets, and red if in `colour`.
std::string draw(const std::vector<std::int64_t>& cells, const Report& report,
                 const io::Format& format, const Rules& rules, bool colour);

}  // namespace gridcheck::cli
