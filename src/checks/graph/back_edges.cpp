#include "checks/graph/back_edges.hpp"

#include "checks/graph/edges.hpp"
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

/// Counts each row's back edges in its cursor. With `edges`, puts them where that says.
struct Writer {
  Index* cursors;
  std::uint32_t* edges;
  bool alone;

  KOKKOS_FUNCTION void add(Index row, Index vertex, Index& count) const {
    ++count;
    const Index place = advance(&cursors[row], alone);
    if (edges != nullptr) edges[place] = static_cast<std::uint32_t>(vertex);
  }
};

struct OwnBackEdges {
  static constexpr bool reads_colors = false;
  static constexpr int sums_used = 1;
  Writer writer;

  template <class Reader>
  KOKKOS_FUNCTION void operator()(const Reader& graph, Index begin, Index end, Sums& sums) const {
    const Index rows = graph.part.rows.count;
    const bool is_one_way = graph.part.is_one_way;
    Index count = 0;
    for (Index row = begin; row < end; ++row) {
      const std::int64_t id = graph.own_id(row);
      const Index last = graph.start(row + 1);
      graph.look_ahead(last);
      for (Index entry = graph.start(row); entry < last; ++entry) {
        const Index named = graph.named(entry);
        if (is_below(named, rows) && named != row && (is_one_way || !names(graph, named, id)))
          writer.add(named, row, count);
      }
    }
    sums[0] += count;
  }
};

struct LinkedBackEdges {
  Writer writer;
  Links links;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    Index count = 0;
    for (Index i = begin; i < end; ++i) {
      if (links.rows[i] != absent) writer.add(links.rows[i], links.vertices[i], count);
    }
    sums[0] += count;
  }
};

/// An entry on its way, by the IDs of its ends.
struct Edge {
  std::int64_t from;
  std::int64_t to;
};

/// At distance 2, the cut entries that this rank stores.
struct CutSet {
  HashTable<std::uint64_t> table;

  KOKKOS_FUNCTION static std::uint64_t key(const Links& links, Index i) {
    return std::uint64_t{links.vertices[i]} << 32U | links.rows[i];  // A ghost's index is not 0.
  }
  KOKKOS_FUNCTION Index start(const Links& links, Index i) const {
    return table.start(mix(0, key(links, i)));
  }
  KOKKOS_FUNCTION void look_ahead(const Links& links, Index i) const {
    if (i + 16 < links.count) prefetch(table.slots, start(links, i + 16));
  }
  KOKKOS_FUNCTION static auto holding(std::uint64_t key) {
    return [key](std::uint64_t there, Index) { return there == key; };
  }
};

struct EnterStored : CutSet {
  Links links;
  bool alone;

  KOKKOS_FUNCTION void operator()(Index i) const {
    look_ahead(links, i);
    Index at = start(links, i);
    enter(table, at, key(links, i), holding(key(links, i)), alone);
  }
};

/// Drops and counts the received entries that are no back edges. One from a vertex that is no ghost
/// here is `needed` as a sender.
struct JudgeReceived : CutSet {
  Links links;
  std::uint8_t* needed;

  KOKKOS_FUNCTION Index operator()(Index i) const {
    look_ahead(links, i);
    needed[i] = links.vertices[i] == absent ? 1 : 0;
    if (table.size == 0 || table.slots[table.find(start(links, i), holding(key(links, i)))] == 0)
      return 0;
    links.rows[i] = absent;
    return 1;
  }
};

/// Lists the entries that a ghost's owner must know of.
struct Outgoing {
  Links links;
  int* ranks;
  Index* count;
  bool alone;

  KOKKOS_FUNCTION void add(const GraphPart& graph, Index row, Index vertex) const {
    const Index i = advance(count, alone);
    links.set(i, row, vertex);
    ranks[i] = graph.ghost_ranks[vertex - graph.vertices.count];
  }

  /// At distance 2: all cut entries.
  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for_each_cut_entry(graph, begin, end, [&](Index row, Index entry) {
      const Index vertex = graph.index_at(entry);
      if (vertex >= graph.part.vertices.count) add(graph.part, row, vertex);
    });
  }
};

