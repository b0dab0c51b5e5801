// The check of colourings. Its setup finds the ghosts, and its execute step fetches their colours.
#include <atomic>

#include <gridcheck/coloring.hpp>

#include "checks/graph/access.hpp"
#include "checks/graph/back_edges.hpp"
#include "checks/graph/coloring_histogram.hpp"
#include "checks/graph/description.hpp"
#include "checks/graph/edges.hpp"
#include "checks/graph/ghosts.hpp"
#include "checks/graph/graph_arguments.hpp"
#include "checks/graph/group_counter.hpp"
#include "checks/graph/naming.hpp"
#include "checks/graph/symmetry.hpp"
#include "checks/graph/transposition.hpp"
#include "core/fail.hpp"
#include "driver/check.hpp"
#include "driver/report_builder.hpp"
#include "exec/checksum.hpp"

namespace gridcheck::detail {

namespace {

GraphPart part_of(const ColoringSpec& spec) {
  if (spec.distance != 1 && spec.distance != 2)
    fail("the distance is 1 or 2, not {}", spec.distance);
  if (spec.partial && spec.distance != 2) fail("a partial colouring has distance 2");
  if (spec.graph.mask)
    fail("a colouring does not fill its graph's mask: write Coloring(graph, colors).marking(mask)");
  GraphPart graph = detail::part_of(spec.graph);
  graph.colors = column_of(spec.colors, "colours");
  graph.distance = spec.distance;
  graph.is_matrix = spec.partial;
  graph.color_order = order_of(graph.colors);
  graph.uncolored = sentinel_of(spec.uncolored, graph.colors.type);
  const Index rows = graph.rows.count;
  if (!spec.partial && graph.colors.size != rows)
    fail("the graph has {} rows, but its colours have size {}", rows, graph.colors.size);
  graph.vertices = names_of(spec.column_ids ? spec.column_ids : spec.graph.ids, spec.graph.origin,
                            graph.colors.size, "colours");
  for (const Column* column :
       {&graph.offsets, &graph.neighbors, &graph.rows.ids, &graph.vertices.ids}) {
    if (column->size > 0 && column->on_device != graph.colors.on_device) {
      fail("a graph and its colours must all be on the host or all on the device");
    }
  }
  set_mask(graph, spec.mask, graph.colors.size, graph.colors.on_device, "colours");
  graph.marks = spec.mask.has_value();
  return graph;
}

Same same_coloring(const ColoringSpec& spec) {
  const auto kind = [](const std::optional<Cells>& ids) {
    return !ids ? 0 : (Access::type(*ids) == CellType::u64 ? 1 : 2);
  };
  std::uint64_t digest = mix(mix(digest_of(spec.uncolored), spec.distance), spec.partial ? 1 : 0);
  digest = mix(mix(mix(digest, kind(spec.graph.ids)), kind(spec.column_ids)), kind(spec.colors));
  return {digest,
          "the colourings differ between ranks: in distance, in uncolored() or in having unsigned "
          "64-bit IDs or colours"};
}

class ColoringCheck {
 public:
  ColoringCheck(Context& context, const Coloring& coloring, const Cells* other = nullptr)
      : context_(context),
        comm_(context.comm()),
        spec_(GraphAccess::spec(coloring)),
        naming_(context),
        ghosts_(context) {
    ColoringSpec spec = spec_;
    if (other != nullptr) spec.colors = *other;
    std::optional<Directory> vertices;
    std::optional<Directory> rows;
    const auto inspect = [&] {
      graph_ = part_of(spec);
      description_ = std::make_shared<ColoringDescription>(graph_.distance, graph_.is_matrix);
      vertices.emplace(context);
      if (graph_.is_matrix) rows.emplace(context);
      return graph_.colors.on_device;
    };
    context.begin(Operation::coloring, inspect, same_coloring(spec), context.same_options(),
                  Context::same_memory(Access::array(spec.colors).on_device));
    if (rows) name_rows(*rows);
    vertices->open(graph_.vertices, index_);
    graph_.own = index_.table();
    if (!rows) graph_.rows = graph_.vertices;

    context.attempt([&] { read_structure(*vertices); });
    ghosts_.find(graph_, *vertices);
    if (graph_.indices != nullptr) context.attempt([&] { naming_.name_ghosts(graph_); });
    if (graph_.distance == 2) prepare_counter(0);
    if (context.is_kept()) context.attempt([&] { planned_for_ = {layout(), structure()}; });
  }

