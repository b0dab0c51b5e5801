#pragma once

#include "checks/graph/graph_part.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail {

/// Looks up each entry once, on the host, so that later passes read 32-bit indices.
class Naming {
 public:
  explicit Naming(const Context& context) : context_(context) {}

  /// Whether this may be used: on the host, by the default engine, and if the memory has so many
  /// bytes for each of so many vertices and entries.
  static bool fits(const Context& context, Index size, Index bytes) {
    return !context.space().on_device() && context.options.engine == Engine::automatic &&
           size < absent - 1 && context.budget().available() / bytes > size + 4096;
  }

  /// Sets GraphPart::indices for own vertices, and counts the other entries.
  void name_own(GraphPart& graph);
  /// Sets GraphPart::cut and GraphPart::cut_ids.
  void list_cut(GraphPart& graph);
  /// Sets the other indices, once the graph has its ghosts.
  void name_ghosts(GraphPart& graph);

  /// Then sets GraphPart::joined, unless a ghost's colour does not fit the type of this rank's.
  /// Allocates nothing.
  void join_colors(GraphPart& graph);

 private:
  const Context& context_;
  Buffer<std::uint32_t> indices_;
  Buffer<std::uint32_t> cut_;
  Buffer<std::int64_t> cut_ids_;
  Buffer<std::int64_t> joined_;
};

/// For memory that a Validator keeps while its size stays.
template <class T>
T* reuse(Buffer<T>& buffer, Budget& budget, Index count) {
  return buffer.data() != nullptr && buffer.size() == count
             ? buffer.data()
             : buffer.allocate(budget, count, Arena::Mirror::no);
}

}  // namespace gridcheck::detail