/// Marks the ends of each conflict, and makes the lower its row, or sends it there.
struct OrientConflicts {
  Links links;
  Outgoing outgoing;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index i = begin; i < end; ++i) {
      const std::uint32_t row = links.rows[i];
      const std::uint32_t vertex = links.vertices[i];
      if (graph.part.marks) {
        graph.mark(row);
        graph.mark(vertex);
      }
      const std::uint32_t swap = (row ^ vertex) & (0U - (graph.key(vertex) < graph.key(row)));
      links.set(i, row ^ swap, vertex ^ swap);
      if (graph.is_own(row ^ swap)) continue;
      outgoing.add(graph.part, row, vertex);
      links.rows[i] = absent;
    }
  }
};

struct PlaceOutgoing {
  Links links;
  const Index* places;
  Links sorted;
  Edge* edges;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index i = begin; i < end; ++i) {
      sorted.set(places[i], links.rows[i], links.vertices[i]);
      edges[places[i]] = {graph.own_id(links.rows[i]), graph.id(links.vertices[i])};
    }
  }
};

}  // namespace

/// The cut entries on one side of the exchange.
struct BackEdges::Entries {
  Buffer<Edge> edges;
  Buffer<std::uint8_t> needed;
  Buffer<std::uint32_t> words;
  Links links;
  Buffer<std::uint64_t> slots;  ///< For a CutSet.

  void allocate(Budget& budget, Index count) {
    edges.allocate(budget, count);
    needed.allocate(budget, count);
    links = Links::in(words, budget, count);
  }
};

void BackEdges::route(const GraphPart& graph, const Links& conflicts, Entries& sent) {
  const Space& space = context_.space();
  Budget& budget = context_.budget();
  Arena& small = context_.small();
  const Arena::Frame frame(small);
  const Index most = lesser(graph.cut_count, graph.distance == 1 ? conflicts.count : INT64_MAX);
  Buffer<std::uint32_t> words;
  Buffer<int> ranks;
  Buffer<Index> places;
  const Outgoing outgoing{Links::in(words, budget, most),
                          ranks.allocate(budget, most, Arena::Mirror::no),
                          small.take_zeros<Index>(1), works_alone(space)};
  for_graph(space, label(), graph, conflicts.count, OrientConflicts{conflicts, outgoing});
  if (graph.distance == 2) for_graph(space, label(), graph, cut_items(graph), outgoing);
  const Index count = *small.download(outgoing.count, 1);
  if (context_.comm().size() == 1) return;
  sent.allocate(budget, count);
  if (graph.distance == 2) sent.slots.allocate(budget, 3 * count + 1, Arena::Mirror::no);
  senders.distributor.route(small, ranks.data(), count,
                            places.allocate(budget, count, Arena::Mirror::no));
  for_graph(space, label(), graph, count,
            PlaceOutgoing{outgoing.links, places.data(), sent.links, sent.edges.data()});
  space.fence();
}

/// Turns the received edges into links, and returns how many are back edges.
Index BackEdges::judge(const GraphPart& graph, const Entries& sent, const Entries& received) const {
  Arena& small = context_.small();
  const Links& links = received.links;
  const auto* const ids = reinterpret_cast<const std::int64_t*>(received.edges.data());
  find_all(small, graph.own_table(0), {ids + 1, CellType::i64, 2, links.count}, 0, links.rows);
  find_all(small, graph.ghost_table, {ids, CellType::i64, 2, links.count}, graph.vertices.count,
           links.vertices);
  const CutSet stored{{sent.slots.data(), sent.slots.size()}};
  if (graph.distance == 2) {
    sent.slots.zero();
    for_each_index(context_.space(), label(), sent.links.count,
                   EnterStored{stored, sent.links, works_alone(context_.space())});
  }
  return links.count -
         sum_of(small, label(), links.count, JudgeReceived{stored, links, received.needed.data()});
}

