#include "checks/graph/edges.hpp"

#include "checks/graph/row_kernels.hpp"

namespace gridcheck::detail {

namespace {

struct Sum {
  enum { conflicts, foreign, wrong_offsets, all };
};

/// Between the vertices that have bits.
struct CountEdges {
  static constexpr bool reads_colors = true;
  static constexpr int sums_used = Sum::all;

  template <class Reader>
  KOKKOS_FUNCTION void operator()(const Reader& graph, Index begin, Index end, Sums& sums) const {
    const Index entries = graph.part.neighbors.size;
    const bool is_matrix = graph.part.is_matrix;
    Index foreign = 0;
    Index conflicts = 0;
    Index entry = graph.start(begin);
    if (entry < 0) return void(++sums[Sum::wrong_offsets]);
    for (Index row = begin; row < end; ++row) {
      const Index last = graph.start(row + 1);
      if (last < entry || last > entries) return void(++sums[Sum::wrong_offsets]);
      graph.look_ahead(last);
      const auto mine = is_matrix ? 0 : graph.bits(row);
      for (; GRIDCHECK_LIKELY(entry < last); ++entry) {  // Most rows need only this tight loop.
        const Index index = graph.named(entry);
        if (!GRIDCHECK_LIKELY(graph.has_bits(index))) break;
        if (!GRIDCHECK_LIKELY(graph.bits(index) != mine)) break;
      }
      if (GRIDCHECK_LIKELY(entry == last)) continue;
      Index equal = 0;
      for (; entry < last; ++entry) {
        graph.prefetch_bits(entry);
        if (const Index index = graph.named(entry); graph.has_bits(index)) {
          equal += int{graph.bits(index) == mine} & int{index != row};
          continue;
        }
        ++foreign;
        if (graph.part.boundary != nullptr) graph.part.boundary[row] |= 1U << (entry & 7);
      }
      if (equal == 0 || is_matrix || graph.is_uncolored(mine)) continue;
      conflicts += equal;
      if (graph.part.conflicted != nullptr) graph.part.conflicted[row] = 1;
    }
    sums[Sum::foreign] += foreign;
    sums[Sum::conflicts] += conflicts;
  }
};

/// The index that an entry names, if that has the row's colour; else -1.
GRIDCHECK_COLD Index conflict_at(const GraphPart& part, Index row, Index entry) {
  const GraphReader graph(part);
  const Index index = graph.index_at(entry);
  return index >= 0 && index != row && graph.color(row).conflicts_with(graph.color(index)) ? index
                                                                                           : -1;
}

/// With `count`, also lists their conflicts.
struct CountCutEdges {
  Links links = {};
  Index* count = nullptr;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end,
                                  Sums& sums) const {
    for_each_cut_entry(graph, begin, end, [&](Index row, Index entry) {
      const Index index = graph.index_at(entry);
      if (index < 0 || !graph.color(row).conflicts_with(graph.color(index))) return;
      if (count != nullptr) links.set(advance(count, false), row, index);
      ++sums[Sum::conflicts];
      if (graph.part.conflicted != nullptr) graph.part.conflicted[row] = 1;
    });
  }
};

struct ListConflicts {
  static constexpr bool reads_colors = true;
  static constexpr int sums_used = 1;
  Links links;
  Index* count;
  Index lowest;  ///< Of the indices that are of interest.

  /// A host thread writes each entry to a batch, and keeps it there or not without a branch.
  template <class Reader>
  KOKKOS_FUNCTION void operator()(const Reader& graph, Index begin, Index end,
                                  Sums& /*sums*/) const {
#ifdef GRIDCHECK_DEVICE_CODE
    constexpr int batch = 1;
#else
    constexpr int batch = 256;
#endif
    std::uint32_t rows[batch];
    std::uint32_t vertices[batch];
    int size = 0;
    const auto flush = [&] {
      const Index first = advance(count, false, size);
      for (int k = 0; k < size; ++k) links.set(first + k, rows[k], vertices[k]);
      size = 0;
    };
    for (Index row = begin; (row = next_flagged(graph.part.conflicted, row, end)) < end; ++row) {
      const auto mine = graph.bits(row);
      if (graph.is_uncolored(mine)) continue;
      for (Index entry = graph.start(row), last = graph.start(row + 1); entry < last; ++entry) {
        Index index = graph.named(entry);
        const int conflicts = GRIDCHECK_LIKELY(graph.has_bits(index))
                                  ? int{graph.bits(index) == mine} & int{index != row}
                                  : int{(index = conflict_at(graph.part, row, entry)) >= 0};
        rows[size] = static_cast<std::uint32_t>(row);
        vertices[size] = static_cast<std::uint32_t>(index);
        if ((size += conflicts & int{index >= lowest}) == batch) flush();
      }
    }
    if (size > 0) flush();
  }
};

/// A device has this kernel for the types that its codes mostly have.
Sums count_own_edges(Arena& small, const std::string& label, const GraphPart& graph,
                     const CountEdges& kernel) {
  const bool is_usual = !graph.vertices.given && graph.neighbors.type == CellType::i32 &&
                        size_of(graph.colors.type) == 4 && graph.offsets.type >= CellType::u32 &&
                        graph.offsets.stride == 1 && graph.neighbors.stride == 1 &&
                        graph.colors.stride == 1;
  if (!small.space().on_device() || !is_usual) return sum_all_rows(small, label, graph, kernel);
  if (size_of(graph.offsets.type) == 4)
    return sum_rows<TypedReader<std::uint32_t, int, std::uint32_t>>(small, label, graph, kernel);
  return sum_rows<TypedReader<std::int64_t, int, std::uint32_t>>(small, label, graph, kernel);
}

const std::string& census() {
  static const std::string label = "gridcheck::graph::census";
  return label;
}

struct CheckingEnds {
  GraphPart graph;
  Index* wrong;

