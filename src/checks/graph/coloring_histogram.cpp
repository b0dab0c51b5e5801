#include "checks/graph/coloring_histogram.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "checks/graph/edge_reader.hpp"
#include "counting/scan.hpp"
#include "halo/agreement.hpp"

namespace gridcheck::detail {

using namespace counting;

namespace {

constexpr Criterion every_key{0, 0};

/// (lower end, colour, higher end) for each entry with equal colours. Reading marks both.
struct Conflicts {
  GraphPart part;

  Index size() const { return part.neighbors.size; }
  static const Word* contiguous() { return nullptr; }

  KOKKOS_FUNCTION bool read(const Items& items, const KeyBuffer& out) const {
    const GraphReader graph(part);
    for (Index i = 0, row = 0; i < items.count; ++i) {
      row = graph.row_of(items[i], row);
      const Index other = graph.index_at(items[i]);
      out.live[i] =
          other >= 0 && other != row && graph.color(row).conflicts_with(graph.color(other));
      if (out.live[i] == 0) continue;
      if (part.marks) {
        graph.mark(row);
        graph.mark(other);
      }
      out.column(0)[i] = lesser(graph.key(row), graph.key(other));
      out.column(1)[i] = graph.color(row).bits ^ part.color_order;
      out.column(2)[i] = greater(graph.key(row), graph.key(other));
    }
    return false;
  }
};

/// (group, colour, member), perhaps several times. The items are the entries, and for a graph then
/// the entries in reverse, and the vertices themselves.
struct Memberships {
  GraphPart part;
  Word last_group = INT64_MAX;

  Index size() const {
    return part.is_matrix ? part.neighbors.size : 2 * part.neighbors.size + part.rows.count;
  }
  static const Word* contiguous() { return nullptr; }

  /// The member's index, or -1. `row` is a hint for the next call.
  KOKKOS_FUNCTION Index member(Index item, Index& row, std::int64_t& group) const {
    const GraphReader graph(part);
    const Index entries = part.neighbors.size;
    if (item >= 2 * entries) {
      group = part.rows[item - 2 * entries];
      return item - 2 * entries;
    }
    const Index entry = item < entries ? item : item - entries;
    row = graph.row_of(entry, row);
    const Index other = graph.index_at(entry);
    if (other < 0) return -1;
    group = item < entries ? part.rows[row] : graph.id(other);
    return item < entries ? other : row;
  }

  KOKKOS_FUNCTION Index member(Index item) const {
    Index row = 0;
    std::int64_t group = 0;
    return member(item, row, group);
  }

  KOKKOS_FUNCTION bool read(const Items& items, const KeyBuffer& out) const {
    const GraphReader graph(part);
    for (Index i = 0, row = 0; i < items.count; ++i) {
      std::int64_t group = 0;
      const Index index = member(items[i], row, group);
      group ^= part.rows.order;
      out.live[i] = index >= 0 && graph.color(index).exists != 0 && group <= last_group;
      if (out.live[i] == 0) continue;
      out.column(0)[i] = group;
      out.column(1)[i] = graph.color(index).bits ^ part.color_order;
      out.column(2)[i] = graph.key(index);
    }
    return false;
  }
};

struct WideningByMember {
  Memberships all;
  const Word* copies;
  Word* extremes;
  int ends;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Word member = GraphReader(all.part).key(all.member(copies[copy_words * i]));
    note_value(extremes + ends * copies[copy_words * i + 1], ends, member);
  }
};

void widen_by_member(const Space& space, const Memberships& all, const Word* copies, Index count,
                     Word* extremes, int ends) {
  static const std::string label = "gridcheck::histogram::members";
  for_rows(space, label, count, WideningByMember{all, copies, extremes, ends});
}

struct MarkingVertices {
  Memberships all;
  const Word* copies;
  const std::uint8_t* differs;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (differs[copies[copy_words * i + 1]] != 0)
      GraphReader(all.part).mark(all.member(copies[copy_words * i]));
  }
};

