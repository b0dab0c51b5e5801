#pragma once

#include "graph/halo.hpp"

namespace gridcheck::detail {

/// An edge counts whichever way it is stored, so a row also needs the vertices that name it while
/// it does not name them. Where each edge is stored both ways, there are none. At distance 1 only
/// the conflicts matter, each at its lower end, so those depend on the colours.
class BackEdges {
 public:
  explicit BackEdges(Resources& resources) : senders(resources), resources_(resources) {}

  /// Shows them to `graph`. Returns false, alike on all ranks, if they do not fit a rank's memory
  /// limit. Collective.
  bool find(GraphPart& graph);

  /// Whether any rank has one from another rank's vertex. Only then need `senders` be updated.
  bool cross_ranks() const { return cross_ranks_; }

  /// One for each entry of another rank that names a vertex of this one.
  Halo senders;

 private:
  void route_cut_entries(const GraphPart& graph, Buffer<std::int64_t>& from,
                         Buffer<std::int64_t>& to);
  Index collect(GraphPart& graph, const Buffer<std::int64_t>& targets);

  Resources& resources_;
  Buffer<Index> offsets_;
  Buffer<Index> edges_;
  bool cross_ranks_ = false;
};

}  // namespace gridcheck::detail
