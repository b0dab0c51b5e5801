#pragma once

#include <optional>

#include <gridcheck/board.hpp>
#include <gridcheck/report.hpp>

namespace gridcheck::detail {

/// For one small board in host memory, a setup would take ten times as long as the check. This
/// gives its report if it is valid, and otherwise nothing. Throws Error for cells that do not fit.
std::optional<Report> report_if_small_and_valid(const Board& board);

}  // namespace gridcheck::detail
