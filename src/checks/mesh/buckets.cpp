// The fast way to match faces. The items of sound elements with a table go to the bucket of their
// lowest corner, where they meet all others with the same corners, unless every one of those is
// contested: by another rank, a boundary, or an element that is in no bucket. Such items are left
// pending, and so is a whole bucket that is large, or has more than pairs of faces.
#include "checks/mesh/buckets.hpp"

#include "core/prefetch.hpp"

namespace gridcheck::detail::mesh {

namespace {

enum { faces, free, misoriented, pending, counted };

struct Starting {
  using value_type = std::uint32_t;
  std::uint32_t* sizes;

  KOKKOS_FUNCTION void operator()(Index row, std::uint32_t& first, bool is_final) const {
    const std::uint32_t size = sizes[row];
    if (is_final) sizes[row] = first;
    first += size;
  }
};

template <Shape Is, bool Alone>
struct Filling {
  const int* nodes;
  int width;
  Index first;
  const std::uint8_t* states;  ///< Null if all elements are sound.
  std::uint32_t* ends;
  std::uint32_t* items;

  KOKKOS_FUNCTION void operator()(Index element) const {
    const auto number = static_cast<std::uint32_t>(first + element);
    if (states != nullptr && states[8 * Index{number} + own_slot] != 0) return;
    prefetch(nodes, element * width + entries_ahead);
    for_buckets_of<Is>(nodes + element * width, [this, number](int row, int slot) {
      items[advance(ends + row, Alone)] = 8 * number + slot;
    });
  }
};

using Row = std::uint32_t;

/// An item of a bucket, without the corner that all of them have.
struct Entry {
  /// In an `extra` that is part of the key, as a quadrilateral's far corner is. Without it, that is
  /// the corner opposite a tetrahedron's face, or `none`.
  static constexpr Row in_key = Row{1} << 31U;
  static constexpr Row none = in_key - 1;

  std::uint64_t key;  ///< The two corners next to the bucket's.
  Row extra;
  std::uint32_t place;  ///< The item. For a tetrahedron, its slot has the index of `extra` instead.

  KOKKOS_FUNCTION std::uint32_t item() const {
    return extra < none ? place / 8 * 8 + (0x0132U >> 4 * (place % 8) & 3U) : place;
  }

  /// The same for a quadrilateral's corners in any order.
  KOKKOS_FUNCTION std::uint64_t digest() const {
    const auto low = static_cast<Row>(key);
    const auto high = static_cast<Row>(key >> 32U);
    return std::uint64_t{low + high + extra} << 32U | (low ^ high ^ extra);
  }
};

/// Without a branch, which unstructured meshes would mispredict.
KOKKOS_INLINE_FUNCTION Row choose(bool first, Row a, Row b) { return b ^ ((a ^ b) & (0U - first)); }

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
constexpr int hash_bits = 6;  // Each thread of the device has a table on its stack.
#else
constexpr int hash_bits = 9;
#endif

/// A slot belongs to the bucket that its stamp names, so that none need be cleared.
struct Table {
  static constexpr int size = 1 << hash_bits;
  static constexpr int most = size / 4 * 3;
  /// The lowest bits of a stamp: which way a face goes, or that it has found its partner.
  enum Way : Row { backwards, forwards, settled };

  // For an initialiser, nvcc would copy zeros from global memory, one by one.
  KOKKOS_FUNCTION Table() {
    GRIDCHECK_UNROLL
    for (Row& stamp : stamps) stamp = 0;
  }

  Entry entries[size];
  alignas(16) Row stamps[size];
  std::uint16_t taken[most + 4];  ///< One place may add four items after the last test.
};

/// Matches the items of one bucket as they come.
class Bucket {
 public:
  KOKKOS_FUNCTION Bucket(Table& table, Row row, Row stamp, const Forest& forest,
                         std::uint8_t* states)
      : table_(table), row_(row), stamp_(4 * stamp), forest_(forest), states_(states) {}

  /// Whether it is full, or has more than pairs of faces, or elements that may be duplicates.
  KOKKOS_FUNCTION bool has_given_up() const { return entries_ > Table::most; }

