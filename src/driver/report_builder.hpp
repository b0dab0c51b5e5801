// Turns what the ranks have found into one Report, the same on all of them.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "comm/merge_sorted.hpp"
#include "core/text.hpp"
#include "driver/collector.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// All ranks' counts, and the sums of numbers that tell a check whether it has more to do.
struct GlobalCounts {
  Counts counts;
  std::array<Index, 2> open;
};

/// One allreduce, and an agreement.
GlobalCounts add_up(const Context& context, const Collector& collector,
                    const std::array<Index, 2>& open = {});

/// Collective, and an agreement. It adds up the counts, unless they are `known`. If nothing is
/// listed, that is all, and it allocates nothing. Otherwise `describe`, which is collective too,
/// gets the lowest rows of all ranks, and fills in a violation and its details for each.
Report build_report(const Context& context, Collector& collector,
                    const std::shared_ptr<const Description>& description,
                    FunctionRef<void(const SortedRows&, Listing&)> describe,
                    const std::optional<Counts>& known = std::nullopt);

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
