// One rank's part of a mesh, as kernels see it.
//
// Elements are numbered through the blocks, the boundary's last, and nodes by their rows. An item
// is something that can be at fault, and has one byte of state. Element e has the items from 8e on:
// up to six faces, the set of its corners, and itself. The faces of polygons and polyhedra follow
// those of all elements.
#pragma once

#include "checks/mesh/shapes.hpp"
#include "checks/mesh/vector.hpp"
#include "core/column.hpp"
#include "core/sort.hpp"
#include "counting/keys.hpp"

namespace gridcheck::detail::mesh {

using counting::Word;

inline constexpr int set_slot = 6;
inline constexpr int own_slot = 7;

/// The bits of an item's state. What the faults mean depends on the item.
namespace state {
inline constexpr std::uint8_t pending = 1;  ///< It has yet to meet the items with its corners.
inline constexpr std::uint8_t leads = 2;    ///< It counts for all those of a violation.
inline constexpr std::uint8_t free = 4;
// Of a face:
inline constexpr std::uint8_t non_manifold = 8;
inline constexpr std::uint8_t misoriented = 16;
inline constexpr std::uint8_t missing = 32;
inline constexpr std::uint8_t nonconforming = 64;
// Of a set:
inline constexpr std::uint8_t duplicate = 8;
// Of an element:
inline constexpr std::uint8_t unknown = 8;
inline constexpr std::uint8_t degenerate = 16;
inline constexpr std::uint8_t inverted = 32;
inline constexpr std::uint8_t disconnected = 64;
inline constexpr std::uint8_t stray = 128;
}  // namespace state

/// The bits of a node's state.
namespace node {
inline constexpr std::uint8_t shared = 1;  ///< Another rank has it too. Only in its first row.
inline constexpr std::uint8_t leads = 2;   ///< In one row of all ranks.
inline constexpr std::uint8_t copied = 4;  ///< It has several rows, here or elsewhere.
inline constexpr std::uint8_t unused = 8;
inline constexpr std::uint8_t mismatch = 16;
inline constexpr std::uint8_t coincident = 32;
}  // namespace node

/// CSR offsets, from 0.
struct Offsets {
  Column given;
  Index base = 0;

  GRIDCHECK_INLINE bool exist() const { return given.size > 0; }
  GRIDCHECK_INLINE Index operator[](Index i) const { return given[i] - base; }
};

/// The caller's Elements, unless they are empty. An entry is one place in their nodes.
struct Block {
  Shape shape = Shape::line;  ///< Polyhedra are polygons with `cells`.
  bool is_boundary = false;
  int number = 0;  ///< Among the caller's blocks of its sort, or -1 for the only one.
  int width = 0;   ///< Entries per element, where there are no offsets.
  Index first = 0;
  Index count = 0;
  Index first_entry = 0;  ///< Through the blocks.
  Index first_face = 0;   ///< Among those of all polygons and polyhedra.

  Column given;          ///< Its stride is that between an element's entries.
  Index row_excess = 0;  ///< By how much more than its entries take one element is from the next.
  Offsets offsets;
  Offsets cells;
  Column ids;
  std::uint8_t* mask = nullptr;

  const int* nodes = nullptr;  ///< For each entry, the first row of its node.
  /// For polygons and polyhedra: corners in the order of their IDs, padded with -1.
  int* sorted = nullptr;

  /// By its number through the blocks.
  GRIDCHECK_INLINE bool has(Index element) const {
    return static_cast<std::uint64_t>(element - first) < static_cast<std::uint64_t>(count);
  }
  GRIDCHECK_INLINE bool has_polyhedra() const { return cells.exist(); }
  GRIDCHECK_INLINE bool has_table() const { return shape != Shape::polygon && !is_boundary; }
  GRIDCHECK_INLINE Index begin(Index element) const {
    return offsets.exist() ? offsets[has_polyhedra() ? cells[element] : element] : element * width;
  }
  /// `element` is the one that has the entry.
  GRIDCHECK_INLINE std::int64_t given_node(Index element, Index entry) const {
    return Column{given.data, given.type}[entry * given.stride + element * row_excess];
  }
  /// Calls `visit` with Columns that together are the given nodes.
  template <class Visit>
  void for_each_column(const Visit& visit) const {
    if (row_excess == 0) return visit(given);
    for (Index k = 0; k < width; ++k) {
      visit(Column{static_cast<const char*>(given.data) + k * given.stride * size_of(given.type),
                   given.type, width * given.stride + row_excess, count});
    }
  }
  /// Those that have no slot in their element.
  GRIDCHECK_INLINE Index faces() const {
    if (shape != Shape::polygon || is_boundary) return 0;
    return has_polyhedra() ? offsets.given.size - 1 : given.size;
  }
};

struct Coordinates {
  Column first;  ///< Its stride is that between rows.
  Index stride = 0;
  int components = 0;  ///< 0 if there are none.
  bool is_real = false;

