// The definition of matching: a histogram of faces, and of sets of corners, by their sorted IDs.
#include "checks/mesh/kernels.hpp"

namespace gridcheck::detail::mesh {

namespace {

enum { faces, free, non_manifold, misoriented, missing, stray, duplicate, travelling };

struct Matching : PlainItems {
  /// Summed into the windings. Those of two faces are far smaller.
  static constexpr Index polyhedron = 64;

  struct Value {
    Index elements;
    std::uint32_t windings;
    std::uint32_t boundaries;
    Minimum part;  ///< At first, the lowest face of this rank.

    KOKKOS_FUNCTION void add(const Value& other, bool alone) {
      advance(&elements, alone, other.elements);
      if (other.windings != 0) advance(&windings, alone, other.windings);
      if (other.boundaries != 0) advance(&boundaries, alone, other.boundaries);
      part.add(other.part, alone);
    }
  };

  Part part;
  Forest forest;
  bool has_boundary;
  /// The first reduction is local, and leaves pending what other ranks may have.
  bool is_local;
  TreeLinks links;

  KOKKOS_FUNCTION SortedIds key(Index item) const { return part.sorted_ids(part.item(item)); }
  /// The owner of its lowest corner.
  KOKKOS_FUNCTION int home(Index item) const {
    const Corners corners = part.corners(part.item(item));
    if (corners.size == 0) return 0;
    int lowest = corners[0];
    for (int k = 1; k < corners.size; ++k)
      lowest = part.id(corners[k]) < part.id(lowest) ? corners[k] : lowest;
    return part.owner(lowest);
  }
  KOKKOS_FUNCTION Index label(const Item& item) const {
    return Components::label(part.rank, forest.tree(item.number()));
  }

  KOKKOS_FUNCTION Value value(Index number) const {
    const Item item = part.item(number);
    if (item.block.is_boundary) return {0, 0, 1, {}};
    if (!item.is_face()) return {1, 0, 0, {}};
    Index way = polyhedron;
    if (!item.block.has_polyhedra()) {
      const Corners corners = Part::around(item);
      Word ids[4] = {};
      for (int k = 0; k < corners.size; ++k) ids[k] = part.id(corners.few[k]);
      way = winding(ids, corners.size);
    }
    return {1, static_cast<std::uint32_t>(way), 0,
            is_local ? Minimum::of(number) : Minimum::of(label(item))};
  }

  KOKKOS_FUNCTION bool is_shared(const Item& item) const {
    const Corners corners = part.corners(item);
    for (int k = 0; k < corners.size; ++k) {
      if ((part.node_states[corners[k]] & node::shared) == 0) return false;
    }
    return true;
  }

  KOKKOS_FUNCTION void take(Index number, const Value& total, bool leads, Sums& sums) const {
    const Item item = part.item(number);
    const bool is_face = item.is_face() && !item.block.is_boundary;
    if (is_local && is_face) forest.unite(item.number(), part.item(total.part.get()).number());
    // One face of each key speaks for the trees of this rank.
    if (!is_local && (part.states[number] & state::leads) != 0)
      links.add(label(item), total.part.get());
    if (is_local && is_shared(item)) {
      if (is_face && total.part.get() == number) part.states[number] |= state::leads;
      sums[travelling] += leads ? 1 : 0;
      return;
    }
    const auto count = [&](int sum, bool holds) {
      sums[sum] += holds && leads ? 1 : 0;
      return holds;
    };
    unsigned bits = 0;
    if (!item.is_face()) {
      bits = count(duplicate, total.elements > 1) ? state::duplicate : 0;
    } else {
      const auto windings = static_cast<std::int32_t>(total.windings);
      count(faces, total.elements > 0);
      bits |= count(free, total.elements == 1) ? state::free : 0;
      bits |= count(missing, total.elements == 1 && has_boundary && total.boundaries == 0)
                  ? state::missing
                  : 0;
      bits |= count(non_manifold, total.elements > 2) ? state::non_manifold : 0;
      bits |= count(misoriented, total.elements == 2 && windings != 0 && windings < polyhedron / 2)
                  ? state::misoriented
                  : 0;
    }
    // A boundary element has no part in the faults of its face, but may be the one to list them.
    if (item.block.is_boundary) bits &= leads ? ~unsigned{state::free} : 0;
    part.states[number] = static_cast<std::uint8_t>(bits | (leads && bits != 0 ? state::leads : 0));
    if (item.block.is_boundary && total.elements == 0) {
      part.state_of(item.number()) = state::stray;
      ++sums[stray];
    }
  }
};

struct IsInMesh {
  const std::uint8_t* states;  ///< Null if no element has an unknown node.

  KOKKOS_FUNCTION bool operator()(Index element) const {
    return states == nullptr || (states[8 * element + own_slot] & state::unknown) == 0;
  }
};

/// Returns how many keys must travel.
Index reduce(Work& work, const counting::Reduction& reduction, const Matching& matching) {
  static const std::string label = "gridcheck::mesh::faces";
  Sums sums = reduce_by_key(work.records, label, reduction, matching, [&] {
    if (!matching.is_local) matching.links.hand_to(work.records, work.components);
  });
  work.totals[Totals::faces] += sums[faces];
  work.totals[Totals::free_faces] += sums[free];
  work.totals[Kind::non_manifold] += sums[non_manifold];
  work.totals[Kind::misoriented] += sums[misoriented];
  work.totals[Kind::missing_boundary] += sums[missing];
  work.totals[Kind::stray_boundary] += sums[stray];
  work.totals[Kind::duplicate] += sums[duplicate];
  return sums[travelling];
}

}  // namespace

void match_pending(Work& work) {
  work.comm.attempt([&] {
    static const std::string label = "gridcheck::mesh::open";
    const Index most = work.pending + work.totals[Totals::free_faces];
    if (most > work.part.elements / 4 || !work.records.can_spare(8 * most)) return;
    Index* const list = work.records.allocate(work.open_words, most);
    work.open_word_count = list_words(work.context.small(), label,
                                      flagged_items(work, state::pending | state::free), list);
  });
  const Flagged pending = open_items(work, state::pending);
  Matching matching{{}, work.part, forest_of(work), work.question.has_boundary, true, {}};
  const Index keys = reduce(work, {pending, work.pending}, matching);
  work.comm.attempt([&] {
    const IsInMesh is_in_mesh{work.totals[Kind::unknown_node] > 0 ? work.part.states : nullptr};
    work.components.reset(
        number_trees(work.context.small(), matching.forest, work.given.elements, is_in_mesh));
  });
  if (work.comm.size() > 1) {
    const counting::RecordSpace::Frame frame(work.records);
    counting::Reduction reduction{pending, keys, true};
    reduction.per_pass =
        work.comm.attempt([&] { return matching.links.reserve(work.records, keys); });
    matching.is_local = false;
    reduce(work, reduction, matching);
  }
  work.totals[Totals::parts] = work.comm.attempt([&] { return work.components.own_count(); });
}

}  // namespace gridcheck::detail::mesh
