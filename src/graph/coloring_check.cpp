// The check of colourings: colours of neighbours -> screen -> histogram of the suspects -> report.
#include <gridcheck/coloring.hpp>
#include <gridcheck/ids.hpp>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "driver/check.hpp"
#include "graph/halo.hpp"
#include "graph/screens.hpp"
#include "grid/plan/sizes.hpp"

namespace gridcheck::detail {

namespace {

Names names_of(const std::optional<Cells>& ids, const char* what, Index count, const char* of) {
  Names names;
  if (!ids) return names;
  names.given = true;
  names.ids = column_of(*ids, what);
  if (names.ids.size != count) fail("there are {} {} for {} {}", names.ids.size, what, count, of);
  return names;
}

GraphPart part_of(const ColoringSpec& spec) {
  if (spec.distance != 1 && spec.distance != 2)
    fail("the distance is 1 or 2, not {}", spec.distance);
  if (spec.partial && spec.distance != 2) fail("a partial colouring has distance 2");
  GraphPart graph;
  graph.offsets = column_of(spec.offsets, "offsets");
  graph.neighbors = column_of(spec.neighbors, "neighbours");
  graph.colors = column_of(spec.colors, "colours");
  graph.is_matrix = spec.partial;
  graph.row_count = greater(0, graph.offsets.size - 1);
  graph.color_order = graph.colors.type == CellType::u64 ? unsigned_order : 0;
  graph.uncolored = sentinel_of(spec.uncolored, graph.colors.type);
  if (!spec.partial && graph.colors.size != graph.row_count) {
    fail("the graph has {} rows, but its colours have size {}", graph.row_count, graph.colors.size);
  }
  graph.rows = names_of(spec.ids, "IDs", graph.row_count, "rows");
  graph.vertices =
      names_of(spec.column_ids ? spec.column_ids : spec.ids, "IDs", graph.colors.size, "colours");
  for (const Column* column :
       {&graph.offsets, &graph.neighbors, &graph.rows.ids, &graph.vertices.ids}) {
    if (column->size > 0 && column->on_device != graph.colors.on_device) {
      fail("a graph and its colours must all be on the host or all on the device");
    }
  }
  return graph;
}

Same same_coloring(const ColoringSpec& spec) {
  const auto kind = [](const std::optional<Cells>& ids) {
    return !ids ? 0 : (Access::type(*ids) == CellType::u64 ? 1 : 2);
  };
  std::uint64_t digest = mix(mix(digest_of(spec.uncolored), spec.distance), spec.partial ? 1 : 0);
  digest = mix(mix(mix(digest, kind(spec.ids)), kind(spec.column_ids)), kind(spec.colors));
  return {digest,
          "the colourings differ between ranks: in distance, in uncolored() or in having unsigned "
          "64-bit IDs or colours"};
}

class ColoringCheck {
 public:
  ColoringCheck(Context& context, const ColoringSpec& spec, const SpaceRef& space,
                const Ranks& ranks)
      : workspace_(
            context, Operation::coloring, same_coloring(spec), 2,
            [&] {
              graph_ = part_of(spec);
              KeyRankInfo info{graph_.colors.size, graph_.colors.size + graph_.neighbors.size};
              info.on_device = graph_.colors.on_device;
              return info;
            }),
        comm_(workspace_.comm),
        space_(workspace_.space()),
        distance_(spec.distance) {
    check_offsets();
    name_rows_and_vertices(spec.origin);
    check_signs();
    for (const auto& ids : {spec.ids, spec.column_ids}) {
      if (ids) workspace_.without_memory([&] { require_unique(space, *ids, ranks); });
    }
  }

  Report execute() {
    const Index flag_bytes = distance_ == 2 ? round_up(graph_.row_count + 1, cache_line) : 0;
    const Halo halo(workspace_, graph_, flag_bytes);
    workspace_.collector.add_blanks(
        0, comm_.attempt([&] { return count_uncolored(*workspace_.small, graph_); }));
    if (distance_ == 1) {
      count_edges(halo.room());
      return report([](auto& listed) { return give_ends(listed); });
    }
    std::optional<Arena> flags;
    comm_.agree([&] { flags.emplace(space_, flag_bytes, Arena::Mirror::no); });
    auto* suspect = flags->take<std::uint8_t>(graph_.row_count);
    screen(suspect);
    count_groups(halo.room(), suspect);
    return report([&](auto&) { return memberships(space_, graph_, suspect); });
  }

 private:
  void check_offsets() {
    comm_.agree([&] {
      graph_.entry_count = last_offset(*workspace_.small, graph_.offsets);
      if (graph_.entry_count != graph_.neighbors.size) {
        fail("the offsets must ascend from 0 to the number of neighbours, {}",
             graph_.neighbors.size);
      }
    });
  }

  void name_rows_and_vertices(Index origin) {
    graph_.rank = comm_.rank();
    graph_.ranks = comm_.size();
    graph_.vertices.first = workspace_.plan->first(comm_.rank());
    graph_.rows.first =
        graph_.is_matrix ? comm_.sum_of_lower_ranks(graph_.row_count) : graph_.vertices.first;
    for (Names* names : {&graph_.rows, &graph_.vertices}) {
      names->order = names->given && names->ids.type == CellType::u64 ? unsigned_order : 0;
      names->origin = names->given ? 0 : origin;
    }
  }

