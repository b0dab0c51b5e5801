// What the ranks must tell each other about their nodes.
#include "checks/mesh/kernels.hpp"
#include "core/tuning.hpp"
#include "counting/scan.hpp"
#include "counting/selection.hpp"

namespace gridcheck::detail::mesh {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::mesh::nodes";
  return text;
}

/// Which IDs several ranks have, and which rank owns those. A key is 64 IDs in a row, which is the
/// less to send the denser they are. An item is such a run if the IDs fill their range well, and
/// else a row.
///
/// Each quarter of a run is owned by one of the ranks that have any of it, so that later steps talk
/// to neighbours. A hash chooses which, since the lowest rank would own too many.
struct Sharing : PlainItems {
  struct Value {
    std::uint64_t once;
    std::uint64_t twice;
    std::uint32_t claims[4];  ///< The highest wins. Those of one rank are alike.

    KOKKOS_FUNCTION void add(const Value& other, bool alone) {
      const std::uint64_t again = (set_bits(&once, other.once, alone) & other.once) | other.twice;
      if (again != 0) set_bits(&twice, again, alone);
      for (int k = 0; k < 4; ++k) {
        if (other.claims[k] > load_shared(claims + k)) store_shared(claims + k, other.claims[k]);
      }
    }
  };

  Part part;
  IdTable table;
  Index first_run;
  Index count;
  std::uint64_t block;  ///< So many runs in a row meet on one rank.
  std::uint32_t ranks;

  KOKKOS_FUNCTION bool by_runs() const { return table.direct != nullptr; }
  KOKKOS_FUNCTION Word first_id(Index item) const { return 64 * (first_run + item) ^ part.order; }

  KOKKOS_FUNCTION bool has(Index i) const {
    return i < count && (by_runs() || part.first_row(i) == i);
  }
  KOKKOS_FUNCTION OneWord key(Index i) const {
    return {by_runs() ? first_run + i : part.id(i) >> 6};
  }
  /// Blocks in a row go to ranks in a row, so that dense IDs spread evenly.
  KOKKOS_FUNCTION int home(Index i) const {
    const std::uint64_t number = static_cast<std::uint64_t>(key(i).word) / block;
    return static_cast<int>((number % ranks + (mix(0, number / ranks) >> 32U)) % ranks);
  }
  KOKKOS_FUNCTION std::uint64_t present(Index i) const {
    return by_runs() ? table.word(first_id(i)) : std::uint64_t{1} << (part.id(i) & 63);
  }
  /// A claim is a rank, XORed with this and multiplied by an odd number, which can be undone.
  KOKKOS_FUNCTION std::uint32_t salt(Index i, int quarter) const {
    return static_cast<std::uint32_t>(mix(quarter, 4 * key(i).word));
  }
  KOKKOS_FUNCTION Value value(Index i) const {
    Value own{present(i), 0, {}};
    for (int k = 0; k < 4; ++k) {
      if ((own.once >> 16 * k & 0xffffU) != 0)
        own.claims[k] = (part.rank ^ salt(i, k)) * 0x9e3779b9U;
    }
    return own;
  }

  KOKKOS_FUNCTION void take(Index i, const Value& total, bool /*leads*/, Sums& sums) const {
    if (total.twice == 0) return;
    for (std::uint64_t bits = total.twice & present(i); bits != 0; bits &= bits - 1) {
      const int bit = lowest_bit(bits);
      const Index row = by_runs() ? part.first_row(table.find(first_id(i) + bit)) : i;
      part.owners[row] =
          static_cast<int>(total.claims[bit / 16] * 0x144cbc89U ^ salt(i, bit / 16)) + 1;
      part.node_states[row] = node::shared | node::copied;
      part.contested[row] = 1;
      ++sums[0];
    }
  }
};

struct NodeIds {
  Part part;

  Index size() const { return part.nodes; }
  static const Word* contiguous() { return nullptr; }

  KOKKOS_FUNCTION bool read(const counting::Items& items, const counting::KeyBuffer& out) const {
    for (Index i = 0; i < items.count; ++i) out.words[i] = part.id(items[i]);
    return true;
  }
};

/// Sets a byte for each row whose ID is in another row too, on any rank. Collective.
void flag_repeated(const Work& work, std::uint8_t* flags) {
  counting::KeyWorkspace workspace(work.context, 1);
  workspace.allowance = 64'000'000 + 2 * work.given.entries;
  std::optional<counting::KeyExchange> exchange;
  work.comm.agree([&] { exchange.emplace(workspace); });
  const counting::SourceOf<NodeIds> ids({work.part});
  const auto mark = [&](const Word* copies, Index count) {
    counting::mark_copies(work.space(), copies, count, counting::copy_words, flags);
  };
  select_with_copies(*exchange, {1, &ids, nullptr, {0, 1}}, counting::no_rows, {{mark}});
  work.comm.attempt([&] { work.space().fence(); });
}

struct CountingFlagged {
  KOKKOS_FUNCTION void operator()(Index /*item*/, Sums& sums) const { ++sums[0]; }
};

/// Joins the corners of each free face.
struct JoiningCorners {
  Part part;
  Forest forest;

  KOKKOS_FUNCTION void operator()(Index item, Sums& sums) const {
    ++sums[0];
    const Corners corners = Part::around(part.item(item));
    for (int k = 0; k < corners.size; ++k) {
      raise(part.on_surface, corners[k]);
      if (k > 0) forest.unite(corners[0], corners[k]);
    }
  }
};

struct IsOnSurface {
  const std::uint8_t* on_surface;
  KOKKOS_FUNCTION bool operator()(Index row) const { return on_surface[row] != 0; }
};

