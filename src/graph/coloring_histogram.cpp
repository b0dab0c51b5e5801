#include "graph/coloring_histogram.hpp"

#include <optional>

#include "comm/record_source.hpp"

namespace gridcheck::detail {

namespace {

/// Calls `visit(row, index)` for some entries.
template <class Visit>
KOKKOS_INLINE_FUNCTION void for_each_entry(const GraphReader& graph, Index begin, Index end,
                                           const Visit& visit) {
  if (begin >= end) return;
  Index row = 0;
  for (Index above = graph.part.rows.count; above - row > 1;) {
    const Index middle = row + (above - row) / 2;
    (graph.start(middle) <= begin ? row : above) = middle;
  }
  for (Index entry = begin; entry < end; ++row) {
    for (const Index stop = lesser(end, graph.start(row + 1)); entry < stop; ++entry) {
      if (const Index index = graph.index_of(graph.neighbor(entry)); index >= 0) visit(row, index);
    }
  }
}

/// {lower end, colour, higher end} for each entry with equal colours, for the rank that owns the
/// hash of all three.
RecordSource conflicts(const Space& space, const GraphPart& part, int ranks) {
  return source_of(
      space, "gridcheck::histogram::conflicts", part.neighbors.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        const GraphReader graph(part);
        for_each_entry(graph, begin, end, [&](Index row, Index other) {
          if (other == row || !graph.color(row).conflicts_with(graph.color(other))) return;
          const Record record{lesser(graph.key(row), graph.key(other)),
                              graph.color(row).bits ^ part.color_order,
                              greater(graph.key(row), graph.key(other))};
          writer.put(owner(record, Key::all, ranks), record);
        });
      });
}

/// {group, colour, member}, perhaps several times, for the rank with the group's row. With
/// `by_index`, the member is its index here, and the count is this rank.
RecordSource memberships(const Space& space, const GraphPart& part, int rank,
                         bool by_index = false) {
  // After the entries come the vertices themselves.
  const Index entries = part.neighbors.size;
  return source_of(
      space, "gridcheck::histogram::memberships", entries + (part.is_matrix ? 0 : part.rows.count),
      2, KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        const GraphReader graph(part);
        const auto put = [&](int to, std::int64_t group, Index member) {
          const Color color = graph.color(member);
          if (color.exists == 0) return;
          writer.put(to, {group ^ part.rows.order, color.bits ^ part.color_order,
                          by_index ? member : graph.key(member), by_index ? rank : 1});
        };
        for_each_entry(graph, begin, lesser(end, entries), [&](Index row, Index other) {
          put(rank, part.rows[row], other);
          if (!part.is_matrix)
            put(graph.is_own(other) ? rank : part.ghost_ranks[other - part.vertices.count],
                graph.id(other), row);
        });
        for (Index row = greater(begin - entries, 0); row < end - entries; ++row)
          put(rank, part.rows[row], row);
      });
}

/// Those of some memberships by index whose colour is repeated, for the ranks that made them.
RecordSource repeated(const Space& space, const Slots& counts, const Record* members, Index count) {
  return source_of(
      space, "gridcheck::histogram::repeated", count, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index i = begin; i < end; ++i) {
          const Record* const found = counts.find(members[i]);
          if (found != nullptr && found->count > 1)
            writer.put(static_cast<int>(members[i].count), members[i]);
        }
      });
}

void mark_members(const Space& space, const GraphPart& part, const Record* members, Index count) {
  static const std::string label = "gridcheck::histogram::mark";
  for_each_index(
      space, label, count, KOKKOS_LAMBDA(Index i) { GraphReader(part).mark(members[i].cell); });
}

KeyWorkspace workspace_for(const Context& context, const Resources& resources,
                           const GraphPart& graph, ViolationCollector& collector) {
  std::vector<KeyRankInfo> infos;
  context.agree([&] { infos.resize(context.comm().size()); });
  KeyRankInfo mine{graph.vertices.count, graph.vertices.count + graph.neighbors.size};
  mine.taken = resources.budget.used;
  mine.on_device = context.space().on_device();
  return {context, mine, std::move(infos), graph.marks && graph.distance == 2 ? 2 : 1, collector};
}

}  // namespace

