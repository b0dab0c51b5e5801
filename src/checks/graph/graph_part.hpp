// A rank's part of a coloured graph, as kernels see it. "Vertices" are what has colours: for a
// matrix, its columns. They have indices on this rank: first its own, then the ghosts, which are
// the other ranks' vertices that its rows name, and then the senders, whose rows name one of its
// own.
#pragma once

#include <cstdint>

#include "halo/id_table.hpp"

namespace gridcheck::detail {

#define GRIDCHECK_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)

/// Modulo 2^64, since IDs and offsets may be anything.
GRIDCHECK_INLINE Index difference(std::int64_t a, std::int64_t b) {
  return static_cast<Index>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}

/// Whether it is in `0..count`.
GRIDCHECK_INLINE bool is_below(Index index, Index count) {
  return static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(count);
}

/// Only its owner can tell whether a vertex is uncoloured, since that depends on the type.
struct Color {
  std::int64_t bits = 0;
  std::int64_t exists = 0;

  GRIDCHECK_INLINE bool conflicts_with(const Color& other) const {
    return bits == other.bits && exists != 0 && other.exists != 0;
  }
};

/// Copies of other ranks' vertices.
struct Copies {
  Index count = 0;
  const std::int64_t* ids = nullptr;
  const Color* colors = nullptr;
  std::uint8_t* marks = nullptr;
};

struct GraphPart {
  Column offsets;
  Column neighbors;
  Column colors;
  Index first_offset = 0;
  Names rows;
  Names vertices;
  Sentinel uncolored;
  std::int64_t color_order = 0;
  int distance = 1;
  bool is_matrix = false;
  std::uint8_t* mask = nullptr;
  bool marks = false;  ///< Whether any rank has a mask.
  Index longest_row = 0;
  bool is_symmetric = false;  ///< Known to store each edge between own vertices both ways.
  bool is_one_way = false;  ///< Seems to store few of them both ways, so that searching is no use.

  IdTable own;  ///< If IDs are given.
  /// The index that each entry names, if they have been looked up once for all passes. It is
  /// `absent` for a ghost until those are known.
  std::uint32_t* indices = nullptr;
  Index cut_count = 0;                 ///< Of the entries that name no own vertex.
  const std::uint32_t* cut = nullptr;  ///< With `indices`, their numbers.
  Column cut_ids;                      ///< And what they name.
  /// Otherwise, for each row, a bit for the number, modulo 8, of each. Null with one rank.
  std::uint8_t* boundary = nullptr;
  Column joined;  ///< Own colours and then the ghosts', if there is such a copy.
  /// At distance 1, 1 for each row that stores a conflict, or has back edges. Null if that is not
  /// known.
  std::uint8_t* conflicted = nullptr;
  Copies ghosts;
  IdTable ghost_table;
  const int* ghost_ranks = nullptr;

  /// For each row, the vertices that name it and that it may not name. At distance 1, in their
  /// place, the higher end of each of its conflicts, but for own ones if `is_symmetric`. Null if
  /// there are none.
  const Index* back_offsets = nullptr;
  const std::uint32_t* back_edges = nullptr;
  Index most_back_edges = 0;  ///< Of any row.
  Copies senders;

  GRIDCHECK_INLINE const Column& known_colors() const { return joined.size > 0 ? joined : colors; }

  /// For find_all(), which is given IDs plus `origin`.
  IdTable own_table(Index origin) const {
    return vertices.given ? own : IdTable{{}, nullptr, vertices.first + origin, vertices.count};
  }
};

/// Pairs of a row and a vertex's index.
struct Links {
  std::uint32_t* rows = nullptr;
  std::uint32_t* vertices = nullptr;
  Index count = 0;

  static Links in(Buffer<std::uint32_t>& buffer, Budget& budget, Index count) {
    std::uint32_t* const words = buffer.allocate(budget, 2 * count);
    return {words, words + count, count};
  }

  GRIDCHECK_INLINE void set(Index i, Index row, Index vertex) const {
    rows[i] = static_cast<std::uint32_t>(row);
    vertices[i] = static_cast<std::uint32_t>(vertex);
  }
};

/// Reads any GraphPart.
class GraphReader {
 public:
  GRIDCHECK_INLINE explicit GraphReader(const GraphPart& graph) : part(graph) {}

  /// Where a row starts among the entries.
  GRIDCHECK_INLINE Index start(Index row) const {
    return difference(part.offsets[row], part.first_offset);
  }