/// Learns whether another rank uses a node, and which surfaces meet there.
struct Settling : NodeItems {
  struct Value {
    Maximum used;
    Minimum surface;

    KOKKOS_FUNCTION void add(const Value& other, bool alone) {
      used.add(other.used, alone);
      surface.add(other.surface, alone);
    }
  };

  Forest forest;
  TreeLinks links;

  KOKKOS_FUNCTION Value value(Index row) const {
    return {{part.used[row]},
            part.on_surface[row] != 0 ? Minimum::of(Components::label(part.rank, forest.tree(row)))
                                      : Minimum{}};
  }

  KOKKOS_FUNCTION void take(Index row, const Value& total, bool leads, Sums& /*sums*/) const {
    if (part.on_surface[row] != 0) links.add(value(row).surface.get(), total.surface.get());
    part.used[row] = static_cast<std::uint8_t>(total.used.bits);
    if (leads) part.node_states[row] |= node::leads;
  }
};

/// Uses `contested` for the nodes that have several rows here.
struct NotingCopies {
  Part part;

  KOKKOS_FUNCTION void operator()(Index row) const {
    if (part.first_rows[row] == row) return;
    raise(part.contested, row);
    raise(part.contested, part.first_rows[row]);
  }
};

struct JudgingNodes {
  enum { nodes, unused, copied, corners, counted };
  Part part;
  bool are_listed;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    for (Index row = begin; row < end; ++row) {
      const Index first = part.first_row(row);
      unsigned bits = part.node_states[row];
      bits |= first == row && (bits & node::shared) == 0 ? node::leads : 0;
      bits |= part.first_rows != nullptr && part.contested[row] != 0 ? node::copied : 0;
      const bool leads = (bits & node::leads) != 0;
      const bool is_used = part.used[first] != 0;
      part.node_states[row] =
          static_cast<std::uint8_t>(bits | (are_listed && !is_used ? node::unused : 0));
      sums[nodes] += leads && (are_listed || is_used) ? 1 : 0;
      sums[unused] += leads && are_listed && !is_used ? 1 : 0;
      sums[corners] += part.on_surface[row];
      sums[copied] += (bits & node::copied) != 0 ? 1 : 0;
    }
  }
};

}  // namespace

void find_shared_nodes(Work& work, const IdIndex& index) {
  if (work.comm.size() == 1) return;
  const Index nodes = work.part.nodes;
  const counting::Extremes& range = index.range();
  const Index runs = nodes == 0 ? 0 : (range.highest >> 6) - (range.lowest >> 6) + 1;
  const bool by_runs = index.table().direct != nullptr;
  const Index count = by_runs ? runs : nodes;
  counting::Reduction reduction{{nullptr, 0, divide_up(count, 8)}, lesser(runs, nodes), true};
  // Row by row, counting is many times quicker than the reduction, but takes more collectives.
  std::uint8_t* const repeated = work.part.on_surface;
  const bool counts_first = work.question.most_nodes >= tuning().least_sampled_keys &&
                            work.comm.totals(by_runs ? 0 : nodes)[0] > 0;
  if (counts_first) flag_repeated(work, repeated);
  if (counts_first && !by_runs) {
    reduction.items = flagged_bytes(repeated, nodes, 1);
    reduction.most_keys = work.comm.attempt([&] {
      return lesser(runs, for_flagged<1>(work.context.small(), label(), reduction.items,
                                         CountingFlagged{})[0]);
    });
  }
  const Sharing sharing{{},
                        work.part,
                        index.table(),
                        range.lowest >> 6,
                        count,
                        static_cast<std::uint64_t>(greater(1, work.question.most_nodes / 64)),
                        static_cast<std::uint32_t>(work.comm.size())};
  work.shared_nodes = reduce_by_key(work.records, label(), reduction, sharing)[0];
  if (counts_first) work.comm.attempt([&] { work.space().zero(repeated, nodes); });
}

void settle_nodes(Work& work) {
  const Part& part = work.part;
  Arena& small = work.context.small();
  const Forest forest{work.node_forest, works_alone(work.space())};
  work.comm.attempt([&] {
    work.surface_faces = for_flagged<1>(small, label(), open_items(work, state::free),
                                        JoiningCorners{part, forest})[0];
    work.components.reset(number_trees(small, forest, part.nodes, IsOnSurface{part.on_surface}));
  });
  if (work.comm.size() > 1) {
    const counting::RecordSpace::Frame frame(work.records);
    TreeLinks links;
    counting::Reduction reduction{flagged_nodes(work, node::shared), work.shared_nodes, true};
    reduction.per_pass =
        work.comm.attempt([&] { return links.reserve(work.records, work.shared_nodes); });
    reduce_by_key(work.records, label(), reduction, Settling{{{}, part}, forest, links},
                  [&] { links.hand_to(work.records, work.components); });
  }
  work.comm.attempt([&] {
    if (part.first_rows != nullptr) {
      work.space().zero(part.contested, part.nodes);
      for_each_index(work.space(), label(), part.nodes, NotingCopies{part});
    }
    Sums sums = sum_spans<JudgingNodes::counted>(small, label(), part.nodes,
                                                 JudgingNodes{part, work.question.has_rows});
    work.totals[Totals::surfaces] = work.components.own_count();
    work.totals[Totals::nodes] = sums[JudgingNodes::nodes];
    work.totals[Kind::unused_node] = sums[JudgingNodes::unused];
    work.surface_corners = sums[JudgingNodes::corners];
    work.copied_rows = sums[JudgingNodes::copied];
  });
}

}  // namespace gridcheck::detail::mesh
