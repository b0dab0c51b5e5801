// Integers whose type is known only at run time.
#pragma once

#include <gridcheck/cells.hpp>

#include "core/index.hpp"

namespace gridcheck::detail {

GRIDCHECK_INLINE int size_of(CellType type) { return 1 << (static_cast<int>(type) / 2); }
GRIDCHECK_INLINE bool is_signed(CellType type) { return static_cast<int>(type) % 2 == 1; }

/// Any integer that a cell can hold, from -2^63 to 2^64 - 1.
struct Number {
  std::int64_t bits = 0;
  bool huge = false;  ///< Above 2^63 - 1, so that `bits` looks negative.

  GRIDCHECK_INLINE bool operator==(const Number& other) const {
    return bits == other.bits && huge == other.huge;
  }
};

/// Calls `visit` with the data as a pointer to its type. Both 64-bit types are read as signed.
template <class Visit>
GRIDCHECK_INLINE auto with_type(const void* data, CellType type, const Visit& visit) {
  switch (type) {
    case CellType::u8:
      return visit(static_cast<const std::uint8_t*>(data));
    case CellType::i8:
      return visit(static_cast<const std::int8_t*>(data));
    case CellType::u16:
      return visit(static_cast<const std::uint16_t*>(data));
    case CellType::i16:
      return visit(static_cast<const std::int16_t*>(data));
    case CellType::u32:
      return visit(static_cast<const std::uint32_t*>(data));
    case CellType::i32:
      return visit(static_cast<const std::int32_t*>(data));
    default:
      return visit(static_cast<const std::int64_t*>(data));
  }
}

GRIDCHECK_INLINE Number load(const void* data, CellType type, Index i) {
  const std::int64_t bits =
      with_type(data, type, [i](auto* typed) { return std::int64_t{typed[i]}; });
  return {bits, type == CellType::u64 && bits < 0};
}

/// Calls `visit` with an unsigned integer of so many bytes.
template <class Visit>
auto with_unsigned(int bytes, const Visit& visit) {
  if (bytes == 1) return visit(std::uint8_t{});
  if (bytes == 2) return visit(std::uint16_t{});
  return bytes == 4 ? visit(std::uint32_t{}) : visit(std::uint64_t{});
}

}  // namespace gridcheck::detail
