#pragma once

#include "checks/graph/group_lister.hpp"

namespace gridcheck::detail {

/// Counts the violations of each row's group exactly, where the row is. The graph must have its
/// ghosts and back edges. Nothing here communicates.
class GroupCounter {
 public:
  /// Throws LimitTooLow.
  GroupCounter(const Context& context, const GraphPart& graph);

  /// Also marks, at distance 2. Allocates nothing on a valid colouring.
  void count(const GraphPart& graph, Collector& collector);

  const GroupLister& lister() const { return lister_; }

 private:
  const Context& context_;
  Index longest_;  ///< No group has more members.
  GroupLister lister_;
  Buffer<std::uint8_t> states_;  ///< Of the rows.
  Buffer<Index> tables_;         ///< For the groups that are too long for a thread's own memory.
};

}  // namespace gridcheck::detail
