// Is a graph undirected and simple? Its entries are counted beside their own reverses. On the host,
// a transposition first takes those between a rank's own vertices.
#include <numeric>

#include "checks/graph/description.hpp"
#include "checks/graph/edge_reader.hpp"
#include "checks/graph/edges.hpp"
#include "checks/graph/graph_arguments.hpp"
#include "checks/graph/naming.hpp"
#include "checks/graph/transposition.hpp"
#include "core/fail.hpp"
#include "counting/id_reader.hpp"
#include "counting/key_report.hpp"
#include "counting/selection.hpp"
#include "driver/check.hpp"

namespace gridcheck::detail {

namespace {

using namespace counting;

constexpr Criterion repeated{0, 1};
constexpr Criterion unmatched{0, INT64_MAX, true};

Same same_graph(const GraphSpec& graph) {
  const auto kind = [](const Cells& cells) { return Access::type(cells) == CellType::u64 ? 1 : 2; };
  const std::uint64_t types = mix(kind(graph.neighbors), graph.ids ? kind(*graph.ids) : 0);
  return {mix(mix(types, graph.allows_loops ? 1 : 0), graph.origin),
          "the graphs differ between ranks: in allowing_loops(), in having IDs, or in having "
          "unsigned 64-bit IDs or neighbours"};
}

IdSource source_of(const Column& numbers) {
  IdSource source;
  source.reader.columns[0] = numbers;
  source.reader.format.unsigned_words = numbers.type == CellType::u64 ? 1 : 0;
  return source;
}

class GraphCheck {
 public:
  GraphCheck(Context& context, const Graph& graph)
      : context_(context),
        comm_(context.comm()),
        spec_(GraphAccess::spec(graph)),
        naming_(context),
        transposition_(context) {
    GraphPart& part = edges_.reader.part;
    std::vector<Index> counts;
    const auto inspect = [&] {
      read(spec_);
      counts.resize(comm_.size());
      return part.neighbors.on_device;
    };
    context.begin(Operation::graph, inspect, same_graph(spec_), context.same_options(),
                  Context::same_memory(Access::array(spec_.neighbors).on_device));
    comm_.gather(part.rows.count, counts.data());
    part.rows.first = part.vertices.first =
        std::accumulate(counts.begin(), counts.begin() + comm_.rank(), Index{0});
    edges_.reader.all_vertices = std::accumulate(counts.begin(), counts.end(), Index{0});
    context.agree([&] {
      description_ = std::make_shared<GraphDescription>(spec_.allows_loops);
      if (part.rows.given) {
        edges_.reader.unowned =
            unowned_.allocate(context.budget(), divide_up(edges_.size(), 32), Arena::Mirror::no);
      }
      // The engine needs room for the entries that are left.
      const Index size = part.rows.count + part.neighbors.size;
      transposes_ = (!part.rows.given || order_of(part.neighbors) == part.rows.order) &&
                    part.rows.count > 0 && Naming::fits(context, size, 160);
      workspace_.emplace(context, 2);
      exchange_.emplace(*workspace_);
    });
  }

  bool is_stale(const Cells* /*other*/) const { return whereabouts(spec_) != planned_for_; }

  bool rebind(const Cells* other) const {
    if (other != nullptr)
      fail("a Validator for a graph has no cells that others could stand in for");
    return part().neighbors.on_device;
  }

  Report execute() {
    const Space& space = context_.space();
    const std::uint32_t unsigned_words =
        (part().rows.order != 0 ? 1U : 0U) | (order_of(part().neighbors) != 0 ? 2U : 0U);
    KeyCollector collector(*workspace_, {2, unsigned_words}, context_.options.max_violations);
    collector.counts.statistics = {part().rows.count, part().neighbors.size};
    const auto add = [&](const Word* rows, Index count) {
      collector.add(Kind::too_many, repeated, rows, count);
      collector.add(Kind::too_few, unmatched, rows, count);
    };
    comm_.agree([&] {
      check_offsets(context_.small(), part());
      if (part().mask != nullptr) space.zero(part().mask, part().rows.count);
      // Under a limit, the last call's workspace has taken all that the transposition left.
      if (transposes_ && context_.options.memory_limit != 0) workspace_->release();
      if (transposes_) transpose(add);
      workspace_->reserve(2 * edges_.size());
    });
    if (transposes_ && comm_.size() == 1 && edges_.size() == 0 && !has_id_twice_)
      return report(collector);
    if (part().rows.given) find_unowned();

    SourceOf<EdgeReader> other = edges_;
    other.reader.reads_out_of_range = true;
    comm_.attempt([&] {
      list_items(*workspace_, other, 2, [&](const Word* copies, Index count) {
        mark_rows(space, edges_.reader, copies, count, copy_words + 2);
        for (Index i = 0; i < count && transposes_; ++i) {
          Word& item = const_cast<Word*>(copies)[i * (copy_words + 2)];
          item = edges_.reader.listed[item][0];
        }
        collector.add_out_of_range(copies, count);
      });
    });

    other = edges_;
    other.reader.is_reversed = true;
    const Query query{2, &edges_, &other, {0, 1, true}};
    if (!context_.any_rank_marks()) {
      exchange_->count(query, add);
    } else {
      const auto mark = [&](const Word* copies, Index count) {
        mark_rows(space, edges_.reader, copies, count, copy_words);
      };
      select_with_copies(*exchange_, query, add, {{mark}});
      comm_.attempt([&] { space.fence(); });
    }
    return report(collector);
  }

