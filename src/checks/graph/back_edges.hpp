#pragma once

#include "checks/graph/color_halo.hpp"

namespace gridcheck::detail {

/// An edge counts whichever way it is stored, so a row also needs the vertices that name it while
/// it does not name them. Where each edge is stored both ways, there are none. At distance 1 only
/// the conflicts matter, and each goes to its lower end, whichever way it is stored.
class BackEdges {
 public:
  explicit BackEdges(const Context& context) : senders(context), context_(context) {}

  /// Shows them to `graph`, which at distance 1 has so many conflicts. Takes those
  /// that it files or sends off that number. Returns false if they do not
  /// fit this rank's memory limit, and perhaps if they do not fit another's. Collective.
  bool find(GraphPart& graph, Index& conflicts);

  /// One for each back edge from another rank's vertex that is no ghost here.
  ColorHalo senders;

 private:
  struct Entries;

  void route(const GraphPart& graph, const Links& conflicts, Entries& sent);
  Index judge(const GraphPart& graph, const Entries& sent, const Entries& received) const;
  void keep_senders(GraphPart& graph, const Entries& sent, const Entries& received);
  void collect(GraphPart& graph, const Links& conflicts, const Links& received);

  const Context& context_;
  Buffer<Index> offsets_;
  Buffer<std::uint32_t> edges_;
};

}  // namespace gridcheck::detail
