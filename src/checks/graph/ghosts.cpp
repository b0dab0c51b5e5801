#include "checks/graph/ghosts.hpp"

#include <optional>

#include "checks/graph/row_kernels.hpp"
#include "core/text.hpp"

namespace gridcheck::detail {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::graph::ghosts";
  return text;
}

/// Enters the foreign entries in a table of the neighbours. It tries no more than `most`, so the
/// table never fills up.
struct EnterForeign {
  IdTable table;
  Index most;
  Index* count;
  bool alone;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    bool is_full = false;
    for_each_cut_entry(graph, begin, end, [&](Index, Index entry) {
      const std::int64_t id = table.ids[entry];
      if (is_full || table.find(id) >= 0) return;
      is_full = advance(&count[0], alone) >= most;
      Index at = table.hashed.start(id);
      if (!is_full &&
          enter(table.hashed, at, IdTable::entry_for(id, entry), table.holding(id), alone))
        advance(&count[1], alone);
    });
  }
};

struct ListEntered {
  IdTable table;
  Index* count;
  bool alone;
  std::int64_t* ids;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index slot = begin; slot < end; ++slot) {
      if (const Index entry = table.hashed.slots[slot]; entry != 0)
        ids[advance(count, alone)] = graph.neighbor(IdTable::place_of(entry));
    }
  }
};

struct PlacingGhosts {
  const Index* places;
  const std::int64_t* ids;
  const int* owners;
  std::int64_t* sorted_ids;
  int* sorted_owners;

  KOKKOS_FUNCTION void operator()(Index i) const {
    sorted_ids[places[i]] = ids[i];
    sorted_owners[places[i]] = owners[i];
  }
};

void place(const Space& space, Index count, const Index* places, const std::int64_t* ids,
           const int* owners, std::int64_t* sorted_ids, int* sorted_owners) {
  for_each_index(space, label(), count,
                 PlacingGhosts{places, ids, owners, sorted_ids, sorted_owners});
}

/// Turns IDs into indices. Leaves the lowest key that is not this rank's in `strays[1]`.
struct FindSources {
  Index* sources;
  Index* strays;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index i = begin; i < end; ++i) {
      const std::int64_t id = sources[i];
      sources[i] = graph.own_index(id);
      if (graph.is_own(sources[i])) continue;
      strays[0] = 1;
      Kokkos::atomic_fetch_min(&strays[1], id ^ graph.part.vertices.order);
    }
  }
};

}  // namespace

void refuse_neighbor(const GraphPart& graph, std::int64_t bits) {
  const bool is_u64 = graph.neighbors.type == CellType::u64;
  if (bits < 0 && is_u64 != (graph.vertices.order != 0))
    throw Error(std::string("a neighbour ") + (is_u64 ? "above 2^63 - 1" : "below 0") +
                " is owned by no rank");
  throw Error("the neighbour " + decimal(bits, is_u64) + " is owned by no rank");
}

void Ghosts::list(const GraphPart& graph, Buffer<std::int64_t>& ids) {
  Arena& small = context_.small();
  if (graph.indices != nullptr || graph.cut_count == 0) {  // Then there is room for all of them.
    IdIndex index;
    const Index count = index.enter(context_.budget(), small, graph.cut_ids, 0);
    return index.list(ids.allocate(context_.budget(), count));
  }
  const Space& space = context_.space();
  const Arena::Frame frame(small);
  auto* const counts = small.take<Index>(3);  // Tried, new and listed.
  Buffer<Index> slots;
  const Index foreign = graph.cut_count;
  // Most ghosts are named by several rows, so the table starts small.
  for (Index most = lesser(foreign, graph.vertices.count / 2 + 64);;
       most = lesser(foreign, 4 * most)) {
    const IdTable table{
        graph.neighbors,
        nullptr,
        0,
        0,
        {slots.allocate(context_.budget(), 2 * most + 1, Arena::Mirror::no), 2 * most + 1}};
    slots.zero();
    space.zero(counts, 24);
    for_graph(space, label(), graph, cut_items(graph),
              EnterForeign{table, most, counts, works_alone(space)});
    const Index* const found = small.download(counts, 2);
    if (found[0] > most) continue;
    ids.allocate(context_.budget(), found[1]);
    for_graph(space, label(), graph, table.hashed.size,
              ListEntered{table, counts + 2, works_alone(space), ids.data()});
    return space.fence();
  }
}

void Ghosts::sort(const GraphPart& graph, const Buffer<std::int64_t>& ids,
                  const Buffer<int>& owners) {
  const std::int64_t order = graph.vertices.order;
  const std::int64_t* const listed = ids.download();
  std::optional<std::int64_t> lowest;
  for (Index i = 0; i < ids.size(); ++i) {
    if (owners.host()[i] < 0) lowest = lesser(listed[i] ^ order, lowest.value_or(INT64_MAX));
  }
  if (lowest) refuse_neighbor(graph, graph.vertices.shown(*lowest ^ order));

  Budget& budget = context_.budget();
  Buffer<Index> places;
  budget.require(Buffer<Index>::bytes(budget, 5 * ids.size()));
  owners.upload();
  halo.distributor.route(context_.small(), owners.data(), ids.size(),
                         places.allocate(budget, ids.size(), Arena::Mirror::no));
  halo.ids.allocate(budget, ids.size());
  ranks_.allocate(budget, ids.size(), Arena::Mirror::no);
  place(context_.space(), ids.size(), places.data(), ids.data(), owners.data(), halo.ids.data(),
        ranks_.data());
  index_.build(budget, context_.small(), column_of(halo.ids), order);
}

void Ghosts::find(GraphPart& graph, Directory& directory) {
  const Phase phase("gridcheck::ghosts");
  const Comm& comm = context_.comm();
  {
    Buffer<std::int64_t> ids;
    Buffer<int> owners;
    comm.attempt([&] {
      list(graph, ids);
      owners.allocate(context_.budget(), ids.size());
    });
    directory.find(ids, owners);
    comm.attempt([&] { sort(graph, ids, owners); });
  }
  halo.distributor.connect();
  halo.distributor.transpose();
  comm.attempt([&] {
    halo.sources.allocate(context_.budget(), halo.distributor.sent());
    graph.ghosts = halo.allocate();
  });
  graph.marks = comm.totals(graph.marks ? 1 : 0)[0] > 0;
  graph.ghost_table = index_.table();
  graph.ghost_ranks = ranks_.data();

  halo.distributor.reverse(halo.ids, halo.sources);
  comm.attempt([&] {
    Arena& small = context_.small();
    const Arena::Frame frame(small);
    auto* const strays = small.take<Index>(2);
    small.host(strays)[0] = 0;
    small.host(strays)[1] = INT64_MAX;
    small.upload(strays, 2);
    for_graph(context_.space(), label(), graph, halo.sources.size(),
              FindSources{halo.sources.data(), strays});
    const Index* const found = small.download(strays, 2);
    if (found[0] != 0)
      refuse_neighbor(graph, graph.vertices.shown(found[1] ^ graph.vertices.order));
  });
}

}  // namespace gridcheck::detail