  /// The arrays that the plan points to must still be there before they are read.
  bool is_stale(const Cells* other) {
    return layout() != planned_for_[0] || structure() != planned_for_[1] ||
           (other == nullptr &&
            Access::array(spec_.colors).extents != Indices(graph_.vertices.count));
  }

  bool rebind(const Cells* other) {
    first_pass_.reset();
    const Column colors = column_of(other != nullptr ? *other : spec_.colors, "colours");
    if (colors.size != graph_.vertices.count)
      fail("the colours have size {}, and not {} as before", colors.size, graph_.vertices.count);
    if (order_of(colors) != graph_.color_order)
      fail("the colours must be unsigned 64-bit numbers exactly if they were before");
    graph_.colors = colors;
    graph_.uncolored = sentinel_of(spec_.uncolored, colors.type);
    set_mask(graph_, spec_.mask, colors.size, context_.space().on_device(), "colours");
    return colors.on_device;
  }

  Report execute() {
    Collector collector(context_.options.max_violations);
    collector.counts.statistics = {graph_.vertices.count, graph_.neighbors.size, graph_.rows.count};
    context_.attempt([&] {
      if (graph_.mask != nullptr) context_.space().zero(graph_.mask, graph_.vertices.count);
      collector.add_blanks(count_uncolored(context_.small(), graph_));
    });
    ghosts_.halo.update(graph_);
    context_.attempt([&] { naming_.join_colors(graph_); });
    if (graph_.distance == 1 && context_.options.engine == Engine::automatic) {
      drop_counter();
      const Index conflicts = context_.attempt([&] { return count_conflicts(); });
      context_.attempt([&] { context_.space().fence(); });  // For the mask.
      if (const GlobalCounts all = add_up(context_, collector, {conflicts}); all.open[0] == 0)
        return report(collector, nullptr, all.counts);
      context_.attempt([&] {
        // In a symmetric graph, two conflicts between own vertices are one violation. If they are
        // many, proving that costs less than listing them.
        if (graph_.is_symmetric || graph_.conflicted == nullptr ||
            6 * conflicts <= graph_.neighbors.size || !Naming::fits(context_, graph_.rows.count, 8))
          return;
        graph_.longest_row = check_offsets(context_.small(), graph_);
        test_order();
      });
      const Index left = prepare_counter(conflicts);
      if (counter_) collector.add_violations(Kind::too_many, left / 2);
    }

    std::optional<ColoringHistogram> histogram;
    if (counter_) {
      if (has_senders_) back_edges_->senders.update(graph_);
      context_.attempt([&] { counter_->count(graph_, collector); });
      if (has_senders_ && graph_.marks && graph_.distance == 2)
        back_edges_->senders.return_marks(graph_);
    } else {
      histogram.emplace(context_, graph_, collector);
    }
    if (graph_.marks) ghosts_.halo.return_marks(graph_);
    context_.attempt([&] { context_.space().fence(); });
    return report(collector, histogram ? &*histogram : nullptr);
  }

 private:
  std::uint64_t layout() const {
    const std::uint64_t digest = whereabouts(spec_.graph);
    return spec_.column_ids ? whereabouts(digest, Access::array(*spec_.column_ids)) : digest;
  }

  std::uint64_t structure() {
    std::uint64_t digest = 0;
    for (const Column& column : {graph_.offsets, graph_.neighbors, graph_.rows.ids,
                                 spec_.column_ids ? graph_.vertices.ids : Column{}})
      digest = mix(digest, checksum(context_.small(), column));
    return digest;
  }

