#include "graph/graph.hpp"

#include "comm/record_source.hpp"

namespace gridcheck::detail {

namespace {

constexpr const char* census = "gridcheck::graph::census";

}  // namespace

Index last_offset(Arena& arena, const Column& offsets) {
  const Index wrong = sum_of(
      arena, census, offsets.size, KOKKOS_LAMBDA(Index i) {
        return (i == 0 ? offsets[0] != 0 : offsets[i] < offsets[i - 1]) ? 1 : 0;
      });
  if (wrong > 0) return -1;
  return sum_of(
      arena, census, lesser(offsets.size, 1),
      KOKKOS_LAMBDA(Index) { return offsets[offsets.size - 1]; });
}

Index count_top_bits(Arena& arena, const Column& numbers) {
  return sum_of(
      arena, census, numbers.size, KOKKOS_LAMBDA(Index i) { return numbers[i] < 0 ? 1 : 0; });
}

Index count_uncolored(Arena& arena, const GraphPart& graph) {
  return sum_of(
      arena, census, graph.uncolored.exists ? graph.colors.size : 0,
      KOKKOS_LAMBDA(Index i) { return graph.own_vertex(i).colored ? 0 : 1; });
}

Index count_foreign_entries(Arena& arena, const GraphPart& graph) {
  return sum_of(
      arena, census, graph.entry_count,
      KOKKOS_LAMBDA(Index entry) { return graph.index_of(graph.neighbor(entry)) < 0 ? 1 : 0; });
}

RecordSource own_indices(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::own_indices", graph.colors.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index i = begin; i < end; ++i) writer.put(graph.rank, {graph.vertices[i], i});
      });
}

RecordSource own_colors(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::own_colors", graph.colors.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index i = begin; i < end; ++i) {
          const Vertex vertex = graph.own_vertex(i);
          const Record record{graph.vertices[i], vertex.color,
                              2 * Index{graph.rank} + (vertex.colored ? 1 : 0)};
          writer.put(owner(record, Key::group, graph.ranks), record);
        }
      });
}

RecordSource foreign_neighbors(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::foreign_neighbors", graph.entry_count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index entry = begin; entry < end; ++entry) {
          const std::int64_t id = graph.neighbor(entry);
          if (graph.index_of(id) < 0) writer.put(graph.rank, {id, 0, -1});
        }
      });
}

RecordSource questions(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::questions", graph.ghosts.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index slot = begin; slot < end; ++slot) {
          if (graph.ghosts.states[slot] == Slots::empty || graph.ghosts.records[slot].cell >= 0)
            continue;
          const Record record{graph.ghosts.records[slot].group, graph.rank};
          writer.put(owner(record, Key::group, graph.ranks), record);
        }
      });
}

RecordSource answers(const Space& space, const Slots& directory, const Record* asked, Index count) {
  return source_of(
      space, "gridcheck::graph::answers", count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index i = begin; i < end; ++i) {
          const Record* known = directory.find(asked[i]);
          if (known != nullptr) writer.put(static_cast<int>(asked[i].value), *known);
        }
      });
}

void enter_answers(const Space& space, const GraphPart& graph, const Record* answered,
                   Index count) {
  static const std::string label = "gridcheck::graph::enter_answers";
  for_runs(
      space, label, 0, count, KOKKOS_LAMBDA(Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          Record& ghost = *graph.ghosts.find(answered[i]);
          ghost.value = answered[i].value;
          ghost.cell = answered[i].cell;
        }
      });
}

RecordSource conflicts(const Space& space, const GraphPart& graph) {
  return source_of(
      space, "gridcheck::graph::conflicts", graph.entry_count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        graph.for_each_entry(begin, end, [&](Index row, std::int64_t id) {
          const Vertex other = graph.vertex(id);
          if (other.color != graph.own_vertex(row).color || !other.colored || other.index == row)
            return;
          const Record record{lesser(graph.rows[row], id), other.color,
                              greater(graph.rows[row], id)};
          writer.put(owner(record, Key::all, graph.ranks), record);
        });
      });
}

RecordSource memberships(const Space& space, const GraphPart& graph, const std::uint8_t* suspect) {
  // After the entries come the vertices themselves.
  const Index entries = graph.entry_count;
  return source_of(
      space, "gridcheck::graph::memberships", entries + (graph.is_matrix ? 0 : graph.row_count), 2,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        graph.for_each_entry(begin, lesser(end, entries), [&](Index row, std::int64_t id) {
          const Vertex other = graph.vertex(id);
          if (suspect[row] != 0 && other.colored)
            writer.put(graph.rank, {graph.rows[row], other.color, id});
          if (graph.is_matrix || (other.index >= 0 && suspect[other.index] == 0)) return;
          const Vertex self = graph.own_vertex(row);
          if (self.colored) writer.put(other.rank, {id, self.color, graph.rows[row]});
        });
        for (Index row = greater(begin - entries, 0); row < end - entries; ++row) {
          const Vertex self = graph.own_vertex(row);
          if (suspect[row] != 0 && self.colored)
            writer.put(graph.rank, {graph.rows[row], self.color, graph.rows[row]});
        }
      });
}

}  // namespace gridcheck::detail
