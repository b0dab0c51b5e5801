#pragma once

#include <optional>

#include "checks/graph/color_halo.hpp"

namespace gridcheck::detail {

/// An edge counts whichever way it is stored, so a row also needs the vertices that name it while
/// it does not name them. Where each edge is stored both ways, there are none. At distance 1 only
/// the conflicts matter, each at its lower end, so those depend on the colours.
class BackEdges {
 public:
  explicit BackEdges(const Context& context) : context_(context) {}

  /// Shows them to `graph`. Returns false, alike on all ranks, if they do not fit a rank's memory
  /// limit. Collective.
  bool find(GraphPart& graph);

  /// One for each entry of another rank's row that names a vertex here, and may be a back edge.
  /// Empty, on all ranks, if none of those is one.
  std::optional<ColorHalo> senders;

 private:
  /// Gives the IDs of both ends of each, in the order in which they are sent.
  void route_cut_entries(const GraphPart& graph, Buffer<Index>& from, Buffer<Index>& to);
  /// `rows` has the ID that each sender names. Returns how many of those are back edges.
  Index collect(GraphPart& graph, const Buffer<Index>& rows);

  const Context& context_;
  Buffer<Index> offsets_;
  Buffer<Index> edges_;
};

}  // namespace gridcheck::detail