  /// With its top bit set, a signed number and an unsigned one would be taken for each other.
  void check_signs() {
    comm_.agree([&] {
      const bool is_u64 = graph_.neighbors.type == CellType::u64;
      if (is_u64 == (graph_.vertices.order != 0) ||
          count_top_bits(*workspace_.small, graph_.neighbors) == 0)
        return;
      fail("a neighbour {} is owned by no rank", is_u64 ? "above 2^63 - 1" : "below 0");
    });
  }

  void require_unique(SpaceRef space, const Cells& ids, Ranks ranks) const {
    Options options = workspace_.options;
    options.max_violations = 1;
    options.max_cells = 2;
    const Report report = validate(space, Ids(ids), ranks, options);
    if (report.valid()) return;
    const Violation& twice = report.violations().front();
    fail("the ID {} is given twice, on ranks {} and {}",
         decimal(twice.value, Access::type(ids) == CellType::u64), twice.places[0].rank,
         twice.places[1].rank);
  }

  void count_edges(Index room) {
    std::optional<KeyTable> edges;
    workspace_.make_table(edges, KeyPlan::slots_for(workspace_.plan->average_work()), room,
                          Key::all);
    const auto source = [&] { return conflicts(space_, graph_); };
    for_each_slice([&](const HashSlice& slice) {
      if (!workspace_.fill(*edges, source, {{}, slice})) return false;
      comm_.attempt([&] {
        workspace_.distributor->read(edges->records(1), [&](const Record& edge) {
          workspace_.collector.add_violations(0, 1);
          // The other end stands in for the count, so that edges sort by it.
          workspace_.collector.offer({Kind::too_many, 0, edge.group, edge.value, edge.cell});
        });
      });
      return true;
    });
  }

  static RecordSource give_ends(std::vector<Violation>& listed) {
    for (Violation& edge : listed) edge.cells = {edge.group, std::exchange(edge.count, 2)};
    return {};
  }

  void screen(std::uint8_t* suspect) {
    const bool screens = workspace_.options.engine == Engine::automatic;
    comm_.attempt([&] { screen_rows(space_, graph_, !screens, suspect); });
    if (!screens || graph_.is_matrix) return;
    workspace_.distributor->deliver([&] { return screen_edges(space_, graph_, suspect); },
                                    [&](const Record* edges, Index count) {
                                      screen_back_edges(space_, graph_, edges, count, suspect);
                                      return true;
                                    });
  }

  /// An edge may be stored twice or more, so members are first made distinct, and then counted.
  void count_groups(Index room, const std::uint8_t* suspect) {
    Index work = comm_.attempt([&] { return suspect_work(*workspace_.small, graph_, suspect); });
    comm_.max(&work, 1);
    if (work == 0) return;
    const Index slots = KeyPlan::slots_for(2 * greater(workspace_.plan->average_work(), work));
    std::optional<KeyTable> members;
    std::optional<KeyTable> counts;
    workspace_.make_table(members, slots, room / 2, Key::all);
    workspace_.make_table(counts, slots, room / 2, Key::group_value);
    const auto source = [&] { return memberships(space_, graph_, suspect); };

    for_each_slice([&](const HashSlice& groups) {
      comm_.attempt([&] { counts->clear(); });
      Index too_large = 0;
      for_each_slice([&](const HashSlice& some) {
        if (too_large != 0) return true;
        if (workspace_.fill(*members, source, {groups, some})) {
          const auto add = [&](const Record* records, Index count) {
            return counts->add(records, count);
          };
          too_large = comm_.attempt([&] {
            return workspace_.distributor->collect(members->records(1, true), add) ? 0 : 1;
          });
          comm_.max(&too_large, 1);
          return true;
        }
        // Slicing by group is cheaper, but does not help with a hub whose neighbours share a
        // colour.
        too_large = groups.parts < 64 ? 1 : 0;
        return too_large != 0;
      });
      if (too_large == 0) workspace_.enter_repeats(*counts);
      return too_large == 0;
    });
  }

  Report report(FunctionRef<RecordSource(std::vector<Violation>&)> locate) {
    return workspace_.report(locate, 0, [&](std::vector<Violation>& listed, Labels& labels) {
      const char* const group = graph_.is_matrix ? "in row" : "around vertex";
      labels = {{},
                "colour",
                distance_ == 1 ? "" : group,
                graph_.is_matrix ? "column" : "vertex",
                graph_.rows.order != 0,
                graph_.vertices.order != 0,
                std::vector<bool>(listed.size(), graph_.color_order != 0)};
      for (Violation& violation : listed) {
        violation.value ^= graph_.color_order;
        violation.group = graph_.rows.shown(violation.group);
        for (std::int64_t& cell : violation.cells) cell = graph_.vertices.shown(cell);
      }
    });
  }

  GraphPart graph_;
  KeyWorkspace workspace_;
  const Comm& comm_;
  const Space& space_;
  int distance_;
};

}  // namespace

Report validate(SpaceRef space, const Coloring& coloring, Ranks ranks, const Options& options) {
  return run_once<ColoringCheck>(space, ranks, options, Access::spec(coloring), space, ranks);
}

}  // namespace gridcheck::detail