 private:
  const GraphPart& part() const { return edges_.reader.part; }

  /// A listed key is a cut entry, or in a row for which this rank would list one.
  Report report(KeyCollector& collector) {
    comm_.attempt([&] {
      if (!transposes_) return;
      const GraphReader graph(part());
      const std::vector<Index> rows = collector.sorted_rows();
      for (std::size_t at = 0; at < rows.size(); at += collector.width()) {
        const Index id = difference(rows[at + KeyCollector::Row::words + 1], part().rows.origin);
        if (const Index row = graph.own_index(id); graph.is_own(row))
          std::fill(part().indices + graph.start(row), part().indices + graph.start(row + 1),
                    absent);
      }
    });
    SourceOf<EdgeReader> sought = edges_;
    sought.reader.listed = {};
    sought.reader.takes_all = true;
    return build_key_report(*workspace_, collector, {sought}, description_);
  }

  void read(const GraphSpec& spec) {
    GraphPart& graph = edges_.reader.part = part_of(spec);
    graph.vertices = graph.rows;
    const bool on_device = graph.neighbors.on_device;
    for (const Column* column : {&graph.offsets, &graph.rows.ids}) {
      if (column->size > 0 && column->on_device != on_device)
        fail("a graph's arrays must all be on the host or all on the device");
    }
    set_mask(graph, spec.mask, graph.rows.count, on_device, "rows");
    if (spec.mask) context_.note_mask();
    edges_.reader.allows_loops = spec.allows_loops;
  }

  /// Leaves `edges_` with the other entries.
  void transpose(Sink wrong) {
    GraphPart& graph = edges_.reader.part;
    Budget& budget = context_.budget();
    if (graph.rows.given) {
      // An ID that is there twice is refused next.
      has_id_twice_ =
          index_.build(budget, context_.small(), graph.rows.ids, graph.rows.order).has_value();
      graph.own = index_.table();
    }
    naming_.name_own(graph);
    transposition_.run(graph, spec_.allows_loops, [&](const Word* rows, Index count) {
      for (Index i = 0; i < count; ++i) {
        Word* const key = const_cast<Word*>(rows) + i * (2 + count_words);
        if (graph.mask != nullptr) __atomic_store_n(graph.mask + key[0], 1, __ATOMIC_RELAXED);
        for (const int k : {0, 1}) key[k] = graph.rows.shown(graph.rows[key[k]]);
      }
      wrong(rows, count);
    });
    naming_.list_cut(graph);
    const Rows left{reuse(left_, budget, 2 * graph.cut_count), graph.cut_count, 2};
    for (Index i = 0, row = 0; i < left.count; ++i) {
      left[i][0] = graph.cut[i];
      left[i][1] = row = GraphReader(graph).row_of(graph.cut[i], row);
    }
    edges_.reader.listed = left;
  }

  void find_unowned() {
    IdSource ids = source_of(part().rows.ids);
    KeyCollector twice(*workspace_, ids.reader.format, 1);
    exchange_->count({1, &ids, nullptr, repeated}, [&](const Word* rows, Index count) {
      twice.add(Kind::too_many, repeated, rows, count);
    });
    comm_.agree([&] {
      unowned_.zero();
      if (twice.highest() == nullptr) return;
      const Index id = twice.highest()[KeyCollector::Row::words + 1];
      fail("the ID {} is given twice", decimal(id, part().rows.order != 0));
    });

    Column named = transposes_ ? part().cut_ids : part().neighbors;
    if (order_of(part().neighbors) != 0) named.type = CellType::u64;
    IdSource neighbors = source_of(named);
    match(neighbors.reader, &ids.reader, false);
    const auto note = [&](const Word* copies, Index count) {
      set_entry_bits(context_.space(), copies, count, copy_words, unowned_.data());
    };
    select_with_copies(*exchange_, {neighbors.reader.format.width(), &neighbors, &ids, unmatched},
                       no_rows, {{note}});
  }

  Context& context_;
  const Comm& comm_;
  const GraphSpec spec_;
  const std::uint64_t planned_for_ = whereabouts(spec_);
  std::shared_ptr<const Description> description_;
  Naming naming_;
  Transposition transposition_;
  bool transposes_ = false;
  bool has_id_twice_ = false;
  Buffer<Index> left_;  ///< For each cut entry: its number and its row.
  IdIndex index_;
  Buffer<std::uint32_t> unowned_;
  SourceOf<EdgeReader> edges_;
  std::optional<KeyWorkspace> workspace_;
  std::optional<KeyExchange> exchange_;
};

}  // namespace

Report validate(SpaceRef space, const Graph& graph, Ranks ranks, const Options& options) {
  return run_once<GraphCheck>(space, ranks, options, graph);
}

KeptCheck* keep(SpaceRef space, const Graph& graph, Ranks ranks, const Options& options) {
  return set_up<GraphCheck>(space, ranks, options, graph).release();
}

}  // namespace gridcheck::detail
