#include "checks/graph/symmetry.hpp"

#include "checks/graph/naming.hpp"
#include "checks/graph/row_kernels.hpp"

namespace gridcheck::detail {

namespace {

/// If a row has its higher neighbours in order, they come in that order to name it. So a cursor in
/// each row stands at the only place where the next reverse can be. Rows are read by `Step`.
template <int Step>
struct MatchInOrder {
  static constexpr bool reads_colors = false;
  std::uint32_t* cursors;  ///< Entries plus 1, since one may stand before the first.
  bool allows_loops;

  /// Sums the matched entries, if all goes well.
  template <class Reader>
  void operator()(const Reader& graph, Index /*begin*/, Index rows, Sums& sums) const {
    const Index entries = graph.part.neighbors.size;
    const bool minds_repeats = graph.part.distance != 2;
    const auto front = [&](Index row) {
      return Step > 0 ? graph.start(row) : graph.start(row + 1) - 1;
    };
    const auto past = [&](Index row) {
      return Step > 0 ? graph.start(row + 1) : graph.start(row) - 1;
    };
    // Entries wait in a batch, so that their cache misses can overlap.
    constexpr int batch = 1024;
    constexpr int ahead = 64;
    std::pair<std::uint32_t, std::uint32_t> waiting[batch];
    Index matched = 0;
    const auto match = [&](int count) {
      for (int k = -ahead; k < count; ++k) {
        if (k + ahead < count) {
          const Index later = Index{cursors[waiting[k + ahead].first]} - 1;
          graph.prefetch_entry(later);
          if (minds_repeats) graph.prefetch_entry(later - Step);
        }
        if (k < 0) continue;
        const auto [other, row] = waiting[k];
        Index at = Index{cursors[other]} - 1;
        if (minds_repeats && is_below(at - Step, entries) && graph.named(at - Step) == row &&
            at != front(other))
          return false;
        for (; !GRIDCHECK_LIKELY(is_below(at, entries) && graph.named(at) == row); at += Step) {
          if ((past(other) - at) * Step <= 0 || is_below(graph.named(at), rows)) return false;
        }
        cursors[other] = static_cast<std::uint32_t>(at + Step + 1);
      }
      matched += 2 * Index{count};
      return true;
    };
    int size = 0;
    for (Index row = 0; row < rows; ++row) {
      Index entry = front(row);
      graph.prefetch_entry(entry + 256);
      bool may_loop = allows_loops;
      for (const Index stop = past(row); entry != stop; entry += Step) {
        const Index other = graph.named(entry);
        if (is_below(other, row)) {
          prefetch(cursors, other);
          waiting[size++] = {other, row};
          if (size == batch && !match(std::exchange(size, 0))) return;
        } else if (other == row) {
          if (!std::exchange(may_loop, false)) return;
          ++matched;
        } else if (is_below(other, rows)) {
          break;
        }
      }
      cursors[row] = static_cast<std::uint32_t>(entry + 1);
    }
    if (!match(size)) return;
    for (Index row = 0; row < rows; ++row) {
      if ((past(row) - (Index{cursors[row]} - 1)) * Step < 0) return;  // It has left its row.
    }
    sums[0] = matched;
  }
};

/// Whether a row has an entry's neighbour before it too. `seen` is a filter for those, and starts
/// at 0.
template <class Reader>
KOKKOS_FORCEINLINE_FUNCTION bool is_repeat(const Reader& graph, Index first, Index entry,
                                           Index index, std::uint64_t& seen) {
  const std::uint64_t bit = std::uint64_t{1}
                            << (static_cast<std::uint64_t>(index) * 0x9e3779b97f4a7c15U >> 58U);
  const bool may_be = (seen & bit) != 0;
  seen |= bit;
  if (GRIDCHECK_LIKELY(!may_be)) return false;
  while (first < entry && graph.neighbor(first) != graph.neighbor(entry)) ++first;
  return first < entry;
}

/// Looks up only the entries that name a lower index. If each is found, and no two are the same,
/// they match as many that name a higher one: so all, if the numbers agree.
struct TestSymmetry {
  static constexpr bool reads_colors = false;
  enum { unmatched, doubts, given_up, sums_used };