  /// A matrix's rows need only their first number, or proof that their IDs differ.
  void name_rows(Directory& directory) {
    IdIndex index;
    Buffer<std::int64_t> no_ids;
    Buffer<int> no_owners;
    directory.open(graph_.rows, index);
    if (!graph_.rows.given) return;
    context_.attempt([&] { no_ids.allocate(context_.budget(), 0); });
    directory.find(no_ids, no_owners);
  }

  void read_structure(const Directory& directory) {
    // With its top bit set, a signed number and an unsigned one would be taken for each other.
    if (order_of(graph_.neighbors) != graph_.vertices.order && directory.has_top_bits() &&
        count_top_bits(context_.small(), graph_.neighbors) > 0)
      refuse_neighbor(graph_, -1);
    Budget& budget = context_.budget();
    const bool has_room = Naming::fits(
        context_, greater(graph_.rows.count, graph_.vertices.count) + graph_.neighbors.size, 64);
    if (graph_.distance == 1 && has_room) {
      graph_.conflicted = conflicted_.allocate(budget, graph_.rows.count, Arena::Mirror::no);
      conflicted_.zero();
    }
    // One pass through a direct table is quicker than naming the entries first.
    const bool looks_up = graph_.distance == 2 ? graph_.vertices.given : graph_.own.hashed.size > 0;
    if (graph_.distance == 2) graph_.longest_row = check_offsets(context_.small(), graph_);
    const bool names = has_room && (looks_up || has_many_cut_entries());
    if (names && graph_.distance == 1) graph_.longest_row = check_offsets(context_.small(), graph_);
    if (names) {
      naming_.name_own(graph_);
      naming_.list_cut(graph_);
    }
    const bool needs_symmetry = graph_.distance == 2 && !graph_.is_matrix;
    graph_.is_one_way = needs_symmetry && has_room && seems_one_way(graph_);
    // Many threads are quicker by a search.
    const bool tries_order =
        needs_symmetry && has_room && !graph_.is_one_way && context_.space().threads() <= 4;
    // Alone, a rank needs no other pass to know that all neighbours exist.
    if (tries_order && comm_.size() == 1 && test_order()) return;
    if (!names) {
      if (comm_.size() > 1) {
        graph_.boundary = boundary_.allocate(budget, graph_.rows.count, Arena::Mirror::no);
        boundary_.zero();
      }
      first_pass_ = count_edges(context_.small(), graph_, EdgePass::first);
      graph_.cut_count = first_pass_->foreign;
    }
    if (tries_order && comm_.size() > 1 && test_order()) return;
    if (needs_symmetry && !graph_.is_one_way) graph_.is_symmetric = is_symmetric(has_room);
  }

  bool test_order() {
    Buffer<std::uint32_t> cursors;
    return graph_.is_symmetric = is_symmetric_in_order(context_, graph_, true, cursors);
  }

  /// For rows in any order.
  bool is_symmetric(bool has_room) {
    const std::optional<bool> found = is_symmetric_by_search(context_.small(), graph_);
    if (found || !has_room) return found.value_or(false);
    GraphPart named = graph_;
    Naming naming(context_);
    if (named.indices == nullptr) naming.name_own(named);
    std::atomic<bool> is_matched{true};
    Transposition(context_).run(named, true,
                                [&](const counting::Word*, Index) { is_matched = false; });
    return is_matched;
  }

  /// By a sample, which is at random since the rows of a lattice repeat. Up to about 1% of them
  /// cost less than naming all entries. But at distance 2 each takes its whole group to a slow
  /// path, so with long rows even those that the sample misses are many.
  bool has_many_cut_entries() const {
    if (comm_.size() == 1) return false;
    const GraphReader graph(graph_);
    const Index count =
        lesser(graph_.neighbors.size, greater(256, lesser(graph_.neighbors.size / 1024, 2048)));
    Index cut = 0;
    for (Index k = 0; k < count; ++k)
      cut += graph.is_own(graph.named(mix(0, k) % graph_.neighbors.size)) ? 0 : 1;
    return greater(100 * cut, 4 * graph_.longest_row * (cut + 1)) > count;
  }

