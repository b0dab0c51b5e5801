#pragma once

#include "checks/graph/color_halo.hpp"

namespace gridcheck::detail {

/// An edge counts whichever way it is stored, so a row also needs the vertices that name it while
/// it does not name them. Where each edge is stored both ways, there are none. At distance 1 only
/// the conflicts matter, each at its lower end, so those depend on the colours.
class BackEdges {
 public:
  explicit BackEdges(const Context& context) : senders(context), context_(context) {}

  /// Shows them to `graph`. Returns false, alike on all ranks, if they do not fit a rank's memory
  /// limit. Collective.
  bool find(GraphPart& graph);

  /// Whether any rank has senders. Only then need they be updated.
  bool cross_ranks() const { return cross_ranks_; }

  /// One for each back edge from another rank's vertex that is no ghost here.
  ColorHalo senders;

 private:
  struct Entries;

  void route_cut_entries(const GraphPart& graph, Entries& sent, Buffer<Index>& sources);
  void keep_senders(GraphPart& graph, const Entries& sent, const Buffer<Index>& sources,
                    const Entries& received);
  void collect(GraphPart& graph, const Entries& received);

  const Context& context_;
  Buffer<Index> offsets_;
  Buffer<Index> edges_;
  bool cross_ranks_ = false;
};

}  // namespace gridcheck::detail
