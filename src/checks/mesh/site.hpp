#pragma once

#include "checks/mesh/part.hpp"

namespace gridcheck::detail::mesh {

/// An element or a row of nodes, as any rank can name it. Sites are listed in the order of their
/// words.
struct Site {
  static constexpr int words = 3;
  enum Trait {
    has_id = 8,
    has_unsigned_id = 16,
    is_polyhedron = 32,
    is_boundary = 64,
    hides_repeat = 128
  };

  Word id;     ///< Its bits, or INT64_MAX for none.
  Word place;  ///< The rank, and below that the number through its blocks, or the row.
  Word
      detail;  ///< From the top: the index in its block, that block's number plus 1, traits, shape.

  /// `elements` are those of the rank that are not in the boundary.
  GRIDCHECK_INLINE static Site of(const Item& item, int rank, Index elements) {
    const Block& block = item.block;
    const bool is_named = block.ids.size > 0;
    const bool is_unsigned = block.ids.type == CellType::u64;
    const int traits = (is_named ? has_id : 0) | (is_unsigned ? has_unsigned_id : 0) |
                       (block.has_polyhedra() ? is_polyhedron : 0) |
                       (block.is_boundary ? is_boundary : 0);
    return {
        is_named ? block.ids[item.element] : INT64_MAX,
        Word{rank} << 32 | (item.number() - (block.is_boundary ? elements : 0)),
        item.element << 32 | Word{block.number + 1} << 8 | traits | static_cast<int>(block.shape)};
  }
  GRIDCHECK_INLINE static Site of_row(Index row, int rank) {
    return {INT64_MAX, Word{rank} << 32 | row, 0};
  }

  bool is(Trait trait) const { return (detail & trait) != 0; }
  Shape shape() const { return static_cast<Shape>(detail & 7); }
  int rank() const { return static_cast<int>(place >> 32); }
  Index slot() const { return place & UINT32_MAX; }
  Index block() const { return ((detail & UINT32_MAX) >> 8) - 1; }
  Index index() const { return detail >> 32; }
};

/// One of those that take part in a violation.
struct Member {
  static constexpr int words = Site::words + 4;

  Site site;
  /// The node that it has twice or coincides with. Otherwise the first of the key.
  Word other;
  Vector at;
};

/// A free face, or a corner of one, that is near another.
struct Hit {
  Word number;   ///< Of the item, or the complement of the row.
  Site partner;  ///< For a corner, only its `id` counts, which is that of the node.
};

}  // namespace gridcheck::detail::mesh
