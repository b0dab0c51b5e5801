#include "checks/graph/group_counter.hpp"

#include <algorithm>
#include <cassert>

#include "checks/graph/row_kernels.hpp"
#include "core/sort.hpp"

namespace gridcheck::detail {

namespace {

constexpr Index short_group = 32;
constexpr std::uint8_t wrong = 1;
constexpr std::uint8_t too_long = 2;
constexpr std::uint8_t suspect = 3;

/// At distance 1: a row's distinct back edges, for which `slots` has room.
KOKKOS_INLINE_FUNCTION Index count_conflicts(const GraphReader& graph, Index row, Index* slots) {
  const Index* const back = graph.part.back_offsets;
  const Index count = back[row + 1] - back[row];
  // One vertex may be several senders.
  const bool by_id = graph.part.senders.count > 0;
  for (Index i = 0; i < count; ++i) {
    const Index vertex = graph.part.back_edges[back[row] + i];
    slots[i] = by_id ? graph.id(vertex) : vertex;
  }
  if (count > short_group) sort(slots, count);
  Index distinct = 0;
  for (Index i = 0; i < count; ++i) {
    bool is_new = true;
    for (Index k = count > short_group ? greater(i - 1, 0) : 0; k < i; ++k)
      is_new &= slots[k] != slots[i];
    distinct += is_new ? 1 : 0;
  }
  return distinct;
}

/// At distance 2: the colours that two different members have. A slot holds the first member with a
/// colour, plus 1, and is negated when another comes.
KOKKOS_INLINE_FUNCTION Index count_repeats(const GraphReader& graph, Index row, Index* slots) {
  const HashTable<Index> table{slots, 2 * graph.group_size(row)};
  for (Index slot = 0; slot < table.size; ++slot) slots[slot] = 0;
  const auto slot_of = [&](const Color& color) -> Index& {
    return slots[table.find(table.start(color.bits), [&](Index member, Index) {
      return graph.color(greater(member, -member) - 1).bits == color.bits;
    })];
  };
  Index count = 0;
  graph.for_each_member(row, [&](Index vertex) {
    const Color color = graph.color(vertex);
    if (color.exists == 0) return;
    Index& slot = slot_of(color);
    if (slot == 0) {
      slot = vertex + 1;
    } else if (slot > 0 && graph.id(slot - 1) != graph.id(vertex)) {
      slot = -slot;
      ++count;
    }
  });
  if (count == 0 || !graph.part.marks) return count;
  graph.for_each_member(row, [&](Index vertex) {
    if (const Color color = graph.color(vertex); color.exists != 0 && slot_of(color) < 0)
      graph.mark(vertex);
  });
  return count;
}

/// At distance 2. Leaves a long group for later.
GRIDCHECK_COLD Index count_if_short(const GraphPart& part, Index row, std::uint8_t* states) {
  const GraphReader graph(part);
  Index slots[2 * short_group];
  const bool is_short = graph.group_size(row) <= short_group;
  const Index count = is_short ? count_repeats(graph, row, slots) : 0;
  states[row] = is_short ? (count > 0 ? wrong : 0) : too_long;
  return count;
}

/// Distance 1.
struct CountConflicts {
  static constexpr int sums_used = 1;
  std::uint8_t* states;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end,
                                  Sums& sums) const {
    const Index* const back = graph.part.back_offsets;
    Index slots[short_group];
    Index sum = 0;
    for (Index row = begin; (row = next_flagged(graph.part.conflicted, row, end)) < end; ++row) {
      const Index size = back != nullptr ? back[row + 1] - back[row] : 0;
      if (size == 0 && graph.part.conflicted == nullptr) continue;
      graph.mark(row);
      states[row] = size <= short_group ? wrong : too_long;
      if (size > 0 && size <= short_group) sum += count_conflicts(graph, row, slots);
    }
    sums[0] += sum;
  }
};

/// Distance 2.
struct CountRepeats {
  static constexpr bool reads_colors = true;
  static constexpr int sums_used = 1;
  std::uint8_t* states;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end,
                                  Sums& sums) const {
    Index sum = 0;
    for (Index row = begin; row < end; ++row) sum += count_if_short(graph.part, row, states);
    sums[0] += sum;
  }

