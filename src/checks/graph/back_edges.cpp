#include "checks/graph/back_edges.hpp"

#include <algorithm>
#include <numeric>

#include "checks/graph/row_kernels.hpp"

namespace gridcheck::detail {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::graph::back_edges";
  return text;
}

/// "Yes" is certain. A long row is bisected, so "no" may only mean that it is not sorted; the edge
/// is then there twice, which does no harm.
template <class Reader>
KOKKOS_INLINE_FUNCTION bool names(const Reader& graph, Index row, std::int64_t id) {
  Index begin = graph.start(row);
  Index end = graph.start(row + 1);
  while (end - begin > 32) {
    const Index middle = begin + (end - begin) / 2;
    (graph.neighbor(middle) <= id ? begin : end) = middle;
  }
  for (; begin < end; ++begin) {
    if (graph.neighbor(begin) == id) return true;
  }
  return false;
}

/// Whether the vertex that a row names must know of that.
KOKKOS_INLINE_FUNCTION bool matters(const GraphReader& graph, Index row, Index named) {
  return graph.part.distance == 2 ||
         (graph.color(row).conflicts_with(graph.color(named)) && graph.key(named) < graph.key(row));
}

/// Counts each row's back edges in `cursors`. With `edges`, puts them where those say.
struct Writer {
  Index* cursors;
  Index* edges;
  bool alone;

  KOKKOS_FUNCTION void add(Index row, Index vertex) const {
    const Index place = advance(&cursors[row], alone);
    if (edges != nullptr) edges[place] = vertex;
  }
};

struct OwnBackEdges {
  static constexpr bool reads_colors = true;
  Writer writer;

  template <class Reader>
  KOKKOS_FUNCTION void operator()(const Reader& graph, Index begin, Index end) const {
    const bool only_conflicts = graph.part.distance == 1;
    const std::int64_t order = graph.part.vertices.order;
    for (Index row = begin; row < end; ++row) {
      const std::int64_t id = graph.own_id(row);
      const Index last = graph.start(row + 1);
      graph.look_ahead(last);
      for (Index entry = graph.start(row); entry < last; ++entry) {
        const Index named = graph.named(entry);
        if (!graph.is_own(named) || named == row) continue;
        if (only_conflicts && (graph.own_bits(named) != graph.own_bits(row) ||
                               (graph.own_id(named) ^ order) > (id ^ order)))
          continue;
        if (!names(graph, named, id)) writer.add(named, row);
      }
    }
  }
};

/// Turns the ID that a sender names into its row, or into -1 where that is no back edge. Gives 1
/// where it is one.
struct ResolveReceived {
  GraphPart part;
  Index* rows;
  const std::int64_t* senders;

  KOKKOS_FUNCTION Index operator()(Index i) const {
    const GraphReader graph(part);
    const Index row = graph.own_index(rows[i]);
    rows[i] = graph.is_own(row) && !names(graph, row, senders[i]) ? row : -1;
    return rows[i] >= 0 ? 1 : 0;
  }
};

struct ReceivedBackEdges {
  Writer writer;
  const Index* rows;
  Index first_sender;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (rows[i] >= 0) writer.add(rows[i], first_sender + i);
  }
};

/// Counts the entries that name a ghost or, with `rows`, lists them.
struct CutEntries {
  Index* count;
  bool alone;
  Index* rows = nullptr;
  Index* ghosts = nullptr;
  int* ranks = nullptr;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for_each_cut_entry(graph, begin, end, [&](Index row, Index entry) {
      const Index ghost = graph.part.ghost_table.find(graph.neighbor(entry));
      if (ghost < 0 || !matters(graph, row, graph.part.vertices.count + ghost)) return;
      const Index i = advance(count, alone);
      if (rows == nullptr) return;
      rows[i] = row;
      ghosts[i] = graph.part.vertices.count + ghost;
      ranks[i] = graph.part.ghost_ranks[ghost];
    });
  }
};

struct PlaceCutEntries {
  CutEntries listed;
  const Index* places;
  Index* sources;
  std::int64_t* from;
  std::int64_t* to;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index i = begin; i < end; ++i) {
      sources[places[i]] = listed.rows[i];
      from[places[i]] = graph.id(listed.rows[i]);
      to[places[i]] = graph.id(listed.ghosts[i]);
    }
  }
};

}  // namespace

