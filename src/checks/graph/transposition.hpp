#pragma once

#include "checks/graph/graph_part.hpp"
#include "counting/keys.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// Matches the entries between this rank's own vertices with their reverses, on host threads. Each
/// vertex gets a list of the higher ones that name it, and compares that with its row.
class Transposition {
 public:
  explicit Transposition(const Context& context) : context_(context) {}

  /// Hands over a row of counts for each key (row, neighbour) that is repeated or lacks its
  /// reverse. Both are indices, and the counts go up to 2. The graph needs its indices, and
  /// checked offsets. A loop that is not allowed becomes a cut entry.
  void run(GraphPart& graph, bool allows_loops, counting::Sink wrong);

 private:
  const Context& context_;
  Buffer<std::uint32_t> named_;  ///< The indices that each row names, the lower ones first.
  Buffer<std::uint32_t> cursors_;
  Buffer<std::uint32_t> ends_;
  Buffer<std::uint32_t> lists_;
  Buffer<std::uint8_t> flags_;
};

}  // namespace gridcheck::detail
