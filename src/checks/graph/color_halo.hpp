#pragma once

#include "checks/graph/graph_part.hpp"
#include "comm/distributor.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// Keeps copies of other ranks' vertices up to date. Whoever builds it sets a pattern that leads
/// from the owners to the copies, allocates, and fills `sources` and `ids`.
class ColorHalo {
 public:
  explicit ColorHalo(const Context& context) : distributor(context.comm()), context_(context) {}

  /// All but `sources` and `ids`. Local; throws Error.
  Copies allocate();

  /// Fetches the colours, and clears the marks. Each rank waits only for its peers.
  void update(const GraphPart& graph);

  /// Sets the mask of each vertex that has been marked as a copy. Likewise.
  void return_marks(const GraphPart& graph);

  Distributor distributor;
  Buffer<Index> sources;     ///< The index of each vertex that this rank sends.
  Buffer<std::int64_t> ids;  ///< Of each that it receives.

 private:
  const Context& context_;
  Buffer<Color> sent_colors_;
  Buffer<Color> colors_;
  Buffer<std::uint8_t> marks_;
  Buffer<std::uint8_t> returned_marks_;
};

}  // namespace gridcheck::detail
