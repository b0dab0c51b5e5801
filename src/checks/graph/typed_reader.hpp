#pragma once

#include <cstdint>
#include <type_traits>

#include "checks/graph/graph_part.hpp"
#include "core/prefetch.hpp"

namespace gridcheck::detail {

/// The part of GraphReader that reads entries and colours, for contiguous arrays of known types,
/// and for consecutive IDs, GraphPart::indices, or IDs with a `Direct` table. It fits the host's
/// registers, and so is as fast as a loop that is written for those types.
template <class Offset, class Neighbor, class ColorBits, bool Direct = false>
class TypedReader {
 public:
  GRIDCHECK_INLINE explicit TypedReader(const GraphPart& graph)
      : part(graph),
        offsets_(static_cast<const Offset*>(graph.offsets.data)),
        first_offset_(graph.first_offset),
        neighbors_(static_cast<const Neighbor*>(graph.indices != nullptr ? graph.indices
                                                                         : graph.neighbors.data)),
        colors_(static_cast<const ColorBits*>(graph.known_colors().data)),
        low_(graph.indices != nullptr ? 0 : graph.vertices.first + graph.vertices.origin),
        count_(graph.known_colors().size),
        table_{{}, graph.own.direct, graph.own.low, graph.own.size},
        ahead_(neighbors_) {}

  GRIDCHECK_INLINE Index start(Index row) const { return difference(offsets_[row], first_offset_); }

  GRIDCHECK_INLINE void prefetch_entry(Index entry) const { prefetch(neighbors_, entry); }

  /// Call it before each row or before none, with where that row ends.
  GRIDCHECK_INLINE void look_ahead(Index last) const {
    prefetch(neighbors_, last + 256);
    ahead_ = neighbors_ + (last + 32 <= part.neighbors.size ? 32 : 0);
  }

  /// After look_ahead(), only for an entry of that row.
  GRIDCHECK_INLINE Index named(Index entry) const {
    // The colour's load depends on the table's, so the processor would not run far enough ahead.
    if (Direct) prefetch(table_.direct, difference(ahead_[entry], table_.low));
    return neighbor(entry);
  }

  /// For any entry. Indices stand in for IDs here.
  GRIDCHECK_INLINE std::int64_t neighbor(Index entry) const {
    if (!Direct) return difference(neighbors_[entry], low_);
    const Index slot = difference(neighbors_[entry], table_.low);
    return GRIDCHECK_LIKELY(is_below(slot, table_.size)) ? Index{table_.direct[slot]} - 1 : -1;
  }
  GRIDCHECK_INLINE static std::int64_t own_id(Index index) { return index; }

  /// Those of a later entry.
  GRIDCHECK_INLINE void prefetch_bits(Index entry) const {
    if (!Direct) prefetch(colors_, difference(ahead_[entry], low_));
  }
  GRIDCHECK_INLINE bool has_bits(Index index) const { return is_below(index, count_); }
  GRIDCHECK_INLINE ColorBits bits(Index index) const { return colors_[index]; }
  GRIDCHECK_INLINE bool is_uncolored(ColorBits bits) const {
    using Signed = std::make_signed_t<ColorBits>;
    return part.uncolored.is(is_signed(part.known_colors().type)
                                 ? std::int64_t{static_cast<Signed>(bits)}
                                 : static_cast<std::int64_t>(bits));
  }

  const GraphPart& part;

 private:
  const Offset* offsets_;
  Index first_offset_;
  const Neighbor* neighbors_;
  const ColorBits* colors_;
  std::int64_t low_;
  Index count_;
  IdTable table_;
  mutable const Neighbor* ahead_;
};

}  // namespace gridcheck::detail
