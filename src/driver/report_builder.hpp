// Turns what the ranks have found into one Report, the same on all of them.
#pragma once

#include <vector>

#include "core/text.hpp"
#include "driver/collector.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// Adds a tuple {number of the violation, cell} for the lowest cells that this rank knows of each,
/// in ascending order. It may instead give a violation all its cells itself.
using Locate = FunctionRef<void(std::vector<Violation>&, std::vector<Comm::Tuple>&)>;

/// Brings the located violations into their public form, and says what their numbers stand for.
using Label = FunctionRef<void(std::vector<Violation>&, Labels&)>;

/// Collective, and an agreement. If nothing is listed, it is one allreduce and allocates nothing.
/// The two functions may throw, and must not communicate, unless `locate` is said to: it is then
/// collective instead.
Report build_report(const Context& context, ViolationCollector& collector, Locate locate,
                    Label label, bool locate_communicates = false);

/// Its last step: fills the i-th violation's cells up to `quota(i)`, for which they have the
/// capacity, from the tuples that a Locate gives. Collective.
void merge_cells(const Comm& comm, const std::vector<Comm::Tuple>& mine,
                 std::vector<Violation>& listed, FunctionRef<Index(Index)> quota);

}  // namespace gridcheck::detail
