// One pass over the entries: all that a valid colouring at distance 1 takes.
#pragma once

#include "checks/graph/graph_part.hpp"

namespace gridcheck::detail {

struct EdgeCounts {
  Index conflicts = 0;  ///< Entries whose ends share a colour. An edge may be several.
  Index foreign = 0;    ///< Entries that name no vertex of this rank.
};

enum class EdgePass {
  first,     ///< Before there are ghosts. Sets GraphPart::boundary.
  boundary,  ///< Only the entries that name a ghost.
  all,
};

/// Throws Error for offsets that do not ascend to the number of entries.
EdgeCounts count_edges(Arena& small, const GraphPart& graph, EdgePass pass);

/// Only that check. Returns the length of the longest row.
Index check_offsets(Arena& small, const GraphPart& graph);

/// Writes the entries that have been counted as conflicts, or with GraphPart::is_symmetric only the
/// cut ones, and returns their number.
Index list_conflicts(Arena& small, const GraphPart& graph, const Links& conflicts);

Index count_uncolored(Arena& small, const GraphPart& graph);
Index count_top_bits(Arena& small, const Column& numbers);

}  // namespace gridcheck::detail
