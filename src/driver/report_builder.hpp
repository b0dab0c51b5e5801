// Turns what the ranks have found into one Report, the same on all of them.
#pragma once

#include <vector>

#include "core/text.hpp"
#include "driver/context.hpp"
#include "driver/violation_collector.hpp"

namespace gridcheck::detail {

/// Adds a tuple {number of the violation, cell} for the lowest cells that this rank knows of each,
/// in ascending order. It may instead give a violation all its cells itself.
using Locate = FunctionRef<void(std::vector<Violation>&, std::vector<Comm::Tuple>&)>;

/// Brings the located violations into their public form, and says what their numbers stand for.
using Label = FunctionRef<void(std::vector<Violation>&, Labels&)>;

/// Collective, and an agreement. If nothing is listed, it is one allreduce and allocates nothing.
/// The two functions must not communicate, and may throw.
Report build_report(const Context& context, ViolationCollector& collector, Locate locate,
                    Label label);

}  // namespace gridcheck::detail
