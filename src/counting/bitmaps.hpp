// Counting up to two, for codes that fill their range well: one bit for once, and one for twice.
#pragma once

#include "counting/job.hpp"
#include "counting/packing.hpp"

namespace gridcheck::detail::counting {

/// As count_keys(), in as many passes over ranges of codes as the memory demands. Returns -1, and
/// has selected nothing, if the outliers do not fit their list, or if a key repeats on a side and
/// the criterion needs all counts. Only the host takes such a criterion, or a Locator, which must
/// have no list.
Index count_in_bitmaps(const Job& job, const Packing& packing, const RowList& outliers);

/// The bits of some codes, as kernels see them.
struct Bitmaps {
  std::uint64_t* words = nullptr;
  Index size = 0;  ///< The words of one bitmap.
  Index first_code = 0;
  int sides = 1;
  int levels = 1;  ///< Up to where it counts.
  /// Bit `3 * first + second` tells whether the criterion selects a key with these counts.
  unsigned selected = 0;

  GRIDCHECK_INLINE Index total_words() const { return sides * levels * size; }
  GRIDCHECK_INLINE std::uint64_t* at_least(int side, int count) const {
    return words + (side * levels + count - 1) * size;
  }

  /// Of the 64 codes of a word, those that occur at least so often.
  GRIDCHECK_INLINE std::uint64_t bits(int side, int count, Index word) const {
    if (count == 0) return UINT64_MAX;
    return side < sides && count <= levels ? at_least(side, count)[word] : 0;
  }
  GRIDCHECK_INLINE std::uint64_t occurring(Index word) const {
    return bits(0, 1, word) | bits(1, 1, word);
  }

  GRIDCHECK_INLINE std::uint64_t exactly(int first, int second, Index word) const {
    return bits(0, first, word) & ~bits(0, first + 1, word) & bits(1, second, word) &
           ~bits(1, second + 1, word);
  }

  template <class Visit>
  GRIDCHECK_INLINE void for_each_selected_count(const Visit& visit) const {
    for (int first = 0; first <= levels; ++first) {
      for (int second = 0; second <= (sides - 1) * levels; ++second) {
        if ((selected >> (3 * first + second) & 1U) != 0) visit(first, second);
      }
    }
  }

  GRIDCHECK_INLINE std::uint64_t selection(Index word) const {
    std::uint64_t found = 0;
    for_each_selected_count([&](int first, int second) { found |= exactly(first, second, word); });
    return found;
  }

  GRIDCHECK_INLINE Index count(int side, std::uint64_t bit) const {
    const auto word = static_cast<Index>(bit / 64);
    return static_cast<Index>((bits(side, 1, word) >> bit % 64 & 1U) +
                              (bits(side, 2, word) >> bit % 64 & 1U));
  }
};

/// The two halves of one pass on a device. The second returns how many codes occur.
void fill_on_device(const Job& job, const Packing& packing, const Bitmaps& bitmaps, Sink outliers);
Index search_on_device(const Job& job, const Packing& packing, const Bitmaps& bitmaps);

}  // namespace gridcheck::detail::counting
