// What the kernels on graphs share. For files that include Kokkos.
#pragma once

#include <string>

#include "checks/graph/typed_reader.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

/// The first row from `row` on, and below `end`, whose flag is set; or `end`. Null has all set.
KOKKOS_INLINE_FUNCTION Index next_flagged(const std::uint8_t* flags, Index row, Index end) {
  if (flags == nullptr) return row;
  for (std::uint64_t eight = 0; row + 8 <= end; row += 8) {
    __builtin_memcpy(&eight, flags + row, 8);
    if (eight != 0) break;
  }
  while (row < end && flags[row] == 0) ++row;
  return row;
}

/// Where the runs for for_each_cut_entry() end.
inline Index cut_items(const GraphPart& graph) {
  return graph.indices != nullptr || graph.cut_count == 0 ? graph.cut_count : graph.rows.count;
}

/// Calls `visit(row, entry)` for a run's share of the entries that name a ghost.
template <class Visit>
KOKKOS_INLINE_FUNCTION void for_each_cut_entry(const GraphReader& graph, Index begin, Index end,
                                               const Visit& visit) {
  if (const std::uint32_t* const cut = graph.part.cut; cut != nullptr) {
    for (Index i = begin, row = 0; i < end; ++i) visit(row = graph.row_of(cut[i], row), cut[i]);
    return;
  }
  const std::uint8_t* const boundary = graph.part.boundary;
  for (Index row = next_flagged(boundary, begin, end); row < end;
       row = next_flagged(boundary, row + 1, end)) {
    const Index first = graph.start(row);
    const Index last = graph.start(row + 1);
    for (unsigned bits = boundary != nullptr ? boundary[row] : 255U; bits != 0; bits &= bits - 1) {
      for (Index entry = first + ((lowest_bit(bits) - first) & 7); entry < last; entry += 8) {
        if (!graph.is_own(graph.named(entry))) visit(row, entry);
      }
    }
  }
}

template <class Kernel, class Reader = GraphReader>
struct WithReader {
  GraphPart graph;
  Kernel kernel;

  template <class... Totals>
  KOKKOS_FUNCTION void operator()(Index begin, Index end, Totals&... sums) const {
    const Reader reader(graph);
    kernel(reader, begin, end, sums...);
  }
};

/// Runs `kernel(reader, begin, end, sums)` for runs that together are all rows, and waits.
template <class Reader = GraphReader, class Kernel>
Sums sum_rows(Arena& small, const std::string& label, const GraphPart& graph,
              const Kernel& kernel) {
  return sum_runs<Kernel::sums_used>(small, label, 0, graph.rows.count,
                                     WithReader<Kernel, Reader>{graph, kernel});
}

/// Queues `kernel(reader, begin, end)` for runs that together are `0..count`.
template <class Kernel>
void for_graph(const Space& space, const std::string& label, const GraphPart& graph, Index count,
               const Kernel& kernel) {
  for_runs(space, label, 0, count, WithReader<Kernel>{graph, kernel});
}

template <class Reader, class Kernel>
__attribute__((flatten)) Sums run_typed(const GraphPart& graph, const Kernel& kernel, Index begin,
                                        Index end) {
  const Kernel mine = kernel;
  Sums sums;
  mine(Reader(graph), begin, end, sums);
  return sums;
}

template <class Kernel>
using TypedRun = Sums (*)(const GraphPart&, const Kernel&, Index, Index);

template <class Kernel, class Offset, class Neighbor, bool Direct>
TypedRun<Kernel> for_colors(const GraphPart& graph) {
  if constexpr (Kernel::reads_colors) {
    const int size = size_of(graph.known_colors().type);
    if (size == 1) return run_typed<TypedReader<Offset, Neighbor, std::uint8_t, Direct>, Kernel>;
    if (size == 2) return run_typed<TypedReader<Offset, Neighbor, std::uint16_t, Direct>, Kernel>;
    if (size == 8) return run_typed<TypedReader<Offset, Neighbor, std::uint64_t, Direct>, Kernel>;
  }
  return run_typed<TypedReader<Offset, Neighbor, std::uint32_t, Direct>, Kernel>;
}

template <class Kernel, class Neighbor>
TypedRun<Kernel> for_offsets(const GraphPart& graph) {
  const bool is_wide = size_of(graph.offsets.type) == 8;
  if (graph.vertices.given && graph.indices == nullptr) {
    return is_wide ? for_colors<Kernel, std::int64_t, Neighbor, true>(graph)
                   : for_colors<Kernel, std::uint32_t, Neighbor, true>(graph);
  }
  return is_wide ? for_colors<Kernel, std::int64_t, Neighbor, false>(graph)
                 : for_colors<Kernel, std::uint32_t, Neighbor, false>(graph);
}

/// On the host, where looking at the types would cost more than the rest, the kernels that read
/// every entry are compiled for the usual ones.
template <class Kernel>
TypedRun<Kernel> for_types(const GraphPart& graph) {
  const auto is_usual = [](const Column& column) {
    return column.stride == 1 && column.type >= CellType::u32;
  };
  const bool is_named = graph.indices != nullptr;
  if (!is_usual(graph.offsets) || graph.known_colors().stride != 1 ||
      (!is_named &&
       ((graph.vertices.given && graph.own.direct == nullptr) || !is_usual(graph.neighbors))))
    return run_typed<GraphReader, Kernel>;
  if (is_named || graph.neighbors.type == CellType::u32)
    return for_offsets<Kernel, std::uint32_t>(graph);
  return graph.neighbors.type == CellType::i32 ? for_offsets<Kernel, std::int32_t>(graph)
                                               : for_offsets<Kernel, std::int64_t>(graph);
}

/// As sum_rows(), for those kernels.
template <class Kernel>
Sums sum_all_rows(Arena& small, const std::string& label, const GraphPart& graph,
                  const Kernel& kernel) {
  const Space& space = small.space();
  if (space.on_device()) return sum_rows(small, label, graph, kernel);
  const Index rows = graph.rows.count;
  const TypedRun<Kernel> run = for_types<Kernel>(graph);
  constexpr Index length = 2048;
  Sums totals;
  space.share(label, divide_up(rows, length), space.threads(), [&](int, Index begin, Index end) {
    Sums sums = run(graph, kernel, begin * length, lesser(end * length, rows));
    for (int k = 0; k < Kernel::sums_used; ++k) add_to_total(&totals[k], sums[k]);
  });
  return totals;
}

}  // namespace gridcheck::detail
