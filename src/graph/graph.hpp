// A rank's part of a coloured graph, and the kernels that read it. IDs are keys here: see IdList.
#pragma once

#include "core/column.hpp"
#include "keys/key_table.hpp"

namespace gridcheck::detail {

/// Global IDs: given, or consecutive from `first`.
struct Names {
  bool given = false;
  Column ids;
  Index first = 0;
  std::int64_t order = 0;
  Index origin = 0;  ///< What the caller adds to consecutive IDs.

  GRIDCHECK_INLINE std::int64_t operator[](Index i) const {
    return (given ? ids[i] : first + i) ^ order;
  }
  /// An ID as the caller knows it.
  std::int64_t shown(std::int64_t id) const {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(id ^ order) + origin);
  }
};

struct Vertex {
  std::int64_t color = 0;
  bool colored = false;
  int rank = 0;
  Index index = -1;  ///< On this rank, if it is this rank's.
};

/// "Vertices" are what has colours: for a matrix, its columns.
struct GraphPart {
  Column offsets;
  Column neighbors;
  Column colors;
  Names rows;
  Names vertices;
  Sentinel uncolored;
  std::int64_t color_order = 0;
  bool is_matrix = false;
  int rank = 0;
  int ranks = 1;
  Index row_count = 0;
  Index entry_count = 0;
  Slots own;     ///< If IDs are given: {ID, index}.
  Slots ghosts;  ///< Other ranks' neighbours: {ID, colour, 2 * rank + coloured}.

  GRIDCHECK_INLINE std::int64_t neighbor(Index entry) const {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(neighbors[entry]) -
                                     vertices.origin) ^
           vertices.order;
  }

  /// A vertex's index on this rank, or -1.
  GRIDCHECK_INLINE Index index_of(std::int64_t id) const {
    if (vertices.given) {
      const Record* record = own.find({id});
      return record != nullptr ? record->value : -1;
    }
    const std::int64_t number = id ^ vertices.order;
    return number >= vertices.first && number - vertices.first < colors.size
               ? number - vertices.first
               : -1;
  }

  GRIDCHECK_INLINE Vertex own_vertex(Index index) const {
    return {colors[index] ^ color_order, !uncolored.is(colors[index]), rank, index};
  }

  /// A vertex of this rank, or a neighbour of one.
  GRIDCHECK_INLINE Vertex vertex(std::int64_t id) const {
    if (const Index index = index_of(id); index >= 0) return own_vertex(index);
    const Record& ghost = *ghosts.find({id});
    return {ghost.value, ghost.cell % 2 == 1, static_cast<int>(ghost.cell / 2)};
  }

  /// Calls `visit(row, neighbor)` for some entries.
  template <class Visit>
  GRIDCHECK_INLINE void for_each_entry(Index begin, Index end, const Visit& visit) const {
    if (begin >= end) return;
    Index row = 0;
    for (Index above = row_count; above - row > 1;) {
      const Index middle = row + (above - row) / 2;
      (offsets[middle] <= begin ? row : above) = middle;
    }
    for (Index entry = begin; entry < end; ++row) {
      for (const Index stop = lesser(end, offsets[row + 1]); entry < stop; ++entry)
        visit(row, neighbor(entry));
    }
  }
};

/// The last of the offsets, or -1 unless they ascend from 0.
Index last_offset(Arena& arena, const Column& offsets);

Index count_top_bits(Arena& arena, const Column& numbers);
Index count_uncolored(Arena& arena, const GraphPart& graph);
Index count_foreign_entries(Arena& arena, const GraphPart& graph);

// Finding the colours of neighbours. Each vertex is entered in a directory on the rank that owns
// the hash of its ID, and those who need it ask there.

/// For GraphPart::own.
RecordSource own_indices(const Space& space, const GraphPart& graph);
/// For the directory, as in GraphPart::ghosts.
RecordSource own_colors(const Space& space, const GraphPart& graph);
/// For GraphPart::ghosts, as yet with -1 for their rank.
RecordSource foreign_neighbors(const Space& space, const GraphPart& graph);
/// The ghosts without a rank, as {ID, the asking rank}, for their directories.
RecordSource questions(const Space& space, const GraphPart& graph);
RecordSource answers(const Space& space, const Slots& directory, const Record* asked, Index count);
void enter_answers(const Space& space, const GraphPart& graph, const Record* answered, Index count);

/// Distance 1: {lower end, colour, higher end} for each entry with equal colours, for the rank
/// that owns the hash of all three.
RecordSource conflicts(const Space& space, const GraphPart& graph);

/// Distance 2: {group, colour, member}, perhaps several times, for the rank with the group's row.
/// It has all those of suspect rows, and may have others. `suspect` has a byte a row.
RecordSource memberships(const Space& space, const GraphPart& graph, const std::uint8_t* suspect);

}  // namespace gridcheck::detail
