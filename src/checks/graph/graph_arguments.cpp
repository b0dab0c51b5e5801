#include "checks/graph/graph_arguments.hpp"

#include "core/fail.hpp"

namespace gridcheck::detail {

Names names_of(const std::optional<Cells>& ids, Index origin, Index count, const char* of) {
  if (!ids) return {false, {}, count, 0, 0, origin};
  const Column column = column_of(*ids, "IDs");
  if (column.size != count) fail("there are {} IDs for {} {}", column.size, count, of);
  return {true, column, count, 0, order_of(column)};
}

GraphPart part_of(const GraphSpec& graph) {
  GraphPart part;
  part.offsets = column_of(graph.offsets, "offsets");
  part.neighbors = column_of(graph.neighbors, "neighbours");
  part.first_offset = graph.origin;
  part.rows = names_of(graph.ids, graph.origin, greater(0, part.offsets.size - 1), "rows");
  return part;
}

void set_mask(GraphPart& graph, const std::optional<Output<std::uint8_t>>& mask, Index size,
              bool on_device, const char* of) {
  graph.mask = checked_mask(mask, size, on_device, of);
  for (const Column& column :
       {graph.offsets, graph.neighbors, graph.colors, graph.rows.ids, graph.vertices.ids})
    require_apart(graph.mask, size, column);
}

std::uint64_t whereabouts(const GraphSpec& graph) {
  std::uint64_t digest = whereabouts(0, Access::array(graph.offsets));
  digest = whereabouts(digest, Access::array(graph.neighbors));
  if (graph.ids) digest = whereabouts(digest, Access::array(*graph.ids));
  return graph.mask ? whereabouts(digest, Access::array(*graph.mask)) : digest;
}

}  // namespace gridcheck::detail