/// Narrows the pattern to the needed entries, on the host, and gives those their indices.
void BackEdges::keep_senders(GraphPart& graph, const Entries& sent, const Entries& received) {
  senders.distributor.keep(sent.needed.download(), received.needed.download());
  senders.sources.allocate(context_.budget(), senders.distributor.sent());
  senders.ids.allocate(context_.budget(), senders.distributor.received());
  graph.senders = senders.allocate();

  const std::uint32_t* const rows = sent.words.download();
  for (Index i = 0, k = 0; k < senders.sources.size(); ++i) {
    if (sent.needed.host()[i] != 0) senders.sources.host()[k++] = rows[i];
  }
  const Edge* const edges = received.edges.download();
  std::uint32_t* const vertices = received.words.download() + received.links.count;
  for (Index i = 0, k = 0; k < senders.ids.size(); ++i) {
    if (received.needed.host()[i] == 0) continue;
    senders.ids.host()[k] = edges[i].from;
    vertices[i] = static_cast<std::uint32_t>(graph.vertices.count + graph.ghosts.count + k++);
  }
  senders.sources.upload();
  senders.ids.upload();
  received.words.upload();
}

void BackEdges::collect(GraphPart& graph, const Links& conflicts, const Links& received) {
  Arena& small = context_.small();
  bool searches = graph.distance == 2 && !graph.is_symmetric;
  if (!searches && conflicts.count + received.count == 0) return;
  const auto pass = [&](Index* cursors, std::uint32_t* edges) {
    const Writer writer{cursors, edges, works_alone(context_.space())};
    Index count = searches ? sum_all_rows(small, label(), graph, OwnBackEdges{writer})[0] : 0;
    searches = count > 0;
    for (const Links& links : {conflicts, received})
      count += sum_runs<1>(small, label(), 0, links.count, LinkedBackEdges{writer, links})[0];
    return count;
  };
  // Counted two places on and summed, the cursors stand one place on, and end as the offsets.
  Index* const offsets = offsets_.allocate(context_.budget(), graph.rows.count + 2);
  offsets_.zero();
  const Index count = pass(offsets + 2, nullptr);
  if (count == 0) return offsets_.release();
  Index* const counts = offsets_.download();
  std::uint8_t* const conflicted = graph.conflicted;
  Index most = 0;
  for (Index row = 0, rows = graph.rows.count, sum = 0; row < rows; ++row) {
    const Index size = counts[row + 2];
    most = greater(most, size);
    if (conflicted != nullptr) conflicted[row] |= size != 0 ? 1 : 0;
    counts[row + 2] = sum += size;
  }
  graph.most_back_edges = most;
  offsets_.upload();
  pass(offsets + 1, edges_.allocate(context_.budget(), count, Arena::Mirror::no));
  graph.back_offsets = offsets;
  graph.back_edges = edges_.data();
}

bool BackEdges::find(GraphPart& graph, Index& conflicts) {
  const Phase phase("gridcheck::back_edges");
  const Comm& comm = context_.comm();
  Budget& budget = context_.budget();
  const Index vertices = graph.vertices.count + graph.ghosts.count;
  bool fits = vertices < absent;
  const auto within_limit = [&](const auto& work) {
    comm.attempt([&] {
      try {
        if (fits) work();
      } catch (const LimitTooLow&) {
        fits = false;
      }
    });
  };

  Buffer<std::uint32_t> words;
  Links own;
  Entries sent;
  Entries received;
  within_limit([&] {
    own = Links::in(words, budget,
                    lesser(conflicts, graph.is_symmetric ? graph.cut_count : conflicts));
    conflicts -= own.count = list_conflicts(context_.small(), graph, own);
    route(graph, own, sent);
  });
  if (comm.size() > 1) {
    senders.distributor.connect();
    fits = fits && vertices + senders.distributor.received() < absent;
    within_limit([&] { received.allocate(budget, senders.distributor.received()); });
    if (comm.totals(fits ? 0 : 1)[0] > 0) return false;
    senders.distributor.forward(sent.edges, received.edges);
    const Index found = comm.attempt([&] { return judge(graph, sent, received); });
    senders.distributor.reverse(received.needed, sent.needed);
    within_limit([&] { keep_senders(graph, sent, received); });
    if (found == 0) received.links.count = 0;
  }
  within_limit([&] { collect(graph, own, received.links); });
  return fits;
}

}  // namespace gridcheck::detail
