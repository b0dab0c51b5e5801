// Cheap proofs that each edge between this rank's own vertices is stored both ways. "No" may only
// mean that the graph does not suit them. The offsets must have been checked.
#pragma once

#include "checks/graph/graph_part.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// Whether a few entries all lack their reverse. On the host.
bool seems_one_way(const GraphPart& part);

/// For sorted rows, on one host thread. Also proves that only GraphPart::cut_count entries name no
/// own vertex and, except at distance 2, that none is repeated. There must be fewer than 2^32.
bool is_symmetric_in_order(const Context& context, const GraphPart& graph, bool allows_loops,
                           Buffer<std::uint32_t>& cursors);

/// For short rows whose neighbours lie close together, by a search for each edge. Gives nothing for
/// other graphs.
std::optional<bool> is_symmetric_by_search(Arena& small, const GraphPart& graph);

}  // namespace gridcheck::detail
