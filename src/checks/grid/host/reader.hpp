// The one place where the host's kernels meet the type and the layout of the cells. `Code` is an
// unsigned type of at least code_bytes().
#pragma once

#include <algorithm>
#include <cstdint>

#include "checks/grid/tiles.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::host {

/// Writes the codes of a part of a tile. `codes` is where that of `part.offset` goes. Meanwhile it
/// prefetches the cells that lie `ahead` bytes further on, or with 0 those that it guesses.
template <class Code>
void decode(const Tile& tile, const Region& part, Code* codes, const Point& stride,
            Index ahead = 0);

/// The same for all of a region that the tiles hold. The other codes stay as they are.
template <class Code>
void read_codes(const Tiles& tiles, const Region& region, Code* codes, const Point& stride,
                Index ahead = 0) {
  tiles.for_each(region, [&](const Tile& tile, const Region& part) {
    decode(tile, part, codes + dot(part.offset - region.offset, stride), stride, ahead);
  });
}

/// The codes of the cells with these numbers, on one board. One that the tiles lack is a blank.
template <class Code>
void read_members(const Tiles& tiles, const Point& extent, Index board, const Index* members,
                  Index count, Code* codes);

/// Whether a part of a tile is contiguous, and holds only values, none of them twice in a row of
/// `size` cells, from 2 to 4. Decoding such short rows would take longer than comparing them.
bool has_distinct_rows(const Tile& tile, const Region& part, bool column_major, Index size);

/// Marks the cells of a region whose bytes are set.
void write_marks(const Tiles& tiles, const Region& region, const std::uint8_t* marks,
                 const Point& stride);

template <class Code>
bool is_value(Code code, Code values) {
  return static_cast<Code>(code - 1) < values;
}

/// `test` gives 0 or 1. Counts in the codes' own width, which is what keeps the loop in full
/// vectors.
template <class Code, class Test>
Index count_where(Index count, const Test& test) {
  Index total = 0;
  Index done = 0;
  while (sizeof(Code) == 1 && count - done >= 64) {
    std::uint8_t sums[64] = {};
    const Index end = lesser(done + 255 * 64, count - 63);
    // The sums may stay in memory, where each addition waits long for the one before it.
    for (; done + 192 < end; done += 256) {
      for (Index i = done; i < done + 64; ++i)
        sums[i - done] += test(i) + test(i + 64) + test(i + 128) + test(i + 192);
    }
    for (; done < end; done += 64) {
      for (Index i = 0; i < 64; ++i) sums[i] += test(done + i);
    }
    std::uint16_t sum = 0;
    for (const std::uint8_t part : sums) sum += part;
    total += sum;
  }
  for (; done < count; done += 32768) {
    Code part = 0;
    for (Index i = done, end = lesser(done + 32768, count); i < end; ++i) part += test(i) ? 1 : 0;
    total += static_cast<Index>(part);
  }
  return total;
}

template <class Code>
bool are_values(const Code* codes, Index count, Index values) {
  return vectorized([=](auto) {
    Code highest = 0;
    for (Index i = 0; i < count; ++i) highest = std::max(highest, static_cast<Code>(codes[i] - 1));
    return highest < static_cast<Code>(values);
  });
}

/// The place of the first code that is neither the blank's nor a value's, or else `count`.
template <class Code>
Index find_stray(const Code* codes, Index count, Index values) {
  const auto last = static_cast<Code>(values);
  const Code highest = vectorized([=](auto) {
    Code most = 0;
    for (Index i = 0; i < count; ++i) most = std::max(most, codes[i]);
    return most;
  });
  if (highest <= last) return count;
  return std::find_if(codes, codes + count, [=](Code code) { return code > last; }) - codes;
}

/// Writes `dot(point, stride)` for the points of an extent, in the order of memory.
void write_places(const Point& extent, const Point& stride, bool column_major,
                  std::uint32_t* places);

}  // namespace gridcheck::detail::host
