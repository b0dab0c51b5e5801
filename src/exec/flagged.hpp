// Kernels that count several things, and that visit few of many items. For files that include
// Kokkos.
#pragma once

#include <string>

#include "core/prefetch.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

template <class Visit>
struct EachSumming {
  Visit visit;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    for (Index i = begin; i < end; ++i) visit(i, sums);
  }
};

/// Runs `visit(i, sums)` for `0..count`, and waits.
template <int Size = Sums::size, class Visit>
Sums sum_each(Arena& arena, const std::string& label, Index count, const Visit& visit) {
  return sum_spans<Size>(arena, label, count, EachSumming<Visit>{visit});
}

/// Those of the items `8 * begin..8 * end` whose byte has one of some bits. The bytes are read
/// eight at a time.
struct Flagged {
  static constexpr std::uint64_t in_each_byte = 0x0101010101010101U;

  const std::uint64_t* words = nullptr;  ///< Null for all items.
  Index begin = 0;
  Index end = 0;
  std::uint64_t bits = in_each_byte;
  bool once_per_word = false;     ///< Only the first of each eight is visited.
  const Index* listed = nullptr;  ///< If there is such a list of the words, the range is one of it.
  const int* rows =
      nullptr;  ///< Then also an array to prefetch, with a row of `width` for each word.
  Index width = 0;
};

template <class Visit>
struct EachFlagged {
  Flagged flagged;
  Visit visit;

  KOKKOS_FUNCTION void operator()(Index begin, Index end, Sums& sums) const {
    const std::uint64_t* const words = flagged.words;
    for (Index i = begin; i < end; ++i) {
      while (words != nullptr && flagged.listed == nullptr && i + 4 <= end &&
             ((words[i] | words[i + 1] | words[i + 2] | words[i + 3]) & flagged.bits) == 0)
        i += 4;
      if (i == end) return;
      if (flagged.listed != nullptr && i + 8 < end) {
        prefetch(words, flagged.listed[i + 8]);
        prefetch(flagged.rows, flagged.listed[i + 8] * flagged.width);
      }
      const Index at = flagged.listed != nullptr ? flagged.listed[i] : i;
      std::uint64_t word = words != nullptr ? words[at] & flagged.bits : flagged.bits;
      while (word != 0) {
        const int byte = lowest_bit(word) / 8;
        word &= flagged.once_per_word ? 0 : ~(std::uint64_t{0xff} << 8 * byte);
        visit(8 * at + byte, sums);
      }
    }
  }
};

/// Runs `visit(item, sums)` for each, and waits. It may change the item's own byte.
template <int Size = Sums::size, class Visit>
Sums for_flagged(Arena& arena, const std::string& label, const Flagged& flagged,
                 const Visit& visit) {
  return sum_runs<Size>(arena, label, flagged.begin, flagged.end,
                        EachFlagged<Visit>{flagged, visit});
}

struct ListingWords {
  Flagged flagged;
  Index* list;
  Index* size;
  bool alone;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    for (Index i = first; i < last; i += step) {
      if ((flagged.words[i] & flagged.bits) != 0) list[advance(size, alone)] = i;
    }
  }
};

/// Makes a list for Flagged::listed of the words from 0 on, and returns its size. It saves time if
/// few are visited often.
inline Index list_words(Arena& arena, const std::string& label, const Flagged& flagged,
                        Index* list) {
  const Arena::Frame frame(arena);
  auto* const size = arena.take_zeros<Index>(1);
  for_long_runs(arena.space(), label, flagged.end,
                ListingWords{flagged, list, size, works_alone(arena.space())});
  return *arena.download(size, 1);
}

}  // namespace gridcheck::detail
