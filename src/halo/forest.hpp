// The connected components within one rank. For files that include Kokkos.
#pragma once

#include <string>

#include "counting/record_writer.hpp"
#include "halo/components.hpp"

namespace gridcheck::detail {

/// Union-find over fewer than 2^31 items, for any number of threads. Each item has its distance
/// from its parent, which is lower, so zeros are items that are all apart.
struct Forest {
  static constexpr std::uint32_t numbered = std::uint32_t{1} << 31U;

  std::uint32_t* up;
  bool alone;

  /// Rem's algorithm: the item with the higher parent moves under the other's, and its old parent
  /// is then united in its place.
  KOKKOS_FUNCTION void unite(Index one, Index other) const {
    auto a = static_cast<std::uint32_t>(one);
    auto b = static_cast<std::uint32_t>(other);
    std::uint32_t above_a = a - load_shared(up + a);
    std::uint32_t above_b = b - load_shared(up + b);
    while (above_a != above_b) {
      if (above_a < above_b) {
        if (lift(b, above_b, above_a)) return;
      } else if (lift(a, above_a, above_b)) {
        return;
      }
    }
  }

  /// Returns whether it has hooked a root.
  KOKKOS_FUNCTION bool lift(std::uint32_t& item, std::uint32_t& parent, std::uint32_t to) const {
    if (alone) up[item] = item - to;
    if (alone ||
        Kokkos::atomic_compare_exchange(up + item, item - parent, item - to) == item - parent) {
      if (item == parent) return true;
      item = parent;
    }
    parent = item - load_shared(up + item);
    return false;
  }

  /// After number_trees().
  KOKKOS_FUNCTION bool is_root(Index item) const { return load_shared(up + item) >= numbered; }

  /// The number of an item's tree, after number_trees(). It halves the path as it goes: whatever
  /// two threads write at once leads to an ancestor.
  KOKKOS_FUNCTION Index tree(Index item) const {
    for (;;) {
      const std::uint32_t step = load_shared(up + item);
      if (step >= numbered) return step - numbered;
      const std::uint32_t next = load_shared(up + item - step);
      if (next >= numbered) return next - numbered;
      store_shared(up + item, step + next);
      item -= step + next;
    }
  }
};

template <class IsMember>
struct NumberingTrees {
  Forest forest;
  IsMember is_member;
  Index* count;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    int roots = 0;  // Most runs have none, which a loop of vectors tells.
    for (Index item = first; item < last; item += step) roots |= forest.up[item] == 0 ? 1 : 0;
    for (Index item = first; item < last && roots != 0; item += step) {
      if (is_member(item) && forest.up[item] == 0)
        forest.up[item] =
            Forest::numbered + static_cast<std::uint32_t>(advance(count, forest.alone));
    }
  }
};

/// Ends the uniting, and returns how many trees have members. A tree has only members, or none.
template <class IsMember>
Index number_trees(Arena& arena, const Forest& forest, Index items, const IsMember& is_member) {
  static const std::string label = "gridcheck::halo::trees";
  const Arena::Frame frame(arena);
  auto* const count = arena.take_zeros<Index>(1);
  for_long_runs(arena.space(), label, items, NumberingTrees<IsMember>{forest, is_member, count});
  return *arena.download(count, 1);
}

/// Lets the take() of a reduction say which trees of different ranks are connected.
struct TreeLinks {
  Components::Edge* edges = nullptr;
  Index* count = nullptr;
  bool alone = false;

  /// At most once for each key, with its lowest label.
  KOKKOS_FUNCTION void add(Index own, Index lowest) const {
    if (own != lowest) edges[advance(count, alone)] = {own, lowest};
  }

  /// Makes room in the arena, and returns for how many in each pass.
  Index reserve(counting::RecordSpace& space, Index keys) {
    const Index capacity = lesser(keys, space.room() / 16);
    *this = {space.arena().take<Components::Edge>(capacity), space.arena().take_zeros<Index>(1),
             works_alone(space.context().space())};
    return capacity;
  }

  /// For after each pass. Collective.
  void hand_to(counting::RecordSpace& space, Components& components) const {
    Index size = 0;
    Components::Edge* const on_host = space.comm().attempt([&] {
      size = *space.arena().download(count, 1);
      space.context().space().zero(count, sizeof(Index));
      return space.arena().download(edges, size);
    });
    components.connect(on_host, on_host != nullptr ? size : 0);
  }
};

}  // namespace gridcheck::detail
