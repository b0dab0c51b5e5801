#pragma once

#include <optional>

#include "graph/graph.hpp"
#include "keys/key_workspace.hpp"

namespace gridcheck::detail {

/// The tables in which a rank looks up its own vertices and their neighbours.
class Halo {
 public:
  /// Fills them, and points `graph` at them. `other_bytes` of the limit are in use already. Throws
  /// Error for a neighbour that no rank owns. Collective.
  Halo(KeyWorkspace& workspace, GraphPart& graph, Index other_bytes);

  /// What is left of the budget for counting.
  Index room() const;

 private:
  void require(Index more_slots) const;
  void ask_directory();
  void require_owners();

  KeyWorkspace& workspace_;
  GraphPart& graph_;
  Index bytes_;
  std::optional<KeyTable> own_;
  std::optional<KeyTable> ghosts_;
};

}  // namespace gridcheck::detail
