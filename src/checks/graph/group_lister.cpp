#include "checks/graph/group_lister.hpp"

#include <algorithm>
#include <bitset>
#include <functional>

#include "checks/graph/row_kernels.hpp"
#include "exec/for_each_where.hpp"

namespace gridcheck::detail {

namespace {

struct ListRowKeys {
  Index first;
  Index* keys;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index i = begin; i < end; ++i)
      keys[i] = graph.part.rows[first + i] ^ graph.part.rows.order;
  }
};

/// Writes how many coloured members a group has, and then the two keys of each.
struct ListMembers {
  Index row;
  Index* out;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index /*begin*/, Index /*end*/) const {
    Index count = 0;
    graph.for_each_member(row, [&](Index vertex) {
      const Color color = graph.color(vertex);
      if (graph.part.distance == 1 ? !color.conflicts_with(graph.color(row)) : color.exists == 0)
        return;
      out[1 + 2 * count] = color.bits ^ graph.part.color_order;
      out[2 + 2 * count++] = graph.key(vertex);
    });
    out[0] = count;
  }
};

const std::string& label() {
  static const std::string text = "gridcheck::graph::list";
  return text;
}

}  // namespace

GroupLister::GroupLister(const Context& context, Index rows, Index longest) : context_(context) {
  listing_.allocate(context.budget(), greater(1 + 2 * longest, lesser(rows, 1024)));
}

void GroupLister::list(const GraphPart& graph, const std::uint8_t* states, Collector& collector) {
  // At distance 1 a row may be only the higher end of its conflicts, but each has just two ends.
  const Index most = capped(graph.rows.count, collector.capacity()) * (3 - graph.distance);
  for (const auto& [group, row] : lowest_wrong_rows(graph, states, most)) {
    if (!collector.wants({Kind::too_many, 0, group, INT64_MIN})) break;
    list_row(graph, row, group, collector);
  }
}

std::vector<std::pair<std::int64_t, Index>> GroupLister::lowest_wrong_rows(
    const GraphPart& graph, const std::uint8_t* states, std::uint64_t most) {
  const Index rows = graph.rows.count;
  std::vector<std::pair<std::int64_t, Index>> lowest;
  std::int64_t bound = INT64_MAX;
  const auto trim = [&] {
    if (lowest.size() <= most) return;
    std::nth_element(lowest.begin(), lowest.begin() + static_cast<Index>(most), lowest.end());
    bound = lowest[most].first;
    lowest.resize(most);
  };
  for (Index first = next_flagged(states, 0, rows);
       first < rows && (graph.rows.given || lowest.size() < most);) {
    const Index count = lesser(rows - first, listing_.size());
    for_graph(context_.space(), label(), graph, count, ListRowKeys{first, listing_.data()});
    const Index* const keys = listing_.arena().download(listing_.data(), count);
    for_each_where(
        count, [&](Index i) { return (int{states[first + i] != 0} & int{keys[i] <= bound}) != 0; },
        [&](Index i) { lowest.emplace_back(keys[i], first + i); });
    if (lowest.size() >= 2 * most) trim();
    first = next_flagged(states, first + count, rows);
  }
  trim();
  if (!std::is_sorted(lowest.begin(), lowest.end())) std::sort(lowest.begin(), lowest.end());
  return lowest;
}

void GroupLister::list_row(const GraphPart& graph, Index row, std::int64_t group,
                           Collector& collector) {
  const ListMembers kernel{row, listing_.data()};
  if (context_.space().on_device()) {
    for_graph(context_.space(), label(), graph, 1, kernel);
    listing_.arena().download(listing_.data(),
                              1 + 2 * *listing_.arena().download(listing_.data(), 1));
  } else {
    kernel(GraphReader(graph), 0, 1);
  }
  // Only the members that may share their colour are worth ordering.
  const Index count = *listing_.host();
  const Index* const keys = listing_.host() + 1;
  std::bitset<4096> once;
  std::bitset<4096> twice;
  for (Index i = 0; i < count; ++i)
    (once[keys[2 * i] & 4095] ? twice : once)[keys[2 * i] & 4095] = true;
  std::vector<Member>& members = members_;
  members.clear();
  for (Index i = 0; i < count; ++i) {
    if (twice[keys[2 * i] & 4095]) members.emplace_back(keys[2 * i], keys[2 * i + 1]);
  }
  // A heap, since few of a hub's members are listed.
  std::make_heap(members.begin(), members.end(), std::greater());
  while (!members.empty()) {
    const std::int64_t color = members.front().first;
    Index distinct = 0;
    for (std::int64_t key = 0; !members.empty() && members.front().first == color;
         members.pop_back()) {
      std::pop_heap(members.begin(), members.end(), std::greater());
      if (std::exchange(key, members.back().second) == members.back().second && distinct > 0)
        continue;
      ++distinct;
      if (graph.distance == 2 && capped(distinct, context_.options.max_cells) == distinct)
        cells_.push_back({{group, color}, key});
      // The other end stands in for the count, so that edges sort by it.
      if (graph.distance == 1 && key > group &&
          !collector.offer({Kind::too_many, 0, group, color, key}))
        return;
    }
    if (graph.distance == 2 && distinct > 1 &&
        !collector.offer({Kind::too_many, 0, group, color, distinct}))
      return;
  }
}

void GroupLister::locate(const std::vector<Violation>& listed, FoundCells& found) const {
  auto cell = cells_.begin();
  for (std::size_t number = 0; number < listed.size(); ++number) {
    const Member violation{listed[number].group, listed[number].value};
    for (; cell != cells_.end() && cell->first <= violation; ++cell) {
      if (cell->first == violation) found.push_back({static_cast<Index>(number), cell->second});
    }
  }
}

}  // namespace gridcheck::detail