ColoringHistogram::ColoringHistogram(const Context& context, const Resources& resources,
                                     const GraphPart& graph, ViolationCollector& collector)
    : graph_(graph),
      workspace_(workspace_for(context, resources, graph, collector)),
      comm_(context.comm()),
      space_(context.space()) {
  const Phase phase("gridcheck::count");
  graph.distance == 1 ? count_edges() : count_groups();
}

void ColoringHistogram::count_edges() {
  std::optional<KeyTable> edges;
  workspace_.make_table(edges, KeyPlan::slots_for(workspace_.plan->average_work()),
                        workspace_.plan->table_room(comm_.rank()), Key::all);
  for_each_slice([&](const HashSlice& slice) {
    if (!workspace_.fill(*edges, [&] { return conflicts(space_, graph_, comm_.size()); },
                         {{}, slice}))
      return false;
    comm_.attempt([&] {
      workspace_.stream->read(edges->records(1), [&](const Record& edge) {
        workspace_.collector.add_violations(0, 1);
        // The other end stands in for the count, so that edges sort by it.
        workspace_.collector.offer({Kind::too_many, 0, edge.group, edge.value, edge.cell});
      });
    });
    return true;
  });
}

/// An edge may be stored twice or more, so members are first made distinct, and then counted.
void ColoringHistogram::count_groups() {
  const KeyPlan& plan = *workspace_.plan;
  const Index slots =
      KeyPlan::slots_for(2 * greater(plan.average_work(), plan.info(comm_.rank()).work));
  std::optional<KeyTable> members;
  std::optional<KeyTable> counts;
  std::optional<RecordStream> replies;
  workspace_.make_table(members, slots, plan.table_room(comm_.rank()) / 2, Key::all);
  workspace_.make_table(counts, slots, plan.table_room(comm_.rank()) / 2, Key::group_value);
  if (graph_.marks) comm_.agree([&] { replies.emplace(space_, comm_, plan.batch()); });
  const auto source = [&] { return memberships(space_, graph_, comm_.rank()); };
  const auto add = [&](const Record* records, Index count) { return counts->add(records, count); };

  for_each_slice([&](const HashSlice& groups) {
    comm_.attempt([&] { counts->clear(); });
    Index too_large = 0;
    for_each_slice([&](const HashSlice& some) {
      if (too_large != 0) return true;
      if (workspace_.fill(*members, source, {groups, some})) {
        too_large = comm_.attempt(
            [&] { return workspace_.stream->collect(members->records(1, true), add) ? 0 : 1; });
        comm_.max(&too_large, 1);
        return true;
      }
      // Slicing by group is cheaper, but does not help with a hub whose neighbours share a colour.
      too_large = groups.parts < 64 ? 1 : 0;
      return too_large != 0;
    });
    if (too_large != 0) return false;
    workspace_.enter_repeats(*counts);
    if (replies) mark(*counts, groups, *replies);
    return true;
  });
}

void ColoringHistogram::mark(const KeyTable& counts, const HashSlice& groups,
                             RecordStream& replies) {
  const auto take_marks = [&](const Record* members, Index count) {
    mark_members(space_, graph_, members, count);
    return true;
  };
  const auto reply = [&](const Record* members, Index count) {
    return replies.deliver([&] { return repeated(space_, counts.slots(), members, count); },
                           take_marks);
  };
  workspace_.stream->deliver([&] { return memberships(space_, graph_, comm_.rank(), true); }, reply,
                             {groups, {}}, true);
}

void ColoringHistogram::locate(const std::vector<Violation>& listed,
                               std::vector<Comm::Tuple>& found) {
  workspace_.locate(memberships(space_, graph_, comm_.rank()), 0, listed, found);
}

}  // namespace gridcheck::detail