  /// Right after the setup, its pass may have seen all but the ghosts' colours.
  Index count_conflicts() {
    if (!first_pass_ && graph_.conflicted != nullptr) conflicted_.zero();
    if (!first_pass_) return count_edges(context_.small(), graph_, EdgePass::all).conflicts;
    if (first_pass_->foreign == 0) return first_pass_->conflicts;
    return first_pass_->conflicts +
           count_edges(context_.small(), graph_, EdgePass::boundary).conflicts;
  }

  /// Leaves none, on all ranks, if the histogram is asked for, or if one rank lacks the memory.
  /// Returns how many of the conflicts it will not see.
  Index prepare_counter(Index conflicts) {
    if (context_.options.engine == Engine::histogram) return 0;
    const bool fits = graph_.is_matrix || back_edges_.emplace(context_).find(graph_, conflicts);
    context_.attempt([&] {
      try {
        if (fits) counter_.emplace(context_, graph_);
      } catch (const LimitTooLow&) {  // The histogram works in passes.
      }
    });
    const auto totals = comm_.totals(counter_ ? 0 : 1, graph_.senders.count);
    has_senders_ = totals[1] > 0;
    if (totals[0] > 0) drop_counter();
    return conflicts;
  }

  void drop_counter() {
    counter_.reset();
    back_edges_.reset();
    graph_.back_offsets = nullptr;
    graph_.back_edges = nullptr;
    graph_.most_back_edges = 0;
    graph_.senders = {};
  }

  Report report(Collector& collector, ColoringHistogram* histogram,
                const std::optional<Counts>& known = std::nullopt) {
    const auto locate = [&](std::vector<Violation>& listed, FoundCells& found) {
      if (graph_.distance == 2)
        return histogram != nullptr ? histogram->count_members(listed, found)
                                    : counter_->lister().locate(listed, found);
      for (Violation& edge : listed) edge.cells = {edge.group, std::exchange(edge.count, 2)};
    };
    return build_report(
        context_, collector, description_,
        [&](const SortedRows& rows, Listing& listing) {
          describe_entries(context_, rows, listing, locate,
                           graph_.distance == 2 && histogram != nullptr);
          for (Details& details : listing.details)
            details = {graph_.color_order != 0 ? 1U : 0U, graph_.rows.order != 0,
                       graph_.vertices.order != 0};
          for (Violation& violation : listing.violations) {
            violation.value ^= graph_.color_order;
            violation.group = graph_.rows.shown(violation.group ^ graph_.rows.order);
            for (std::int64_t& cell : violation.cells)
              cell = graph_.vertices.shown(cell ^ graph_.vertices.order);
          }
        },
        known);
  }

  const Context& context_;
  const Comm& comm_;
  ColoringSpec spec_;
  std::array<std::uint64_t, 2> planned_for_{};
  GraphPart graph_;
  std::shared_ptr<const Description> description_;
  IdIndex index_;
  Buffer<std::uint8_t> boundary_;
  Buffer<std::uint8_t> conflicted_;
  Naming naming_;
  Ghosts ghosts_;
  std::optional<EdgeCounts> first_pass_;
  std::optional<BackEdges> back_edges_;
  bool has_senders_ = false;  ///< On any rank.
  std::optional<GroupCounter> counter_;
};

}  // namespace

Report validate(SpaceRef space, const Coloring& coloring, Ranks ranks, const Options& options) {
  return run_once<ColoringCheck>(space, ranks, options, coloring);
}

KeptCheck* keep(SpaceRef space, const Coloring& coloring, Ranks ranks, const Options& options) {
  return set_up<ColoringCheck>(space, ranks, options, coloring).release();
}

}  // namespace gridcheck::detail