  KOKKOS_FUNCTION void add_item(const ShapeTable& shape, const int* nodes, std::uint32_t item) {
    const auto slot = static_cast<int>(item % 8);
    if (slot == set_slot) return add_set(shape.corners, nodes, item);
    const int size = shape.corners == 8 ? 4 : shape.face_size(slot);
    const auto corner = [&](int k) { return static_cast<Row>(nodes[shape.corner(slot, k)]); };
    const Row a = corner(0);
    const Row b = corner(1);
    if (size == 2) return add_face(a, b, Entry::none, item, a + b);
    const Row c = corner(2);
    if (size == 3) return add_triangle(a, b, c, Entry::none, item);
    const Row d = corner(3);
    const Row next = a == row_ ? b : b == row_ ? c : c == row_ ? d : a;
    const Row far = a == row_ ? c : b == row_ ? d : c == row_ ? a : b;
    const Row sum = a + b + c + d;
    add_face(next, sum - row_ - next - far, far | Entry::in_key, item, sum);
  }

  /// XOR keeps the handedness of the corners.
  KOKKOS_FUNCTION void add_tetrahedron(const int* nodes, std::uint32_t place) {
    const auto corner = [&](Row k) { return static_cast<Row>(nodes[(place ^ k) % 4]); };
    const Row a = corner(1);
    const Row b = corner(2);
    const Row c = corner(3);
    if ((place & last_face) != 0) return add_triangle(a, b, c, corner(0), place - last_face);
    add_face(c, b, a, place ^ 1U, b + c);
    add_face(a, c, b, place ^ 2U, a + c);
    add_face(b, a, c, place ^ 3U, a + b);
  }

  KOKKOS_FUNCTION void add_hexahedron(const int* nodes, std::uint32_t place) {
    if (place % 8 != set_slot) return add_item(table_of(Shape::hexahedron), nodes, place);
    using Corner = HexahedronCorner;
    const Corner lowest(nodes, row_);
    const auto corner = [&](Row step) { return static_cast<Row>(nodes[lowest.at ^ step]); };
    const auto add_across = [&](Row axis, Row next, Row before) {
      const Row a = corner(next);
      const Row b = corner(before);
      const Row far = corner(next ^ before);
      add_face(a, b, far | Entry::in_key, place - set_slot + lowest.face(axis), row_ + a + b + far,
               lowest.is_reflected());
    };
    add_set(8, nodes, place);
    add_across(0, Corner::z, Corner::y);
    add_across(1, Corner::x, Corner::z);
    add_across(2, Corner::y, Corner::x);
  }

  /// Flags the faces that have found no partner, and returns how many those are.
  KOKKOS_FUNCTION int flag_free(std::uint8_t state) const {
    const int count = faces() - pairs_;
    for (int i = 0, left = count; left > 0; ++i) {
      if (table_.stamps[table_.taken[i]] == stamp_ + Table::settled) continue;
      states_[table_.entries[table_.taken[i]].item()] = state;
      --left;
    }
    return count;
  }

  KOKKOS_FUNCTION Row row() const { return row_; }
  KOKKOS_FUNCTION int faces() const { return entries_ - sets_; }
  KOKKOS_FUNCTION int misoriented() const { return misoriented_; }

 private:
  KOKKOS_FUNCTION void add_set(int corners, const int* nodes, std::uint32_t item) {
    Row sum = 0;
    Row squares = 0;
    for (int k = 0; k < corners; ++k) {
      sum += nodes[k];
      squares += nodes[k] * static_cast<Row>(nodes[k]);
    }
    ++sets_;
    add({std::uint64_t{sum} << 32U | squares, UINT32_MAX, item}, Table::settled, sum);
  }

  KOKKOS_FUNCTION void add_triangle(Row a, Row b, Row c, Row extra, std::uint32_t place) {
    const Row next = choose(a == row_, b, choose(b == row_, c, a));
    const Row others = a + b + c - row_;
    add_face(next, others - next, extra, place, others);
  }

  /// It goes from the bucket's corner to `next`, and comes back from `before`, unless it is
  /// reversed. The sum is of corners.
  KOKKOS_FUNCTION void add_face(Row next, Row before, Row extra, std::uint32_t place, Row sum,
                                bool is_reversed = false) {
    const Row low = next < before ? next : before;
    add({std::uint64_t{next ^ before ^ low} << 32U | low, extra, place},
        static_cast<Table::Way>((next < before) != is_reversed), sum);
  }

