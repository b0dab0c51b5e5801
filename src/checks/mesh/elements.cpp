// The first look at each element: whether it has unknown or repeated nodes, and which items it has.
#include "checks/mesh/buckets.hpp"

namespace gridcheck::detail::mesh {

namespace {

enum { unknown, degenerate, stray, pending, counted };

KOKKOS_INLINE_FUNCTION bool has_repeat(const int* nodes, int count) {
  unsigned repeats = 0;
  for (int k = 1; k < count; ++k) {
    for (int j = 0; j < k; ++j) repeats |= unsigned{nodes[j] == nodes[k]};
  }
  return repeats != 0;
}

template <int Count>
KOKKOS_INLINE_FUNCTION bool has_repeat(const int* nodes) {
  int repeats = 0;
  GRIDCHECK_UNROLL
  for (int step = 1; step <= Count / 2; ++step) {
    GRIDCHECK_UNROLL
    for (int k = 0; k < Count; ++k) repeats |= nodes[k] == nodes[(k + step) % Count] ? 1 : 0;
  }
  return repeats != 0;
}

/// Any element. Its items all become pending.
struct Inspecting {
  Part part;
  Block block;

  KOKKOS_FUNCTION void operator()(Index item, Sums& sums) const {
    const Index number = item / 8;
    const Index element = number - block.first;
    part.state_of(number) = 0;
    const Index begin = block.begin(element);
    const Index size = block.begin(element + 1) - begin;
    const int* const nodes = block.nodes + begin;
    if (!are_known(part, nodes, size)) {
      part.state_of(number) = state::unknown;
      ++sums[unknown];
      return;
    }
    for (Index k = 0; k < size; ++k) {
      raise(part.contested, nodes[k]);
      if (!block.is_boundary) raise(part.used, nodes[k]);
    }
    if (block.is_boundary) {
      if (block.shape == Shape::polygon) sort_face(begin, size, block.sorted + begin);
      if (add_face({block, element, 0, true}, 8 * number, sums)) return;
      part.state_of(number) = state::stray;
      ++sums[stray];
      return;
    }
    if (!is_sound(element, begin, size)) {
      part.state_of(number) = state::degenerate;
      ++sums[degenerate];
    }
    part.states[8 * number + set_slot] = state::pending;
    ++sums[pending];
    for (int face = 0; face < table_of(block.shape).faces; ++face)
      add_face({block, element, face, true}, 8 * number + face, sums);
    if (block.shape != Shape::polygon) return;
    const Index end = block.has_polyhedra() ? block.cells[element + 1] : begin + size;
    for (Index face = block.has_polyhedra() ? block.cells[element] : begin; face < end; ++face) {
      part.face_elements[block.first_face + face] = static_cast<int>(number);
      add_face({block, element, face, false}, 8 * part.elements + block.first_face + face, sums);
    }
  }

  /// Returns whether it exists.
  KOKKOS_FUNCTION bool add_face(const Item& face, Index number, Sums& sums) const {
    if (Part::around(face).size < part.dimension) return false;
    part.states[number] = state::pending;
    ++sums[pending];
    return true;
  }

  /// Copies rows into the order of their IDs, and returns whether one is there twice.
  KOKKOS_FUNCTION bool sort_rows(const int* from, Index size, int* to) const {
    for (Index k = 0; k < size; ++k) to[k] = from[k];
    sort(to, size, [this](int a, int b) { return part.id(a) < part.id(b); });
    bool repeats = false;
    for (Index k = 1; k < size; ++k) repeats = repeats || to[k] == to[k - 1];
    return repeats;
  }

  /// Drops each row that repeats the one before it, pads the list, and returns what is left.
  KOKKOS_FUNCTION static Index drop_repeats(int* rows, Index size) {
    Index kept = 1;
    for (Index k = 1; k < size; ++k) {
      if (rows[k] != rows[kept - 1]) rows[kept++] = rows[k];
    }
    kept -= kept > 1 && rows[kept - 1] == rows[0] ? 1 : 0;
    for (Index k = kept; k < size; ++k) rows[k] = -1;
    return kept;
  }

  /// For a face in the copy of the entries. Returns whether it had a node twice.
  KOKKOS_FUNCTION bool sort_face(Index begin, Index size, int* to) const {
    int* const rows = const_cast<int*>(block.nodes) + begin;
    const Index kept = drop_repeats(rows, size);
    return sort_rows(rows, kept, to) || kept < size;
  }

