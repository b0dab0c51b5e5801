// Turns what the ranks have found into one list of violations, the same on all of them.
#pragma once

#include <vector>

#include <gridcheck/options.hpp>

#include "driver/violation_collector.hpp"

namespace gridcheck::detail {

/// Adds a tuple {number of the violation, cell} for the lowest cells that this rank knows of each,
/// in ascending order. It may instead give a violation all its cells itself. Must not communicate.
using Locate = FunctionRef<void(std::vector<Violation>&, std::vector<Comm::Tuple>&)>;

/// The lowest violations of all ranks' collectors, of `total` in all, with their cells. Collective.
std::vector<Violation> list_violations(const Comm& comm, ViolationCollector& collector, Index total,
                                       const Options& options, Locate locate);

}  // namespace gridcheck::detail
