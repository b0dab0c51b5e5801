#pragma once

#include <vector>

#include <gridcheck/report.hpp>

#include "checks/grid/workspace.hpp"
#include "comm/comm.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

/// A Locate for boards, which reads each listed group once. With `counts`, it also counts this
/// rank's cells of each violation that came by Route::keys.
void locate_cells(Workspace& workspace, std::uint64_t max_cells, std::vector<Violation>& violations,
                  FoundCells& found, Index* counts);

}  // namespace gridcheck::detail