void BackEdges::route_cut_entries(const GraphPart& graph, Buffer<Index>& from, Buffer<Index>& to) {
  const Space& space = context_.space();
  Budget& budget = context_.budget();
  Arena& small = context_.small();
  const Arena::Frame frame(small);
  auto* const counts = small.take_zeros<Index>(2);
  for_graph(space, label(), graph, graph.rows.count, CutEntries{counts, works_alone(space)});
  const Index count = *small.download(counts, 1);

  Buffer<Index> lists;
  Buffer<int> ranks;
  Index* const rows = lists.allocate(budget, 3 * count, Arena::Mirror::no);
  Index* const places = rows + 2 * count;
  const CutEntries listed{counts + 1, works_alone(space), rows, rows + count,
                          ranks.allocate(budget, count, Arena::Mirror::no)};
  const PlaceCutEntries placed{listed, places, senders->sources.allocate(budget, count),
                               from.allocate(budget, count), to.allocate(budget, count)};
  for_graph(space, label(), graph, graph.rows.count, listed);
  senders->distributor.route(small, ranks.data(), count, places);
  for_graph(space, label(), graph, count, placed);
  space.fence();
}

Index BackEdges::collect(GraphPart& graph, const Buffer<Index>& rows) {
  const Space& space = context_.space();
  const Index received = rows.size() == 0
                             ? 0
                             : sum_of(context_.small(), label(), rows.size(),
                                      ResolveReceived{graph, rows.data(), senders->ids.data()});
  if (graph.is_symmetric && received == 0) return 0;
  const auto pass = [&](Index* cursors, Index* edges, bool has_own) {
    const Writer writer{cursors, edges, works_alone(space)};
    if (has_own) for_all_rows(space, label(), graph, OwnBackEdges{writer});
    for_each_index(
        space, label(), rows.size(),
        ReceivedBackEdges{writer, rows.data(), graph.vertices.count + graph.ghosts.count});
  };
  // Counted two places on and summed, the cursors stand one place on, and end as the offsets.
  Index* const offsets = offsets_.allocate(context_.budget(), graph.rows.count + 2);
  offsets_.zero();
  pass(offsets + 2, nullptr, !graph.is_symmetric);
  Index* const counts = offsets_.download();
  Index* const end = counts + offsets_.size();
  if (std::all_of(counts, end, [](Index count) { return count == 0; })) {
    offsets_.release();
    return 0;
  }
  graph.most_back_edges = *std::max_element(counts, end);
  std::partial_sum(counts, end, counts);
  const Index total = end[-1];
  offsets_.upload();
  pass(offsets + 1, edges_.allocate(context_.budget(), total, Arena::Mirror::no), total > received);
  space.fence();
  graph.back_offsets = offsets;
  graph.back_edges = edges_.data();
  return received;
}

bool BackEdges::find(GraphPart& graph) {
  const Phase phase("gridcheck::back_edges");
  const Comm& comm = context_.comm();
  Index too_large = 0;
  const auto within_limit = [&](const auto& work) {
    comm.attempt([&] {
      try {
        if (too_large == 0) work();
      } catch (const LimitTooLow&) {
        too_large = 1;
      }
    });
  };

  Buffer<Index> rows;
  if (comm.size() > 1) {
    Distributor& distributor = senders.emplace(context_).distributor;
    Buffer<Index> from;
    Buffer<Index> to;
    within_limit([&] { route_cut_entries(graph, from, to); });
    distributor.connect();
    within_limit([&] {
      senders->ids.allocate(context_.budget(), distributor.received());
      rows.allocate(context_.budget(), distributor.received());
    });
    if (comm.totals(too_large)[0] > 0) return false;
    distributor.forward(from, senders->ids);
    distributor.forward(to, rows);
  }
  Index received = 0;
  within_limit([&] { received = collect(graph, rows); });
  const auto totals = comm.totals(too_large, received);
  if (totals[1] == 0) senders.reset();
  if (totals[0] > 0 || !senders) return totals[0] == 0;
  rows.release();
  within_limit([&] { graph.senders = senders->allocate(); });
  return comm.totals(too_large)[0] == 0;
}

}  // namespace gridcheck::detail
