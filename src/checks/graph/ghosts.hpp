#pragma once

#include "checks/graph/color_halo.hpp"
#include "halo/directory.hpp"

namespace gridcheck::detail {

/// The vertices of other ranks that this rank's rows name, each once.
class Ghosts {
 public:
  explicit Ghosts(const Context& context) : halo(context), context_(context) {}

  /// Finds them among the cut entries, asks their owners for them, and shows them to
  /// `graph`. Also sets GraphPart::marks. Fails for one that no rank owns. Collective.
  void find(GraphPart& graph, Directory& directory);

  ColorHalo halo;

 private:
  void list(const GraphPart& graph, Buffer<std::int64_t>& ids);
  void sort(const GraphPart& graph, const Buffer<std::int64_t>& ids, const Buffer<int>& owners);

  const Context& context_;
  IdIndex index_;
  Buffer<int> ranks_;
};

/// Throws Error. `bits` are as the caller gave them.
[[noreturn]] void refuse_neighbor(const GraphPart& graph, std::int64_t bits);

}  // namespace gridcheck::detail
