#pragma once

#include <cstdint>
#include <type_traits>

#include "checks/grid/tile.hpp"

namespace gridcheck::detail {

/// Alphabet::code() for one cell type, without branches and in that type's own unsigned width.
struct Decoder {
  explicit Decoder(const Tile& tile);

  std::uint64_t low = 0;   ///< The lowest value that the type can hold,
  std::uint64_t span = 0;  ///< and how many follow it.
  std::uint64_t blank = 0;
  std::uint64_t low_code = 0;
  std::uint64_t blank_code = 0;
  std::uint64_t stray_code = 0;
};

/// The same in the form that takes a device the fewest instructions: in 32 bits for all but 64-bit
/// cells, with a cell known by its distance above the lowest value.
template <class Bits>
struct DeviceDecoder {
  using Wide = std::conditional_t<sizeof(Bits) == 8, std::uint64_t, std::uint32_t>;

  explicit DeviceDecoder(const Tile& tile) {
    const Decoder from(tile);
    sign = is_signed(tile.type) ? Wide{1} << (8 * sizeof(Bits) - 1) : 0;
    low = static_cast<Bits>(from.low) ^ sign;
    values = from.low_code == from.stray_code ? 0 : static_cast<Wide>(from.span) + 1;
    blank = distance(static_cast<Bits>(from.blank));
    blank_count = from.blank_code == Alphabet::blank_code ? 1 : 0;
    low_code = static_cast<std::uint32_t>(from.low_code);
    stray_code = static_cast<std::uint32_t>(from.stray_code);
  }

  GRIDCHECK_INLINE Wide distance(Bits bits) const { return (bits ^ sign) - low; }

  GRIDCHECK_INLINE std::uint32_t code(Bits bits) const {
    const Wide above = distance(bits);
    const std::uint32_t otherwise = above == blank && blank_count != 0 ? 0 : stray_code;
    return above < values ? static_cast<std::uint32_t>(above) + low_code : otherwise;
  }

  Wide sign;
  Wide low;
  Wide values;
  Wide blank;
  std::uint32_t blank_count;  ///< 1 if there is a blank that the type can hold, else 0.
  std::uint32_t low_code;
  std::uint32_t stray_code;
};

}  // namespace gridcheck::detail