  KOKKOS_FUNCTION void add(const Entry& entry, Table::Way way, Row sum) {
    for (Row at = sum * 0x9e3779b1U >> (32 - hash_bits);; at = (at + 1) % Table::size) {
      const Row stamp = table_.stamps[at];
      Entry& other = table_.entries[at];
      if (stamp < stamp_) {
        table_.stamps[at] = stamp_ + way;
        other = entry;
        table_.taken[entries_++] = static_cast<std::uint16_t>(at);
        return;
      }
      if (((entry.extra | other.extra) & Entry::in_key) == 0) {
        if (entry.key != other.key) continue;
        if (entry.extra == other.extra && entry.extra != Entry::none) return give_up();
      } else if (entry.key != other.key || entry.extra != other.extra) {
        if (entry.digest() == other.digest()) return give_up();
        continue;
      }
      if (stamp == stamp_ + Table::settled) return give_up();
      table_.stamps[at] = stamp_ + Table::settled;
      ++pairs_;
      if (stamp == stamp_ + way) {
        states_[entry.item()] = state::misoriented;
        states_[other.item()] = state::misoriented | state::leads;
        ++misoriented_;
      }
      return forest_.unite(entry.place / 8, other.place / 8);
    }
  }

  KOKKOS_FUNCTION void give_up() { entries_ = Table::most + 1; }

  Table& table_;
  Row row_;
  Row stamp_;
  Forest forest_;
  std::uint8_t* states_;
  int entries_ = 0;
  int sets_ = 0;
  int pairs_ = 0;
  int misoriented_ = 0;
};

/// `Is` is the shape of all elements in the buckets, or Shape::polygon for any.
template <Shape Is, bool Alone>
struct Matching {
  Part part;
  const std::uint32_t* ends;
  const std::uint32_t* places;
  std::uint32_t* forest;
  std::uint8_t free_state;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    Table table;
    const Block* block = part.blocks;
    Row stamp = 0;
    for_each_in_run(begin, end, part.nodes, [&](Index row) {
      const std::uint32_t* const own = places + (row == 0 ? 0 : ends[row - 1]);
      const std::uint32_t* const last = places + ends[row];
      Bucket bucket(table, static_cast<Row>(row), ++stamp, {forest, Alone}, part.states);
      if (part.contested[row] != 0) return match_contested(bucket, own, last, sums);
      for (const std::uint32_t* place = own; place != last && !bucket.has_given_up();) {
        if (!block->has(*place / 8)) block = &part.block_at(*place / 8);
        place = add_from(*block, bucket, place, last);
      }
      conclude(bucket, own, last, sums);
    });
  }

  /// Goes on while the places are from one block.
  KOKKOS_FUNCTION const std::uint32_t* add_from(const Block& block, Bucket& bucket,
                                                const std::uint32_t* place,
                                                const std::uint32_t* last) const {
    const Shape shape = Is == Shape::polygon ? block.shape : Is;
    const int* const all = block.nodes;
    const auto first = static_cast<std::uint32_t>(block.first);
    const auto count = static_cast<std::uint32_t>(block.count);
    const Index width = block.width;
    for (; place != last && !bucket.has_given_up() && *place / 8 - first < count; ++place) {
      const int* const nodes = all + (*place / 8 - first) * width;
      prefetch(all, (place[places_ahead] / 8 - first) * width);
      prefetch(forest, place[places_ahead] / 8);
      shape == Shape::tetrahedron  ? bucket.add_tetrahedron(nodes, *place)
      : shape == Shape::hexahedron ? bucket.add_hexahedron(nodes, *place)
                                   : bucket.add_item(table_of(shape), nodes, *place);
    }
    return place;
  }

  KOKKOS_FUNCTION void conclude(const Bucket& bucket, const std::uint32_t* place,
                                const std::uint32_t* last, Sums& sums) const {
    if (bucket.has_given_up()) return leave(bucket.row(), place, last, sums);
    sums[faces] += bucket.faces();
    if (bucket.misoriented() != 0) sums[misoriented] += bucket.misoriented();
    if (const int count = bucket.flag_free(free_state)) sums[free] += count;
  }