  /// The row that has an entry. It is quickest if that is `near`, or soon after it.
  GRIDCHECK_INLINE Index row_of(Index entry, Index near = 0) const {
    Index row = start(near) <= entry ? near : 0;
    Index step = 1;
    for (; row + step < part.rows.count && start(row + step) <= entry; step *= 2) row += step;
    while ((step /= 2) > 0) {
      if (row + step < part.rows.count && start(row + step) <= entry) row += step;
    }
    return row;
  }

  GRIDCHECK_INLINE static void prefetch_entry(Index /*entry*/) {}
  GRIDCHECK_INLINE static void prefetch_bits(Index /*entry*/) {}
  GRIDCHECK_INLINE static void look_ahead(Index /*last*/) {}

  /// An entry's ID.
  GRIDCHECK_INLINE std::int64_t neighbor(Index entry) const {
    return difference(part.neighbors[entry], part.vertices.origin);
  }

  /// The index of one of this rank's vertices; for another, something that is_own() refuses.
  GRIDCHECK_INLINE Index own_index(std::int64_t id) const {
    return part.vertices.given ? part.own.find(id) : difference(id, part.vertices.first);
  }
  GRIDCHECK_INLINE Index named(Index entry) const {
    return part.indices != nullptr ? Index{part.indices[entry]} : own_index(neighbor(entry));
  }
  GRIDCHECK_INLINE bool is_own(Index index) const { return is_below(index, part.vertices.count); }

  /// The index of the own vertex or the ghost that an entry names, or -1.
  GRIDCHECK_INLINE Index index_at(Index entry) const {
    if (part.indices != nullptr) return part.indices[entry];
    const std::int64_t id = neighbor(entry);
    if (const Index index = own_index(id); is_own(index)) return index;
    const Index ghost = part.ghost_table.find(id);
    return ghost < 0 ? -1 : part.vertices.count + ghost;
  }

  /// Enough to tell apart the colours of own vertices, and of ghosts if those have been joined.
  GRIDCHECK_INLINE bool has_bits(Index index) const {
    return is_below(index, part.known_colors().size);
  }
  GRIDCHECK_INLINE std::int64_t bits(Index index) const { return part.known_colors()[index]; }
  GRIDCHECK_INLINE bool is_uncolored(std::int64_t bits) const { return part.uncolored.is(bits); }

  GRIDCHECK_INLINE Color color(Index index) const {
    if (is_own(index)) return {part.colors[index], is_uncolored(part.colors[index]) ? 0 : 1};
    const Copies& from = copies(index);
    return from.colors[index];
  }

  GRIDCHECK_INLINE std::int64_t own_id(Index index) const { return part.vertices[index]; }
  GRIDCHECK_INLINE std::int64_t id(Index index) const {
    if (is_own(index)) return own_id(index);
    const Copies& from = copies(index);
    return from.ids[index];
  }
  GRIDCHECK_INLINE std::int64_t key(Index index) const { return id(index) ^ part.vertices.order; }

  GRIDCHECK_INLINE void mark(Index index) const {
    std::uint8_t* const marks = is_own(index) ? part.mask : copies(index).marks;
    if (marks != nullptr) marks[index] = 1;
  }

  /// The most members that for_each_member() gives.
  GRIDCHECK_INLINE Index group_size(Index row) const {
    const Index* const back = part.back_offsets;
    return 1 + start(row + 1) - start(row) + (back != nullptr ? back[row + 1] - back[row] : 0);
  }

  /// Calls `visit(index)` for a row's vertex and all its neighbours, perhaps several times for one.
  /// At distance 1 it may leave out all but the higher ones with its colour.
  template <class Visit>
  GRIDCHECK_INLINE void for_each_member(Index row, const Visit& visit) const {
    if (!part.is_matrix) visit(row);
    const bool is_stored = part.distance == 2 || part.is_symmetric;
    for (Index entry = start(row), end = start(row + 1); is_stored && entry < end; ++entry) {
      if (const Index index = index_at(entry); index >= 0) visit(index);
    }
    if (part.back_offsets == nullptr) return;
    for (Index k = part.back_offsets[row], end = part.back_offsets[row + 1]; k < end; ++k)
      visit(part.back_edges[k]);
  }

  const GraphPart& part;

 private:
  /// Those that have a vertex. Turns its index into its place there.
  GRIDCHECK_INLINE const Copies& copies(Index& index) const {
    index -= part.vertices.count;
    if (index < part.ghosts.count) return part.ghosts;
    index -= part.ghosts.count;
    return part.senders;
  }
};

}  // namespace gridcheck::detail