  KOKKOS_FUNCTION void operator()(Index /*item*/) const {
    const GraphReader reader(graph);
    const bool has_offsets = graph.offsets.size > 0;
    if ((has_offsets && reader.start(0) != 0) ||
        (has_offsets ? reader.start(graph.rows.count) : 0) != graph.neighbors.size)
      add_to_total(wrong, 1);
  }
};

void check_ends(const Space& space, const GraphPart& graph, Index* wrong) {
  for_each_index(space, census(), 1, CheckingEnds{graph, wrong});
}

[[noreturn]] void refuse_offsets(const GraphPart& graph) {
  if (graph.first_offset != 0) throw Error("offsets must ascend from 1 to one past the last entry");
  throw Error("the offsets must ascend from 0 to the number of neighbours, " +
              std::to_string(graph.neighbors.size));
}

struct MeasuringRows {
  Column offsets;
  Index* longest;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    Index most = 0;
    Index descents = 0;
    for (Index row = begin; row < end; ++row) {
      descents += offsets[row + 1] < offsets[row] ? 1 : 0;
      most = greater(most, difference(offsets[row + 1], offsets[row]));
    }
    sums[0] += descents;
    if (most > load_shared(longest)) Kokkos::atomic_fetch_max(longest, most);
  }
};

struct IsUncolored {
  Column colors;
  std::int64_t none;

  KOKKOS_FUNCTION Index operator()(Index i) const { return colors[i] == none ? 1 : 0; }
};

struct HasTopBit {
  Column numbers;

  KOKKOS_FUNCTION Index operator()(Index i) const { return numbers[i] < 0 ? 1 : 0; }
};

}  // namespace

EdgeCounts count_edges(Arena& small, const GraphPart& graph, EdgePass pass) {
  static const std::string label = "gridcheck::graph::edges";
  const Arena::Frame frame(small);
  auto* const wrong = small.take_zeros<Index>(1);
  if (pass == EdgePass::first) check_ends(small.space(), graph, wrong);
  Sums sums;
  if (pass != EdgePass::boundary) sums = count_own_edges(small, label, graph, CountEdges{});
  if (*small.download(wrong, 1) + sums[Sum::wrong_offsets] != 0) refuse_offsets(graph);
  if (graph.ghosts.count > 0 && graph.joined.size == 0) {
    sums[Sum::conflicts] +=
        sum_runs<1>(small, label, 0, cut_items(graph), WithReader<CountCutEdges>{graph, {}})[0];
  }
  return {sums[Sum::conflicts], sums[Sum::foreign]};
}

Index check_offsets(Arena& small, const GraphPart& graph) {
  const Arena::Frame frame(small);
  auto* const ends = small.take_zeros<Index>(2);  // Whether they are wrong, and the longest row.
  check_ends(small.space(), graph, ends);
  const Index descents =
      sum_runs<1>(small, census(), 0, graph.rows.count, MeasuringRows{graph.offsets, ends + 1})[0];
  const Index* const found = small.download(ends, 2);
  if (descents + found[0] != 0) refuse_offsets(graph);
  return found[1];
}

Index list_conflicts(Arena& small, const GraphPart& graph, const Links& conflicts) {
  static const std::string label = "gridcheck::graph::conflicts";
  if (conflicts.count == 0) return 0;
  const Arena::Frame frame(small);
  auto* const count = small.take_zeros<Index>(1);
  if (graph.is_symmetric && 8 * graph.cut_count < graph.neighbors.size) {
    return sum_runs<1>(small, label, 0, cut_items(graph),
                       WithReader<CountCutEdges>{graph, {conflicts, count}})[0];
  }
  sum_all_rows(small, label, graph,
               ListConflicts{conflicts, count, graph.is_symmetric ? graph.vertices.count : 0});
  return *small.download(count, 1);
}

Index count_uncolored(Arena& small, const GraphPart& graph) {
  if (!graph.uncolored.exists) return 0;
  const Column colors = graph.colors;
  const std::int64_t none = graph.uncolored.bits;
  return sum_of(small, census(), colors.size, IsUncolored{colors, none});
}

Index count_top_bits(Arena& small, const Column& numbers) {
  return sum_of(small, census(), numbers.size, HasTopBit{numbers});
}

}  // namespace gridcheck::detail
