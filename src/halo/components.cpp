#include "halo/components.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/tuning.hpp"
#include "counting/rows.hpp"

namespace gridcheck::detail {

using namespace counting;

namespace {

/// Leaves each pair once, from the higher label to the lower, and returns how many there are.
Index simplify(Components::Edge* edges, Index count) {
  using Edge = Components::Edge;
  Edge* const end = std::remove_if(edges, edges + count, [](Edge e) { return e.from == e.to; });
  std::transform(edges, end, edges, [](Edge e) {
    return Edge{greater(e.from, e.to), lesser(e.from, e.to)};
  });
  std::sort(edges, end,
            [](Edge a, Edge b) { return std::tie(a.from, a.to) < std::tie(b.from, b.to); });
  return std::unique(edges, end, [](Edge a, Edge b) { return a.from == b.from && a.to == b.to; }) -
         edges;
}

}  // namespace

void Components::reset(Index vertices) {
  space_.allocate(parents_, vertices, Arena::Mirror::pageable);
  std::iota(parents_.host(), parents_.host() + vertices, label(comm_.rank(), 0));
  are_all_roots_ = true;
}

Index Components::own_count() const {
  Index count = 0;
  for (Index i = 0; i < vertices(); ++i) count += parent(i) == label(comm_.rank(), i) ? 1 : 0;
  return count;
}

void Components::visit(Index count, FunctionRef<Edge(Index)> question,
                       FunctionRef<void(Index, Index)> answer) {
  enum { length, value, number, vertex, words };
  const auto address = [](const Word* record, FunctionRef<void(int)> send) {
    send(owner(record[vertex]));
  };
  space_.for_each_slice([&](const HashSlice& slice) {
    const Records mine = comm_.attempt([&] {
      Index size = 0;
      for (Index i = 0; i < count; ++i) size += has_item(slice, i) ? words : 0;
      if (size > space_.room() / 4)
        return Records{nullptr, 0, RowList::parts_for(size, space_.room() / 4)};
      const Records records{space_.take_on_host<Word>(size), size};
      Word* next = records.words;
      for (Index i = 0; i < count; ++i) {
        if (!has_item(slice, i)) continue;
        const Word record[] = {words, question(i).to, i, question(i).from};
        next = std::copy_n(record, words, next);
      }
      return records;
    });
    const Records received = space_.exchange(mine, address);
    if (received.parts > 1) return received.parts;
    for (Word* const record : received)
      record[value] = parent(record[vertex]) = lesser(parent(record[vertex]), record[value]);
    space_.reply(received, mine, address, 1);
    for (const Word* record : comm_.has_failed() ? Records{} : mine)
      answer(record[number], record[value]);
    return Index{1};
  });
}

/// Replaces labels with their parents. Returns whether any has changed, on any rank.
bool Components::step_up(Index* labels, Index count, Index stride) {
  Index changed[] = {0};
  visit(
      count,
      [&](Index i) {
        return Edge{labels[i * stride], INT64_MAX};
      },
      [&](Index i, Index above) {
        if (std::exchange(labels[i * stride], above) != above) changed[0] = 1;
      });
  comm_.vote(changed);
  return changed[0] != 0;
}

/// Gives every rank all edges, which are between roots. Returns false if they are too many.
bool Components::connect_on_all(const Edge* edges, Index count) {
  struct Offer {
    int edges;
    int room;  ///< Negative after a failure.
  };
  const RecordSpace::Frame frame(space_);
  const int ranks = comm_.size();
  auto* const offers = space_.take_on_host<Offer>(ranks);
  int* const counts = space_.take_on_host<int>(ranks);
  int* const firsts = space_.take_on_host<int>(ranks);
  const Index room = lesser(space_.room() / 6, tuning().gathered_edges);
  comm_.gather(Offer{static_cast<int>(lesser(count, room + 1)),
                     comm_.has_failed() ? -1 : static_cast<int>(room)},
               offers);
  Index total = 0;
  Index fitting = room;
  for (int rank = 0; rank < ranks; ++rank) {
    firsts[rank] = static_cast<int>(lesser(total, room));
    total += counts[rank] = offers[rank].edges;
    fitting = lesser(fitting, offers[rank].room);
  }
  if (fitting < 0) comm_.agree([] {});
  if (total == 0 || total > fitting) return total == 0;

  auto* const ends = space_.take_on_host<Index>(2 * total);
  comm_.gather_rows(edges, ends, sizeof *edges, counts, firsts);
  auto* const labels = space_.take_on_host<Index>(2 * total);
  std::partial_sort_copy(ends, ends + 2 * total, labels, labels + 2 * total);
  const Index size = std::unique(labels, labels + 2 * total) - labels;
  auto* const above = space_.take_on_host<Index>(size);
  std::iota(above, above + size, 0);
  const auto root = [&](Index of) {
    Index at = std::lower_bound(labels, labels + size, of) - labels;
    while (above[at] != at) at = above[at] = above[above[at]];
    return at;
  };
  for (Index i = 0; i < total; ++i) {
    const Index a = root(ends[2 * i]);
    const Index b = root(ends[2 * i + 1]);
    above[greater(a, b)] = lesser(a, b);
  }
  for (Index i = 0; i < size; ++i) {
    if (owner(labels[i]) == comm_.rank()) parent(labels[i]) = labels[root(labels[i])];
  }
  return true;
}

void Components::connect(Edge* edges, Index count) {
  auto* const ends = reinterpret_cast<Index*>(edges);
  for (;;) {
    count = simplify(edges, count);
    if (!std::exchange(are_all_roots_, false)) {
      while (step_up(ends, 2 * count, 1)) count = simplify(edges, count);
    }
    if (connect_on_all(edges, count)) return;
    // An edge whose hook a lower one replaces stays, and is hooked in the next round. Hooking
    // again after each step up doubles the steps, as along a chain.
    do {
      visit(
          count, [&](Index i) { return edges[i]; }, [](Index, Index) {});
    } while (step_up(ends + 1, count, 2));
  }
}

const Index* Components::roots() {
  while (comm_.size() > 1 && step_up(parents_.host(), vertices(), 1)) {
  }
  comm_.attempt([&] { parents_.upload(); });
  return parents_.data();
}

}  // namespace gridcheck::detail
