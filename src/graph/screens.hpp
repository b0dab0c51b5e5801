// The screen for distance 2. A row is clear if no colour is twice in it, and it has all its
// vertex's neighbours, as every row of a symmetric graph does. `suspect` has a byte a row.
#pragma once

#include "graph/graph.hpp"

namespace gridcheck::detail {

/// Queues the setting of each row's byte: to 1 if it may have a colour twice, or with `all`.
void screen_rows(const Space& space, const GraphPart& graph, bool all, std::uint8_t* suspect);

/// Makes this rank's rows suspect that lack an edge back to another of its rows. Its records are
/// the edges {to, from} that the rank of `to` must look for with screen_back_edges().
RecordSource screen_edges(const Space& space, const GraphPart& graph, std::uint8_t* suspect);

void screen_back_edges(const Space& space, const GraphPart& graph, const Record* edges, Index count,
                       std::uint8_t* suspect);

/// How many entries the suspect rows have, and one more for each.
Index suspect_work(Arena& arena, const GraphPart& graph, const std::uint8_t* suspect);

}  // namespace gridcheck::detail
