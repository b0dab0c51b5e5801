#pragma once

#include <vector>

#include <gridcheck/report.hpp>

#include "checks/grid/workspace.hpp"
#include "comm/comm.hpp"

namespace gridcheck::detail {

/// A Locate for boards, which reads each listed group once. With `counts`, it also counts this
/// rank's cells of each violation that came by Route::keys.
void locate_cells(Workspace& workspace, std::uint64_t max_cells, std::vector<Violation>& violations,
                  std::vector<Comm::Tuple>& found, Index* counts);

}  // namespace gridcheck::detail
