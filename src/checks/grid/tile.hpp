// Cells as kernels see them: a region of the grid in memory, with its integer type erased.
#pragma once

#include "checks/grid/geometry.hpp"
#include "core/number.hpp"

namespace gridcheck::detail {

/// Turns numbers into codes: 0 for the blank, 1..size for the values, size + 1 for anything else.
struct Alphabet {
  static constexpr Index blank_code = 0;

  std::int64_t first = 1;
  Index size = 0;
  std::int64_t blank = 0;
  bool has_blank = true;

  GRIDCHECK_INLINE Index stray_code() const { return size + 1; }
  GRIDCHECK_INLINE bool is_value(Index code) const { return code != blank_code && code <= size; }
  GRIDCHECK_INLINE std::int64_t value(Index code) const { return first + (code - 1); }

  GRIDCHECK_INLINE Index code(Number number) const {
    if (number.huge) return stray_code();
    if (number.bits >= first && number.bits <= value(size)) return number.bits - first + 1;
    return has_blank && number.bits == blank ? blank_code : stray_code();
  }

  /// The alphabet of cells that have been turned into codes already.
  GRIDCHECK_INLINE Alphabet of_codes() const { return {1, size, blank_code, true}; }
};

struct Tile {
  const void* data = nullptr;  ///< The cell at `region.offset`.
  CellType type = CellType::u8;
  Region region;
  Point stride;
  Alphabet alphabet;

  GRIDCHECK_INLINE Index index(const Point& cell) const {
    Index i = 0;
    for (int axis = 0; axis < axes; ++axis) i += (cell[axis] - region.offset[axis]) * stride[axis];
    return i;
  }
  GRIDCHECK_INLINE const char* address(const Point& cell) const {
    return static_cast<const char*>(data) + index(cell) * size_of(type);
  }
  GRIDCHECK_INLINE Number number(const Point& cell) const { return load(data, type, index(cell)); }
  GRIDCHECK_INLINE Index code(const Point& cell) const { return alphabet.code(number(cell)); }

  /// Of the axes on which `extent` is above 1, the one whose cells lie closest in memory.
  GRIDCHECK_INLINE int fastest_axis(const Point& extent) const {
    int best = axes - 1;
    for (int axis = axes - 2; axis >= 0; --axis) {
      if (extent[axis] > 1 && (extent[best] <= 1 || distance(axis) < distance(best))) best = axis;
    }
    return best;
  }

  /// Whether its first long axis lies closer in memory than its last. Boards do not count.
  bool is_column_major() const {
    int first = axes - 1;
    int last = 1;
    for (int axis = 1; axis < axes; ++axis) {
      if (region.extent[axis] <= 1) continue;
      first = axis < first ? axis : first;
      last = axis;
    }
    return first < last && distance(first) < distance(last);
  }

  /// Whether the cells follow each other in this order, with no gaps.
  bool is_dense(bool column_major = false) const {
    const Point dense = dense_strides(region.extent, column_major);
    for (int axis = 0; axis < axes; ++axis) {
      if (region.extent[axis] > 1 && stride[axis] != dense[axis]) return false;
    }
    return true;
  }

  /// Whether the cells are their own codes, except that any higher byte is a stray.
  bool holds_byte_codes() const {
    return size_of(type) == 1 && alphabet.first == 1 && alphabet.has_blank && alphabet.blank == 0;
  }

  GRIDCHECK_INLINE Index distance(int axis) const { return greater(stride[axis], -stride[axis]); }
};

/// A tile, and the marks of its cells if it has any.
struct MaskedTile : Tile {
  std::uint8_t* mask = nullptr;  ///< The mark of the cell at `region.offset`.
  Point mask_stride = {};

  GRIDCHECK_INLINE std::uint8_t* mark_of(const Point& cell) const {
    return mask + dot(cell - region.offset, mask_stride);
  }

  /// Several threads may mark one cell at once.
  GRIDCHECK_INLINE void mark(const Point& cell) const {
    if (mask != nullptr) *static_cast<volatile std::uint8_t*>(mark_of(cell)) = 1;
  }
};

/// The cells of one patch or of a batch, and the givens that they answer.
struct LocalBlock {
  MaskedTile cells;
  Tile givens;
  bool has_givens = false;
  bool on_device = false;

  GRIDCHECK_INLINE bool changed_given(const Point& cell) const {
    return has_givens && givens.alphabet.is_value(givens.code(cell)) &&
           !(givens.number(cell) == cells.number(cell));
  }
};

/// Codes are kept in the fewest bytes that also hold the stray's.
GRIDCHECK_INLINE int code_bytes(Index values) {
  if (values < 0xffff) return values < 0xff ? 1 : 2;
  return values < 0xffffffff ? 4 : 8;
}

/// Dense codes for a region, of code_bytes() each.
inline Tile tile_of_codes(const void* data, const Region& region, const Alphabet& alphabet,
                          bool column_major) {
  const auto type = with_unsigned(code_bytes(alphabet.size),
                                  [](auto code) { return cell_type<decltype(code)>(); });
  return {data, type, region, dense_strides(region.extent, column_major), alphabet.of_codes()};
}

}  // namespace gridcheck::detail
