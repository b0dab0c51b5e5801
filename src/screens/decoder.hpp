#pragma once

#include <cstdint>

#include "rules/tile.hpp"

namespace gridcheck::detail {

/// Alphabet::code() for one cell type, without branches and in that type's own unsigned width.
struct Decoder {
  explicit Decoder(const Tile& tile);

  GRIDCHECK_INLINE std::uint32_t code(std::uint64_t bits) const {
    const std::uint64_t above = (bits - low) & mask;
    if (bits == blank) return blank_code;
    return above <= span ? static_cast<std::uint32_t>(above) + low_code : stray_code;
  }

  int log_size = 0;
  std::uint64_t mask = 0;
  std::uint64_t low = 0;   ///< The lowest value that the type can hold,
  std::uint64_t span = 0;  ///< and how many follow it.
  std::uint64_t blank = 0;
  std::uint32_t low_code = 0;
  std::uint32_t blank_code = 0;
  std::uint32_t stray_code = 0;
};

}  // namespace gridcheck::detail
