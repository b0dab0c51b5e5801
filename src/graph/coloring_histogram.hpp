#pragma once

#include <vector>

#include "graph/graph_part.hpp"
#include "graph/resources.hpp"
#include "keys/key_workspace.hpp"

namespace gridcheck::detail {

/// The definition of a colouring's violations: records of (group, colour, member) in a hash table.
/// It needs only the ghosts, and works in as many passes as the memory limit asks for.
class ColoringHistogram {
 public:
  /// Counts, and at distance 2 also marks. Collective.
  ColoringHistogram(const Context& context, const Resources& resources, const GraphPart& graph,
                    ViolationCollector& collector);

  /// A Locate, at distance 2.
  void locate(const std::vector<Violation>& listed, std::vector<Comm::Tuple>& found);

 private:
  void count_edges();
  void count_groups();
  void mark(const KeyTable& counts, const HashSlice& groups, RecordStream& replies);

  const GraphPart& graph_;
  KeyWorkspace workspace_;
  const Comm& comm_;
  const Space& space_;
};

}  // namespace gridcheck::detail
