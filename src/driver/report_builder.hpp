// Turns what the ranks have found into one Report, the same on all of them.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "comm/merge_sorted.hpp"
#include "core/text.hpp"
#include "driver/collector.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// Collective, and an agreement. If nothing is listed, it is one allreduce and allocates nothing.
/// Otherwise `describe`, which is collective too, gets the lowest rows of all ranks, and fills in a
/// violation and its details for each.
Report build_report(const Context& context, Collector& collector,
                    const std::shared_ptr<const Description>& description,
                    FunctionRef<void(const SortedRows&, Listing&)> describe);

/// {number of a violation, cell}, in ascending order.
using FoundCells = std::vector<std::array<Index, 2>>;

/// Fills the i-th violation's cells up to `quota(i)` with the lowest that any rank has found.
/// Collective, and an agreement.
void merge_cells(const Comm& comm, const FoundCells& mine, std::vector<Violation>& listed,
                 FunctionRef<Index(Index)> quota);

/// Finds the lowest cells that this rank knows of each violation, or gives it all its cells itself.
using Locate = FunctionRef<void(std::vector<Violation>&, FoundCells&)>;

/// A `describe` for rows that are Entries. `locate` may throw and must not communicate, unless it
/// is said to be collective.
void describe_entries(const Context& context, const SortedRows& rows, Listing& listing,
                      Locate locate, bool is_collective);

}  // namespace gridcheck::detail