  GRIDCHECK_INLINE Vector operator[](Index row) const {
    if (is_real && first.type == CellType::i64) return at<double>(row);
    if (is_real) return at<float>(row);
    const auto whole = [&](Index k) {
      const Number number = load(first.data, first.type, row * first.stride + k * stride);
      return static_cast<double>(number.bits) + (number.huge ? 0x1p64 : 0);
    };
    return {whole(0), whole(1), components == 3 ? whole(2) : 0};
  }

  template <class Real>
  GRIDCHECK_INLINE Vector at(Index row) const {
    const Real* const numbers = static_cast<const Real*>(first.data) + row * first.stride;
    return {numbers[0], numbers[stride], components == 3 ? numbers[2 * stride] : 0.0};
  }
};

/// Rows of nodes: a few of its own, or a list elsewhere.
struct Corners {
  int few[8];
  const int* many = nullptr;
  int size = 0;

  GRIDCHECK_INLINE int operator[](Index k) const { return many != nullptr ? many[k] : few[k]; }

  GRIDCHECK_INLINE static Corners padded(const int* list, Index length) {
    Corners corners;
    while (length > 0 && list[length - 1] < 0) --length;
    corners.many = list;
    corners.size = static_cast<int>(length);
    return corners;
  }

  /// Adds the next corner of a face, unless that repeats the one before it.
  GRIDCHECK_INLINE void go_to(int row) {
    if (size == 0 || few[size - 1] != row) few[size++] = row;
  }
  GRIDCHECK_INLINE void close() { size -= size > 1 && few[size - 1] == few[0] ? 1 : 0; }
};

struct Item {
  const Block& block;
  Index element;  ///< In its block.
  Index face;     ///< The slot; or in its block, for a face without one.
  bool has_slot;

  GRIDCHECK_INLINE Index number() const { return block.first + element; }
  GRIDCHECK_INLINE bool is_face() const { return !has_slot || face < set_slot; }
};

/// Node IDs in ascending order, as words that compare as they do.
struct SortedIds {
  Word few[8];
  const int* many = nullptr;
  const struct Part* part = nullptr;
  int count = 0;
  bool is_set = false;

  /// As a key, a set ends in a word out of order, so that no face has the same.
  GRIDCHECK_INLINE Index size() const { return count + (is_set ? 1 : 0); }
  GRIDCHECK_INLINE Word operator[](Index k) const;
};

struct Part {
  const Block* blocks = nullptr;
  int block_count = 0;
  int dimension = 0;
  Index elements = 0;  ///< With those of the boundary.
  Index nodes = 0;

  Column node_ids;  ///< Without them, the rows are numbered from `origin`.
  Index origin = 0;
  std::int64_t order = 0;           ///< An ID XOR this compares as it does.
  const int* first_rows = nullptr;  ///< Of each row's node. Null if no node has two.
  Coordinates coordinates;

  std::uint8_t* states = nullptr;
  int* face_elements = nullptr;  ///< Of each face without a slot.
  std::uint8_t* node_states = nullptr;
  int* owners = nullptr;  ///< Of the shared nodes, plus 1. What concerns a node meets there.
  int rank = 0;
  // Several threads set these to 1 at once, so each has bytes of its own.
  std::uint8_t* used = nullptr;
  /// Whether elements that are in no bucket may have the node: see buckets.cpp.
  std::uint8_t* contested = nullptr;
  std::uint8_t* on_surface = nullptr;

  GRIDCHECK_INLINE Word id(Index row) const {
    if (node_ids.data != nullptr) return node_ids[row] ^ order;
    return static_cast<Word>(static_cast<std::uint64_t>(origin) + row) ^ order;
  }
  GRIDCHECK_INLINE Index first_row(Index row) const {
    return first_rows != nullptr ? first_rows[row] : row;
  }
  GRIDCHECK_INLINE int owner(Index row) const {
    const Index first = first_row(row);
    return owners != nullptr && owners[first] != 0 ? owners[first] - 1 : rank;
  }
  GRIDCHECK_INLINE std::uint8_t& state_of(Index element) const {
    return states[8 * element + own_slot];
  }

  /// The last block whose `start` is not above a number.
  GRIDCHECK_INLINE const Block& block_at(Index number, Index Block::*start = &Block::first) const {
    int at = 0;
    for (int left = block_count; left > 1; left -= left / 2)
      at += blocks[at + left / 2].*start <= number ? left / 2 : 0;
    return blocks[at];
  }

