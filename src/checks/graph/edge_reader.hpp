// The entries of CSR rows, by their number.
#pragma once

#include "checks/graph/graph_part.hpp"
#include "counting/rows.hpp"

namespace gridcheck::detail {

/// Each entry as the key (vertex, neighbour), in the caller's numbers.
struct EdgeReader {
  GraphPart part;
  /// If it reads only some, a row with the number of each, and its vertex's row.
  counting::Rows listed = {};
  /// Also those that name no vertex. With GraphPart::indices, only those that are absent there.
  bool takes_all = false;
  Index all_vertices = 0;                  ///< If they are numbered consecutively.
  const std::uint32_t* unowned = nullptr;  ///< Otherwise, a bit for each item that names none.
  bool allows_loops = false;
  bool is_reversed = false;
  /// Whether it gives only the entries that it otherwise leaves out.
  bool reads_out_of_range = false;

  Index size() const { return listed.words != nullptr ? listed.count : part.neighbors.size; }
  static const counting::Word* contiguous() { return nullptr; }

  GRIDCHECK_INLINE bool read(const counting::Items& items, const counting::KeyBuffer& out) const {
    read(items, out.column(is_reversed ? 1 : 0), out.column(is_reversed ? 0 : 1), out.live);
    return false;
  }

  /// Without `__restrict`, each store would have the graph's description loaded again.
  GRIDCHECK_INLINE void read(const counting::Items items, counting::Word* __restrict vertices,
                             counting::Word* __restrict neighbors,
                             std::uint8_t* __restrict live) const {
    const GraphReader graph(part);
    for (Index i = 0, row = 0, end = 0; i < items.count; ++i) {
      const Index item = items[i];
      live[i] = 0;
      if (takes_all && part.indices != nullptr && part.indices[item] != absent) continue;
      const Index entry = listed.words != nullptr ? listed[item][0] : item;
      if (listed.words != nullptr) {
        row = listed[item][1];
      } else if (entry >= end) {
        row = graph.row_of(entry, row);
        end = graph.start(row + 1);
      }
      const std::int64_t vertex = part.rows[row];
      const std::int64_t neighbor = graph.neighbor(entry);
      const bool is_owned =
          takes_all || (unowned != nullptr ? (unowned[item / 32] >> item % 32 & 1U) == 0
                                           : is_below(neighbor, all_vertices));
      const bool is_in_range = is_owned && (allows_loops || neighbor != vertex);
      vertices[i] = part.rows.shown(vertex);
      neighbors[i] = part.rows.shown(neighbor);
      live[i] = is_in_range != reads_out_of_range ? 1 : 0;
    }
  }
};

/// For Sinks of copies in rows of `width` words, whose items are the reader's.
void set_entry_bits(const Space& space, const counting::Word* copies, Index count, int width,
                    std::uint32_t* bits);
void mark_rows(const Space& space, const EdgeReader& edges, const counting::Word* copies,
               Index count, int width);

}  // namespace gridcheck::detail
