#include "histogram/graph.hpp"

#include "histogram/launch.hpp"

namespace gridcheck::detail {

namespace {

constexpr const char* census = "gridcheck::graph::census";

}  // namespace

Index last_offset(Scratch& scratch, const Column& offsets) {
  const Index wrong = sum_of(
      scratch, census, offsets.size, KOKKOS_LAMBDA(Index i) {
        return (i == 0 ? offsets[0] != 0 : offsets[i] < offsets[i - 1]) ? 1 : 0;
      });
  if (wrong > 0) return -1;
  return sum_of(
      scratch, census, lesser(offsets.size, 1),
      KOKKOS_LAMBDA(Index) { return offsets[offsets.size - 1]; });
}

Index count_top_bits(Scratch& scratch, const Column& numbers) {
  return sum_of(
      scratch, census, numbers.size, KOKKOS_LAMBDA(Index i) { return numbers[i] < 0 ? 1 : 0; });
}

Index count_uncolored(Scratch& scratch, const GraphPart& graph) {
  return sum_of(
      scratch, census, graph.uncolored.exists ? graph.colors.size : 0,
      KOKKOS_LAMBDA(Index i) { return graph.own_vertex(i).colored ? 0 : 1; });
}

Index count_foreign_entries(Scratch& scratch, const GraphPart& graph) {
  return sum_of(
      scratch, census, graph.entry_count,
      KOKKOS_LAMBDA(Index entry) { return graph.index_of(graph.neighbor(entry)) < 0 ? 1 : 0; });
}

Source own_indices(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::own_indices", graph.colors.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        for (Index i = begin; i < end; ++i) outbox.put(graph.rank, {graph.vertices[i], i});
      });
}

Source own_colors(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::own_colors", graph.colors.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        for (Index i = begin; i < end; ++i) {
          const Vertex vertex = graph.own_vertex(i);
          const Item item{graph.vertices[i], vertex.color,
                          2 * Index{graph.rank} + (vertex.colored ? 1 : 0)};
          outbox.put(owner(item, Key::group, graph.ranks), item);
        }
      });
}

Source foreign_neighbors(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::foreign_neighbors", graph.entry_count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        for (Index entry = begin; entry < end; ++entry) {
          const std::int64_t id = graph.neighbor(entry);
          if (graph.index_of(id) < 0) outbox.put(graph.rank, {id, 0, -1});
        }
      });
}

Source questions(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::questions", graph.ghosts.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        for (Index slot = begin; slot < end; ++slot) {
          if (graph.ghosts.states[slot] == Slots::empty || graph.ghosts.items[slot].cell >= 0)
            continue;
          const Item item{graph.ghosts.items[slot].group, graph.rank};
          outbox.put(owner(item, Key::group, graph.ranks), item);
        }
      });
}

Source answers(const Space& space, const Slots& directory, const Item* asked, Index count) {
  return source_of(
      space, "gridcheck::graph::answers", count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        for (Index i = begin; i < end; ++i) {
          const Item* known = directory.find(asked[i]);
          if (known != nullptr) outbox.put(static_cast<int>(asked[i].value), *known);
        }
      });
}

void enter_answers(const Space& space, const GraphPart& graph, const Item* answered, Index count) {
  static const std::string label = "gridcheck::graph::enter_answers";
  for_runs(
      space, label, 0, count, KOKKOS_LAMBDA(Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          Item& ghost = *graph.ghosts.find(answered[i]);
          ghost.value = answered[i].value;
          ghost.cell = answered[i].cell;
        }
      });
}

Source conflicts(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::conflicts", graph.entry_count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        graph.for_each_entry(begin, end, [&](Index row, std::int64_t id) {
          const Vertex other = graph.vertex(id);
          if (other.color != graph.own_vertex(row).color || !other.colored || other.index == row)
            return;
          const Item item{lesser(graph.rows[row], id), other.color, greater(graph.rows[row], id)};
          outbox.put(owner(item, Key::all, graph.ranks), item);
        });
      });
}

Source memberships(const Space& space, const GraphPart& graph, const std::uint8_t* suspect) {
  // After the entries come the vertices themselves.
  const Index entries = graph.entry_count;
  return source_of(
      space, "gridcheck::graph::memberships", entries + (graph.is_matrix ? 0 : graph.row_count), 2,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        graph.for_each_entry(begin, lesser(end, entries), [&](Index row, std::int64_t id) {
          const Vertex other = graph.vertex(id);
          if (suspect[row] != 0 && other.colored)
            outbox.put(graph.rank, {graph.rows[row], other.color, id});
          if (graph.is_matrix || (other.index >= 0 && suspect[other.index] == 0)) return;
          const Vertex self = graph.own_vertex(row);
          if (self.colored) outbox.put(other.rank, {id, self.color, graph.rows[row]});
        });
        for (Index row = greater(begin - entries, 0); row < end - entries; ++row) {
          const Vertex self = graph.own_vertex(row);
          if (suspect[row] != 0 && self.colored)
            outbox.put(graph.rank, {graph.rows[row], self.color, graph.rows[row]});
        }
      });
}

}  // namespace gridcheck::detail