  /// A host thread has the memory to settle most groups at once. For each colour modulo 4,096 it
  /// keeps the last row that had it, whether that has been counted, and the member.
  template <class Reader>
  void operator()(const Reader& graph, Index begin, Index end, Sums& sums) const {
    if (greater(graph.part.known_colors().size, end) > INT32_MAX) {
      const GraphReader any(graph.part);
      return (*this)(any, begin, end, sums);
    }
    constexpr std::uint64_t counted = std::uint64_t{1} << 31U;
    std::uint64_t table[4096];
    std::fill_n(table, 4096, UINT64_MAX);
    const Index* const back = graph.part.back_offsets;
    const std::uint32_t* const back_edges = graph.part.back_edges;
    const bool is_matrix = graph.part.is_matrix;
    Index sum = 0;
    for (Index row = begin, last = graph.start(begin); row < end; ++row) {
      Index count = 0;
      const auto is_clear = [&](Index index) {
        if (!GRIDCHECK_LIKELY(graph.has_bits(index))) return false;
        const auto bits = graph.bits(index);
        std::uint64_t& slot = table[bits & 4095];
        const std::uint64_t before = std::exchange(slot, row << 32 | index);
        if (GRIDCHECK_LIKELY(before >> 32U != static_cast<std::uint64_t>(row))) return true;
        const auto other = static_cast<Index>(before % counted);
        const bool repeats = other != index && !graph.is_uncolored(bits);
        count += repeats && (before & counted) == 0 ? 1 : 0;
        slot = before | (repeats ? counted : 0);
        return graph.bits(other) == bits;
      };
      const Index first = std::exchange(last, graph.start(row + 1));
      Index entry = first;
      graph.look_ahead(last);
      if (!is_matrix) is_clear(row);
      for (; entry < last && is_clear(graph.named(entry)); ++entry) graph.prefetch_bits(entry);
      bool clear = entry == last;
      const Index back_first = back != nullptr ? back[row] : 0;
      const Index back_last = back != nullptr ? back[row + 1] : 0;
      for (Index k = back_first; clear && k < back_last; ++k) clear = is_clear(back_edges[k]);
      if (clear && count == 0) continue;
      states[row] = wrong;
      sum += clear ? count : count_if_short(graph.part, row, states);
      if (!clear || !graph.part.marks) continue;
      const auto mark = [&](Index index) {
        if ((table[graph.bits(index) & 4095] & counted) != 0) GraphReader(graph.part).mark(index);
      };
      if (!is_matrix) mark(row);
      for (entry = first; entry < last; ++entry) mark(graph.named(entry));
      for (Index k = back_first; k < back_last; ++k) mark(back_edges[k]);
    }
    sums[0] += sum;
  }
};

/// On a device most rows are cleared first, by a thread each and without a table, but with a
/// bit for each colour modulo 128.
struct ScreenRows {
  GraphPart part;
  std::uint8_t* states;
  Index* has_suspects;

  KOKKOS_FUNCTION void operator()(Index row) const {
    const GraphReader graph(part);
    const Color mine = part.is_matrix ? Color{} : graph.color(row);
    std::uint64_t low = mine.exists != 0 && (mine.bits & 64) == 0 ? bit_of(mine) : 0;
    std::uint64_t high = mine.exists != 0 && (mine.bits & 64) != 0 ? bit_of(mine) : 0;
    bool is_clear = true;
    graph.for_each_member(row, [&](Index vertex) {
      const Color color = graph.color(vertex);
      if (color.exists == 0 || (vertex == row && !part.is_matrix)) return;
      const bool is_high = (color.bits & 64) != 0;
      if (((is_high ? high : low) & bit_of(color)) != 0) is_clear = false;
      low |= is_high ? 0 : bit_of(color);
      high |= is_high ? bit_of(color) : 0;
    });
    if (is_clear) return;
    states[row] = suspect;
    store_shared(has_suspects, Index{1});
  }

  KOKKOS_FUNCTION static std::uint64_t bit_of(const Color& color) {
    return std::uint64_t{1} << (color.bits & 63);
  }
};

