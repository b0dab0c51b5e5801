#include "graph/screens.hpp"

#include "comm/record_source.hpp"

namespace gridcheck::detail {

namespace {

/// Colours that agree in their low bits look alike, which only makes a row suspect.
class Palette {
 public:
  /// Returns whether the colour may have been added before.
  KOKKOS_FUNCTION bool add(const Vertex& vertex) {
    if (!vertex.colored) return false;
    const auto color = static_cast<std::uint64_t>(vertex.color);
    std::uint64_t& word = words_[color / 64 % 16];
    const std::uint64_t bit = std::uint64_t{1} << color % 64;
    const bool seen = (word & bit) != 0;
    word |= bit;
    return seen;
  }

 private:
  std::uint64_t words_[16] = {};
};

KOKKOS_INLINE_FUNCTION bool may_repeat(const GraphPart& graph, Index row) {
  Palette palette;
  if (!graph.is_matrix) palette.add(graph.own_vertex(row));
  for (Index entry = graph.offsets[row], end = graph.offsets[row + 1]; entry < end; ++entry) {
    const Vertex other = graph.vertex(graph.neighbor(entry));
    if ((graph.is_matrix || other.index != row) && palette.add(other)) return true;
  }
  return false;
}

/// "Yes" is certain. A long row is bisected, so "no" may only mean that it is not sorted.
KOKKOS_INLINE_FUNCTION bool has_neighbor(const GraphPart& graph, Index row, std::int64_t id) {
  Index low = graph.offsets[row];
  Index high = graph.offsets[row + 1];
  // First as if it were sorted, as most are.
  for (Index begin = low, end = high; begin < end;) {
    const Index middle = begin + (end - begin) / 2;
    const std::int64_t there = graph.neighbor(middle);
    if (there == id) return true;
    (there < id ? begin : end) = there < id ? middle + 1 : middle;
  }
  for (high = lesser(high, low + 128); low < high; ++low) {
    if (graph.neighbor(low) == id) return true;
  }
  return false;
}

}  // namespace

void screen_rows(const Space& space, const GraphPart& graph, bool all, std::uint8_t* suspect) {
  static const std::string screening = "gridcheck::screen::rows";
  static const std::string skipping = "gridcheck::graph::suspect_all";
  for_runs(
      space, all ? skipping : screening, 0, graph.row_count, KOKKOS_LAMBDA(Index begin, Index end) {
        for (Index row = begin; row < end; ++row)
          suspect[row] = all || may_repeat(graph, row) ? 1 : 0;
      });
}

RecordSource screen_edges(const Space& space, const GraphPart& graph, std::uint8_t* suspect) {
  return source_of(
      space, "gridcheck::screen::edges", graph.entry_count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        graph.for_each_entry(begin, end, [&](Index row, std::int64_t id) {
          const Vertex other = graph.vertex(id);
          if (other.index < 0) {
            writer.put(other.rank, {id, graph.rows[row]});
          } else if (writer.records == nullptr &&
                     !has_neighbor(graph, other.index, graph.rows[row])) {
            suspect[other.index] = 1;
          }
        });
      });
}

void screen_back_edges(const Space& space, const GraphPart& graph, const Record* edges, Index count,
                       std::uint8_t* suspect) {
  static const std::string label = "gridcheck::screen::back_edges";
  for_runs(
      space, label, 0, count, KOKKOS_LAMBDA(Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          const Index row = graph.index_of(edges[i].group);
          if (!has_neighbor(graph, row, edges[i].value)) suspect[row] = 1;
        }
      });
}

Index suspect_work(Arena& arena, const GraphPart& graph, const std::uint8_t* suspect) {
  return sum_of(
      arena, "gridcheck::graph::suspect_work", graph.row_count, KOKKOS_LAMBDA(Index row) {
        return suspect[row] != 0 ? graph.offsets[row + 1] - graph.offsets[row] + 1 : 0;
      });
}

}  // namespace gridcheck::detail