  GRIDCHECK_INLINE Item item(Index number) const {
    const Index face = number - 8 * elements;
    const Index element = face < 0 ? number / 8 : face_elements[face];
    const Block& block = block_at(element);
    return {block, element - block.first, face < 0 ? number % 8 : face - block.first_face,
            face < 0};
  }

  /// Those of a face, in their order, without repeats. A boundary element is one face.
  GRIDCHECK_INLINE static Corners around(const Item& item) {
    const Block& block = item.block;
    const Index begin = block.begin(item.element);
    const int* const nodes = block.nodes + begin;
    Corners corners;
    if (block.shape != Shape::polygon) {
      const ShapeTable table = table_of(block.shape);
      const auto face = static_cast<int>(item.face);
      const int size = block.is_boundary ? table.corners : table.face_size(face);
      const char* const digits = block.is_boundary ? "0123" : table.face_corners + 4 * face;
      const auto corner = [&](int k) { return nodes[digits[k < size ? k : 0] - '0']; };
      const int rows[] = {corner(0), corner(1), corner(2), corner(3)};
      if (rows[0] != rows[1] && rows[1] != rows[2] && (size < 3 || rows[2] != rows[3]) &&
          (size < 4 || rows[3] != rows[0]))
        return {{rows[0], rows[1], rows[2], rows[3]}, nullptr, size};
      for (int k = 0; k < size; ++k) corners.go_to(rows[k]);
    } else if (block.is_boundary) {
      return Corners::padded(nodes, block.begin(item.element + 1) - begin);
    } else if (block.has_polyhedra()) {
      const Index first = block.offsets[item.face];
      return Corners::padded(block.nodes + first, block.offsets[item.face + 1] - first);
    } else {
      corners.go_to(block.nodes[item.face]);
      corners.go_to(item.face + 1 < block.begin(item.element + 1) ? block.nodes[item.face + 1]
                                                                  : nodes[0]);
    }
    corners.close();
    return corners;
  }

  /// Those of a face, or else of the element, where each stands once.
  GRIDCHECK_INLINE Corners corners(const Item& item) const {
    const Block& block = item.block;
    if (item.is_face() || block.is_boundary) return around(item);
    const Index begin = block.begin(item.element);
    if (block.shape == Shape::polygon) {
      const Index end = block.begin(item.element + 1);
      return Corners::padded(block.sorted + begin + (block.has_polyhedra() ? end : 0), end - begin);
    }
    Corners all;
    for (int k = 0; k < table_of(block.shape).corners; ++k) {
      bool is_new = true;
      for (int j = 0; j < k; ++j)
        is_new = is_new && block.nodes[begin + j] != block.nodes[begin + k];
      if (is_new) all.few[all.size++] = block.nodes[begin + k];
    }
    return all;
  }

  GRIDCHECK_INLINE SortedIds sorted_ids(const Item& item) const {
    const Corners rows = corners(item);
    const Block& block = item.block;
    SortedIds ids;
    ids.part = this;
    ids.count = rows.size;
    ids.is_set = !item.is_face();
    ids.many = rows.many;
    if (rows.many != nullptr && (item.is_face() || block.is_boundary))
      ids.many = block.sorted + (rows.many - block.nodes) +
                 (block.has_polyhedra() ? block.begin(item.element) : 0);
    if (rows.many != nullptr) return ids;
    if (rows.size <= 4) {  // Without a branch, which unstructured meshes would mispredict.
      for (int k = 0; k < 4; ++k) ids.few[k] = k < rows.size ? id(rows.few[k]) : INT64_MAX;
      const auto put_in_order = [&](int j, int k) {
        const Word low = lesser(ids.few[j], ids.few[k]);
        ids.few[k] = greater(ids.few[j], ids.few[k]);
        ids.few[j] = low;
      };
      put_in_order(0, 1);
      put_in_order(2, 3);
      put_in_order(0, 2);
      put_in_order(1, 3);
      put_in_order(1, 2);
      return ids;
    }
    for (int k = 0; k < rows.size; ++k) {
      const Word word = id(rows.few[k]);
      int at = k;
      for (; at > 0 && ids.few[at - 1] > word; --at) ids.few[at] = ids.few[at - 1];
      ids.few[at] = word;
    }
    return ids;
  }
};

GRIDCHECK_INLINE Word SortedIds::operator[](Index k) const {
  if (k == count) return INT64_MIN;
  return many != nullptr ? part->id(many[k]) : few[k];
}

}  // namespace gridcheck::detail::mesh