  /// Calls `visit(shape, nodes, item)` for all that the places stand for.
  template <class Visit>
  KOKKOS_FUNCTION void for_items(Row row, const std::uint32_t* place, const std::uint32_t* last,
                                 const Visit& visit) const {
    for (; place != last; ++place) {
      const Block& block = part.block_at(*place / 8);
      const Shape shape = Is == Shape::polygon ? block.shape : Is;
      const int* const nodes = block.nodes + (*place / 8 - block.first) * block.width;
      const bool is_whole = shape == Shape::tetrahedron
                                ? (*place & last_face) == 0
                                : shape == Shape::hexahedron && *place % 8 == set_slot;
      const auto face = [&](std::uint32_t k) {
        if (shape == Shape::tetrahedron) return Entry{0, 0, (*place & ~4U) ^ k}.item();
        return is_whole ? *place - set_slot + HexahedronCorner(nodes, row).face(k - 1) : *place;
      };
      for (std::uint32_t k = 0; k < (is_whole ? 4U : 1U); ++k)
        visit(table_of(shape), nodes, is_whole && k == 0 ? *place / 8 * 8 + set_slot : face(k));
    }
  }

  GRIDCHECK_COLD void match_contested(Bucket bucket, const std::uint32_t* place,
                                      const std::uint32_t* last, Sums& sums) const {
    for_items(bucket.row(), place, last,
              [&](const ShapeTable& shape, const int* nodes, std::uint32_t item) {
                const auto slot = static_cast<int>(item % 8);
                bool is_contested = true;
                for (int k = 0; k < (slot == set_slot ? shape.corners : shape.face_size(slot)); ++k)
                  is_contested =
                      is_contested &&
                      part.contested[nodes[slot == set_slot ? k : shape.corner(slot, k)]] != 0;
                if (is_contested) {
                  part.states[item] = state::pending;
                  ++sums[pending];
                } else if (!bucket.has_given_up()) {
                  bucket.add_item(shape, nodes, item);
                }
              });
    conclude(bucket, place, last, sums);
  }

  GRIDCHECK_COLD void leave(Row row, const std::uint32_t* place, const std::uint32_t* last,
                            Sums& sums) const {
    for_items(row, place, last, [&](const ShapeTable&, const int*, std::uint32_t item) {
      part.states[item] = state::pending;
      ++sums[pending];
    });
  }
};

template <Shape Is>
Sums match(Work& work, const std::string& label) {
  // The faces that a boundary has are contested, so it lacks those that are settled here.
  const auto free_state = static_cast<std::uint8_t>(
      state::free | state::leads | (work.question.has_boundary ? state::missing : 0));
  return with_alone(work.space(), [&](auto alone) {
    return sum_runs<counted>(
        work.context.small(), label, 0, end_of_runs(work.space(), work.part.nodes),
        Matching<Is, decltype(alone)::value>{work.part, work.bucket_ends, work.buckets, work.forest,
                                             free_state});
  });
}

}  // namespace

void match_in_buckets(Work& work) {
  static const std::string label = "gridcheck::mesh::buckets";
  if (work.buckets == nullptr) return;
  const Part& part = work.part;
  std::uint32_t* const ends = work.bucket_ends;
  scan_in_runs(work.space(), label, part.nodes, Starting{ends});
  const bool are_sound = work.totals[Kind::unknown_node] + work.totals[Kind::degenerate] == 0;
  for (const Block& block : work.given.blocks) {
    if (!block.has_table()) continue;
    with_shape(block.shape, [&](auto shape) {
      with_alone(work.space(), [&](auto alone) {
        for_each_index(work.space(), label, block.count,
                       Filling<decltype(shape)::value, decltype(alone)::value>{
                           block.nodes, block.width, block.first, are_sound ? nullptr : part.states,
                           ends, work.buckets});
      });
    });
  }
  const auto are_all = [&](Shape shape) {
    return std::all_of(work.given.blocks.begin(), work.given.blocks.end(), [&](const Block& block) {
      return !block.has_table() || block.shape == shape;
    });
  };
  Sums sums = are_all(Shape::tetrahedron)  ? match<Shape::tetrahedron>(work, label)
              : are_all(Shape::hexahedron) ? match<Shape::hexahedron>(work, label)
                                           : match<Shape::polygon>(work, label);
  work.totals[Totals::faces] += sums[faces];
  work.totals[Totals::free_faces] += sums[free];
  work.totals[Kind::missing_boundary] += work.question.has_boundary ? sums[free] : 0;
  work.totals[Kind::misoriented] += sums[misoriented];
  work.pending += sums[pending];
}

}  // namespace gridcheck::detail::mesh
