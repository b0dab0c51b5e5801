#include "checks/graph/naming.hpp"

#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail {

void Naming::name_own(GraphPart& graph) {
  const Phase phase("gridcheck::naming");
  graph.indices = reuse(indices_, context_.budget(), graph.neighbors.size);
  graph.cut_count = find_all(context_.small(), graph.own_table(graph.vertices.origin),
                             graph.neighbors, 0, graph.indices);
}

void Naming::list_cut(GraphPart& graph) {
  std::uint32_t* const cut = reuse(cut_, context_.budget(), graph.cut_count);
  graph.cut = cut;
  std::int64_t* const ids = reuse(cut_ids_, context_.budget(), graph.cut_count);
  graph.cut_ids = column_of(cut_ids_);
  if (graph.cut_count == 0) return;
  vectorized([=, indices = graph.indices, count = graph.neighbors.size](auto) {
    std::uint32_t* next = cut;
    for_each_where<std::uint32_t>(
        count, [=](Index entry) { return indices[entry] == absent; },
        [&](Index entry) { *next++ = static_cast<std::uint32_t>(entry); });
  });
  const GraphReader reader(graph);
  for (Index i = 0, count = graph.cut_count; i < count; ++i) ids[i] = reader.neighbor(cut[i]);
}

void Naming::name_ghosts(GraphPart& graph) {
  if (graph.cut_count == 0) return;
  joined_.allocate(context_.budget(), graph.vertices.count + graph.ghosts.count);
  Buffer<std::uint32_t> found;
  find_all(context_.small(), graph.ghost_table, graph.cut_ids, graph.vertices.count,
           found.allocate(context_.budget(), graph.cut_count, Arena::Mirror::no));
  for (Index i = 0; i < found.size(); ++i) graph.indices[graph.cut[i]] = found.data()[i];
  graph.cut_ids = {};
  cut_ids_.release();
}

void Naming::join_colors(GraphPart& graph) {
  static const std::string label = "gridcheck::graph::join";
  graph.joined = {};
  if (joined_.size() == 0) return;
  const auto join = [&](auto* joined) {
    using Bits = std::remove_pointer_t<decltype(joined)>;
    const Index own = graph.vertices.count;
    for (Index i = 0; i < graph.ghosts.count; ++i) {
      const auto [bits, exists] = graph.ghosts.colors[i];
      joined[own + i] = static_cast<Bits>(bits);
      if (joined[own + i] != bits || graph.uncolored.is(bits) == (exists != 0)) return;
    }
    context_.space().share(label, own, static_cast<int>(lesser(1 + own / 16384, 64)),
                           [=, colors = graph.colors](int, Index begin, Index end) {
                             for (Index i = begin; i < end; ++i)
                               joined[i] = static_cast<Bits>(colors[i]);
                           });
    graph.joined = {joined, cell_type<Bits>(), 1, joined_.size()};
  };
  if (graph.colors.type >= CellType::u64 || graph.colors.type == CellType::u32)
    return join(joined_.data());
  join(reinterpret_cast<std::int32_t*>(joined_.data()));
}

}  // namespace gridcheck::detail