struct CountSuspects {
  static constexpr int sums_used = 1;
  std::uint8_t* states;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end,
                                  Sums& sums) const {
    Index sum = 0;
    for (Index row = begin; row < end; ++row)
      sum += states[row] == suspect ? count_if_short(graph.part, row, states) : 0;
    sums[0] += sum;
  }
};

/// Returns whether any row is left.
bool screen_rows(Arena& arena, const GraphPart& graph, std::uint8_t* states) {
  static const std::string label = "gridcheck::graph::groups::screen";
  const Arena::Frame frame(arena);
  const ScreenRows kernel{graph, states, arena.take_zeros<Index>(1)};
  on(arena.space(), graph.neighbors.size,
     [&](const auto& exec) { parallel_for(label, range(exec, graph.rows.count), kernel); });
  return *arena.download(kernel.has_suspects, 1) != 0;
}

/// Each worker has a table, and takes every so-many-th run of rows.
struct CountLongGroups {
  GraphPart graph;
  std::uint8_t* states;
  Index* total;
  Index* tables;
  Index table_size;
  Index workers;

  __attribute__((flatten)) KOKKOS_FUNCTION void operator()(Index worker) const {
    const GraphReader reader(graph);
    for (Index first = 64 * worker; first < graph.rows.count; first += 64 * workers) {
      const Index end = lesser(first + 64, graph.rows.count);
      for (Index row = first; (row = next_flagged(states, row, end)) < end; ++row) {
        if (states[row] != too_long) continue;
        Index* const slots = tables + worker * table_size;
        const Index count = graph.distance == 1 ? count_conflicts(reader, row, slots)
                                                : count_repeats(reader, row, slots);
        states[row] = count > 0 ? wrong : 0;
        if (count != 0) add_to_total(total, count);
      }
    }
  }
};

}  // namespace

GroupCounter::GroupCounter(const Context& context, const GraphPart& graph)
    : context_(context),
      longest_(1 + graph.longest_row + graph.most_back_edges),
      lister_(context, graph.rows.count, longest_) {
  Budget& budget = context.budget();
  states_.allocate(budget, graph.rows.count);
  if (longest_ <= short_group) return;
  const Index threads = context.space().on_device() ? 1 << 16 : context.space().threads();
  const Index fitting = lesser(budget.available() / 2, 64'000'000) / (16 * longest_);
  tables_.allocate(budget, std::clamp<Index>(fitting, 1, threads) * 2 * longest_,
                   Arena::Mirror::no);
}

void GroupCounter::count(const GraphPart& graph, Collector& collector) {
  static const std::string short_label = "gridcheck::graph::groups";
  static const std::string long_label = "gridcheck::graph::groups::long";
  const Phase phase("gridcheck::groups");
  assert(1 + graph.longest_row + graph.most_back_edges <=
         longest_);  // The tables were planned for that.
  const Space& space = context_.space();
  Arena& small = context_.small();
  const Arena::Frame frame(small);
  auto* const total = small.take_zeros<Index>(1);
  states_.zero();
  lister_.clear();
  Index violations = 0;
  if (graph.distance == 1) {
    violations = sum_rows(small, short_label, graph, CountConflicts{states_.data()})[0];
  } else if (space.on_device()) {
    if (!screen_rows(small, graph, states_.data())) return;
    violations = sum_rows(small, short_label, graph, CountSuspects{states_.data()})[0];
  } else {
    violations = sum_all_rows(small, short_label, graph, CountRepeats{states_.data()})[0];
  }
  if (tables_.size() > 0) {
    const CountLongGroups kernel{graph,          states_.data(), total,
                                 tables_.data(), 2 * longest_,   tables_.size() / (2 * longest_)};
    on(space, graph.neighbors.size,
       [&](const auto& exec) { parallel_for(long_label, range(exec, kernel.workers), kernel); });
  }
  violations += *small.download(total, 1);
  collector.add_violations(Kind::too_many, violations);
  if ((violations == 0 && graph.distance == 2) || collector.capacity() == 0) return;
  lister_.list(graph, states_.download(), collector);
}

}  // namespace gridcheck::detail
