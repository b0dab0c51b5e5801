// Checks the arrays of a Graph. All throw Error.
#pragma once

#include "checks/graph/access.hpp"
#include "checks/graph/graph_part.hpp"

namespace gridcheck::detail {

inline std::int64_t order_of(const Column& numbers) {
  return numbers.type == CellType::u64 ? unsigned_order : 0;
}

/// `of` says what there are `count` of.
Names names_of(const std::optional<Cells>& ids, Index origin, Index count, const char* of);

/// Its offsets, neighbours and rows.
GraphPart part_of(const GraphSpec& graph);

/// Sets a mask of `size` things, which `of` names.
void set_mask(GraphPart& graph, const std::optional<Output<std::uint8_t>>& mask, Index size,
              bool on_device, const char* of);

std::uint64_t whereabouts(const GraphSpec& graph);

}  // namespace gridcheck::detail