void mark_members(const Space& space, const Memberships& all, const Word* copies, Index count,
                  const std::uint8_t* differs) {
  static const std::string label = "gridcheck::histogram::mark";
  for_rows(space, label, count, MarkingVertices{all, copies, differs});
}

/// A Sink that shows the host one row at a time.
template <class Take>
auto one_by_one(const KeyWorkspace& workspace, std::mutex& mutex, int width, const Take& take) {
  return [&workspace, &mutex, width, take](const Word* rows, Index count) {
    const Rows all{const_cast<Word*>(workspace.on_host(rows, count * width)), count, width};
    const std::lock_guard<std::mutex> lock(mutex);
    for (Index i = 0; i < count; ++i) take(all[i]);
  };
}

}  // namespace

ColoringHistogram::ColoringHistogram(const Context& context, const GraphPart& graph,
                                     Collector& collector)
    : graph_(graph), workspace_(context, 3) {
  context.agree([&] { exchange_.emplace(workspace_); });
  graph.distance == 1 ? count_edges(collector) : count_groups(collector);
}

void ColoringHistogram::count_edges(Collector& collector) {
  const SourceOf<Conflicts> conflicts({graph_});
  std::mutex mutex;
  exchange_->count({3, &conflicts, nullptr, every_key},
                   one_by_one(workspace_, mutex, 3 + count_words, [&](const Word* edge) {
                     collector.add_violations(Kind::too_many, 1);
                     // The other end stands in for the count, so that edges sort by it.
                     collector.offer({Kind::too_many, 0, edge[0], edge[1], edge[2]});
                   }));
}

/// An edge may be stored twice or more. So a colour is repeated in a group if its copies there do
/// not agree on their member.
void ColoringHistogram::count_groups(Collector& collector) {
  const SourceOf<Memberships> all({graph_});
  const Space& space = workspace_.space();
  std::mutex mutex;
  Agreement(*exchange_, all, 2, {})
      .run([&](const Word* copies, Index count, Word* extremes,
               int ends) { widen_by_member(space, all.reader, copies, count, extremes, ends); },
           one_by_one(workspace_, mutex, 2 + Agreement::mismatch_words,
                      [&](const Word* repeat) {
                        collector.add_violations(Kind::too_many, 1);
                        collector.offer({Kind::too_many, 0, repeat[0], repeat[1], 0});
                      }),
           graph_.marks,
           [&](const Word* copies, Index count, const std::uint8_t* differs) {
             mark_members(space, all.reader, copies, count, differs);
           });
}

void ColoringHistogram::count_members(std::vector<Violation>& listed, FoundCells& cells) {
  const Comm& comm = workspace_.comm();
  std::vector<Index> counts;
  std::vector<std::set<Index>> lowest;
  comm.agree([&] {
    counts.resize(listed.size());
    lowest.resize(listed.size());
  });
  const auto add = [&](const Word* row) {
    const auto found = std::partition_point(listed.begin(), listed.end(), [&](const Violation& v) {
      return std::pair(v.group, v.value) < std::pair(row[0], row[1]);
    });
    if (found == listed.end() || found->group != row[0] || found->value != row[1]) return;
    ++counts[found - listed.begin()];
    std::set<Index>& members = lowest[found - listed.begin()];
    members.insert(row[2]);
    if (members.size() > workspace_.options().max_cells) members.erase(std::prev(members.end()));
  };
  const SourceOf<Memberships> some({graph_, listed.back().group});
  std::mutex mutex;
  exchange_->count({3, &some, nullptr, every_key},
                   one_by_one(workspace_, mutex, 3 + count_words, add));
  comm.sum(counts.data(), static_cast<Index>(counts.size()));
  comm.attempt([&] {
    for (std::size_t i = 0; i < listed.size(); ++i) {
      listed[i].count = counts[i];
      for (const Index member : lowest[i]) cells.push_back({static_cast<Index>(i), member});
    }
  });
}

}  // namespace gridcheck::detail