  /// Also fills the block's `sorted`.
  KOKKOS_FUNCTION bool is_sound(Index element, Index begin, Index size) const {
    const int* const nodes = block.nodes + begin;
    if (block.shape != Shape::polygon) return !has_repeat(nodes, block.width);
    bool is_right = !block.has_polyhedra() || is_closed(element, begin, size);
    int* const set = block.sorted + (block.has_polyhedra() ? 2 * begin + size : begin);
    const bool repeats = sort_rows(nodes, size, set);
    drop_repeats(set, size);
    if (!block.has_polyhedra()) return !repeats;
    for (Index face = block.cells[element]; face < block.cells[element + 1]; ++face) {
      const Index first = block.offsets[face];
      if (sort_face(first, block.offsets[face + 1] - first, block.sorted + begin + first))
        is_right = false;
    }
    return is_right;
  }

  /// Whether each edge is in two faces. They are sorted where its corners will be.
  KOKKOS_FUNCTION bool is_closed(Index element, Index begin, Index size) const {
    struct Edge {
      int low;
      int high;

      KOKKOS_FUNCTION Index word() const { return Index{low} << 32 | high; }
    };
    Edge* const edges = reinterpret_cast<Edge*>(block.sorted) + begin;
    for (Index face = block.cells[element]; face < block.cells[element + 1]; ++face) {
      const Index first = block.offsets[face];
      for (Index k = first, end = block.offsets[face + 1]; k < end; ++k) {
        const int a = block.nodes[k];
        const int b = block.nodes[k + 1 < end ? k + 1 : first];
        edges[k - begin] = a < b ? Edge{a, b} : Edge{b, a};
      }
    }
    sort(edges, size, [](Edge a, Edge b) { return a.word() < b.word(); });
    for (Index k = 1; k < size; ++k) {
      if ((edges[k].word() == edges[k - 1].word()) != (k % 2 == 1)) return false;
    }
    return size % 2 == 0;
  }
};

/// Elements that are sound only count their places in the buckets. The others are left pending.
template <Shape Is, bool Alone>
struct CountingItems {
  static constexpr int corners = table_of(Is).corners;
  Part part;
  Block block;
  std::uint32_t* sizes;
  std::uint8_t* has_unsound;

  KOKKOS_FUNCTION void operator()(Index element) const {
    const int* const nodes = block.nodes + element * block.width;
    prefetch(nodes, entries_ahead);
    int own[corners];
    GRIDCHECK_UNROLL
    for (int k = 0; k < corners; ++k) own[k] = nodes[k];
    if (!are_known(part, own, corners) || has_repeat<corners>(own) ||
        (block.width > corners && !note_higher_order(part, nodes, block.width))) {
      part.state_of(block.first + element) = state::pending;
      return raise(has_unsound, 0);
    }
    for_buckets_of<Is>(own, [this](int row, int /*slot*/) { advance(sizes + row, Alone); });
    GRIDCHECK_UNROLL
    for (int k = 0; k < corners; ++k) raise(part.used, own[k]);
  }

  /// Marks the nodes after the corners as used, if all are known and differ, and says so.
  KOKKOS_FUNCTION static bool note_higher_order(const Part& part, const int* nodes, int width) {
    if (!are_known(part, nodes, width) || has_repeat(nodes, width)) return false;
    for (int k = corners; k < width; ++k) raise(part.used, nodes[k]);
    return true;
  }
};

/// Returns whether any element is not sound.
bool count_items(const Work& work, const std::string& label, const Block& block) {
  Arena& small = work.context.small();
  const Arena::Frame frame(small);
  auto* const has_unsound = small.take_zeros<std::uint8_t>(1);
  with_shape(block.shape, [&](auto shape) {
    with_alone(work.space(), [&](auto alone) {
      for_each_index(work.space(), label, block.count,
                     CountingItems<decltype(shape)::value, decltype(alone)::value>{
                         work.part, block, work.bucket_ends, has_unsound});
    });
  });
  return *small.download(has_unsound, 1) != 0;
}

}  // namespace

void inspect_elements(Work& work) {
  static const std::string label = "gridcheck::mesh::elements";
  for (const Block& block : work.given.blocks) {
    const bool is_counted = block.has_table() && work.buckets != nullptr;
    if (is_counted && !count_items(work, label, block)) continue;
    const Flagged left{
        is_counted ? reinterpret_cast<const std::uint64_t*>(work.part.states) : nullptr,
        block.first, block.first + block.count, std::uint64_t{state::pending} << 8 * own_slot};
    Sums sums =
        for_flagged<counted>(work.context.small(), label, left, Inspecting{work.part, block});
    work.totals[Kind::unknown_node] += sums[unknown];
    work.totals[Kind::degenerate] += sums[degenerate];
    work.totals[Kind::stray_boundary] += sums[stray];
    work.pending += sums[pending];
  }
}

}  // namespace gridcheck::detail::mesh