  template <class Reader>
  KOKKOS_FUNCTION void operator()(const Reader& graph, Index begin, Index end, Sums& sums) const {
    const Index rows = graph.part.rows.count;
    // Searches miss the cache where the rows of a large graph do not start near each other's.
    Index patience = graph.part.neighbors.size > 1 << 18 ? 256 : INT32_MAX;
    Index balance = 0;
    for (Index row = begin, before = 0; row < end; ++row) {
      const std::int64_t id = graph.own_id(row);
      const Index first = graph.start(row);
      const Index last = graph.start(row + 1);
      graph.look_ahead(last);
      if (first == last) continue;
      patience += is_below(difference(graph.named(first), before) + 2048, 4096) ? 1 : -1;
      before = graph.named(first);
      if (patience < 0) return void(++sums[given_up]);
      std::uint64_t seen = 0;
      for (Index entry = first; entry < last; ++entry) {
        const Index index = graph.named(entry);
        balance += index > row && index < rows ? 1 : 0;
        if (!is_below(index, row)) continue;
        Index back = graph.start(index);
        const Index stop = graph.start(index + 1);
        while (back < stop && graph.neighbor(back) != id) ++back;
        if (back == stop || is_repeat(graph, first, entry, index, seen))
          return void(++sums[doubts]);
        --balance;
      }
    }
    sums[unmatched] += balance;
  }
};

}  // namespace

bool seems_one_way(const GraphPart& part) {
  const GraphReader graph(part);
  const Index count = lesser(part.neighbors.size, 4);
  for (Index k = 0; k < count; ++k) {
    const Index entry = fraction(part.neighbors.size, k, count);
    const Index row = graph.row_of(entry);
    const Index other = graph.named(entry);
    if (!graph.is_own(other)) return false;
    for (Index back = graph.start(other); back < graph.start(other + 1); ++back) {
      if (graph.named(back) == row) return false;
    }
  }
  return count == 4;
}

bool is_symmetric_in_order(const Context& context, const GraphPart& graph, bool allows_loops,
                           Buffer<std::uint32_t>& cursors) {
  static const std::string label = "gridcheck::graph::in_order";
  const GraphReader reader(graph);
  const Index rows = graph.rows.count;
  Index ascent = 0;
  for (Index k = 0, count = lesser(rows, 32); k < count; ++k) {
    const Index row = fraction(rows, k, count);
    const Index first = reader.start(row);
    for (Index entry = first + 1; entry < lesser(reader.start(row + 1), first + 32); ++entry) {
      const Index before = reader.named(entry - 1);
      const Index next = reader.named(entry);
      if (reader.is_own(before) && reader.is_own(next)) ascent += before < next ? 1 : -1;
    }
  }
  std::uint32_t* const data = reuse(cursors, context.budget(), rows);
  Sums sums;
  context.space().share(label, 1, 1, [&](int, Index, Index) {
    sums = ascent >= 0 ? for_types<MatchInOrder<1>>(graph)(graph, {data, allows_loops}, 0, rows)
                       : for_types<MatchInOrder<-1>>(graph)(graph, {data, allows_loops}, 0, rows);
  });
  return sums[0] == graph.neighbors.size - graph.cut_count;
}

std::optional<bool> is_symmetric_by_search(Arena& small, const GraphPart& graph) {
  static const std::string label = "gridcheck::graph::symmetry";
  if (graph.longest_row > 128) return std::nullopt;
  Sums sums = sum_all_rows(small, label, graph, TestSymmetry{});
  if (sums[TestSymmetry::doubts] == 0 && sums[TestSymmetry::given_up] != 0) return std::nullopt;
  return sums[TestSymmetry::doubts] == 0 && sums[TestSymmetry::unmatched] == 0;
}

}  // namespace gridcheck::detail
