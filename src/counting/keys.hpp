// What the counting engine works on: keys of any number of 64-bit words, from up to two sides.
#pragma once

#include <cstdint>

#include "core/function_ref.hpp"
#include "core/index.hpp"

namespace gridcheck::detail::counting {

using Word = std::int64_t;

/// A word that compares as the real number does.
GRIDCHECK_INLINE Word ordered(double number) {
  if (number != number) return INT64_MAX;
  Word bits = 0;
  __builtin_memcpy(&bits, &number, sizeof bits);
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

/// The inverse.
GRIDCHECK_INLINE double real_of(Word word) {
  const Word bits = word < 0 ? word ^ INT64_MAX : word;
  double number = 0;
  __builtin_memcpy(&number, &bits, sizeof number);
  return number;
}

/// The words of one key, `pitch` apart.
struct Key {
  const Word* words = nullptr;
  Index pitch = 1;

  GRIDCHECK_INLINE Word operator[](int k) const { return words[k * pitch]; }

  GRIDCHECK_INLINE bool equals(const Key& other, int width) const {
    Word differences = 0;
    for (int k = 0; k < width; ++k) differences |= (*this)[k] ^ other[k];
    return differences == 0;
  }

  GRIDCHECK_INLINE void copy_to(Word* row, int width) const {
    for (int k = 0; k < width; ++k) row[k] = (*this)[k];
  }
};

/// Odd multipliers. Each use of a hash has its own, so that slice, rank and slot are independent.
inline constexpr std::uint64_t for_slices = 0x9e3779b97f4a7c15U;
inline constexpr std::uint64_t for_ranks = 0xc2b2ae3d27d4eb4fU;
inline constexpr std::uint64_t for_bins = 0xff51afd7ed558ccdU;
inline constexpr std::uint64_t for_matches = 0xe7037ed1a0b428dbU;
inline constexpr std::uint64_t for_slots = 0xa0761d6478bd642fU;

/// A quick hash, of which only the high bits are good.
GRIDCHECK_INLINE std::uint64_t fold(const Key& key, int width, std::uint64_t multiplier) {
  std::uint64_t digest = static_cast<std::uint64_t>(key[0]) * multiplier;
  for (int k = 1; k < width; ++k)
    digest = (digest ^ digest >> 29U ^ static_cast<std::uint64_t>(key[k])) * multiplier;
  return digest;
}

/// A hash as a number below n, which is below 2^32. Regular keys spread like random ones.
GRIDCHECK_INLINE Index spread(const Key& key, int width, std::uint64_t multiplier, Index n) {
  const std::uint64_t digest = fold(key, width, multiplier);
  // Most vector units and GPUs multiply only 32 bits at a time.
  const auto halves = static_cast<std::uint32_t>(digest ^ digest >> 32U);
  const std::uint32_t hash = (halves ^ halves >> 15U) * 0x85ebca6bU;
  const auto count = static_cast<std::uint32_t>(n);
  if (count <= 4096) return (hash >> 12U) * count >> 20U;
  return static_cast<Index>(std::uint64_t{hash} * count >> 32U);
}

/// The keys whose hash lies in an interval: one pass's share, when not all fit in memory.
struct HashSlice {
  std::uint64_t first = 0;
  std::uint64_t span = UINT64_MAX;

  GRIDCHECK_INLINE bool is_whole() const { return span == UINT64_MAX; }
  GRIDCHECK_INLINE bool has(const Key& key, int width) const {
    return fold(key, width, for_slices) - first <= span;
  }
  double share() const { return static_cast<double>(span) / static_cast<double>(UINT64_MAX); }

  /// Calls `visit` for about `count` equal parts.
  template <class Visit>
  void for_each_part(Index count, const Visit& visit) const {
    const std::uint64_t each = span / static_cast<std::uint64_t>(count);
    for (std::uint64_t done = 0;; done += each + 1) {
      const bool is_last = span - done <= each;
      visit(HashSlice{first + done, is_last ? span - done : each});
      if (is_last) return;
    }
  }
};

struct Extremes {
  Word lowest = INT64_MAX;
  Word highest = INT64_MIN;

  std::uint64_t span() const {
    return static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
  }

  void add(const Extremes& other) {
    *this = {lesser(lowest, other.lowest), greater(highest, other.highest)};
  }

  void add(const Word* words, Index count) {
    // Two chains, since each comparison must wait for the one before it.
    Extremes front;
    Extremes back;
    for (Index i = 0, half = count / 2; i < count - half; ++i) {
      front.add({words[i], words[i]});
      back.add({words[half + i], words[half + i]});
    }
    add(front);
    add(back);
  }
};

/// The keys of which one word is among `size` numbers from `first` on, modulo 2^64, or is not. By
/// default, all keys.
struct WordRange {
  static constexpr std::uint64_t most = std::uint64_t{1} << 63U;

  int word = 0;
  std::uint64_t first = 0;
  std::uint64_t size = 0;  ///< Up to `most`, so that a sign bit can stand for a comparison.
  bool outside = true;

  static WordRange between(int word, Word lowest, Word highest) {
    if (highest < lowest) return WordRange{}.complement();
    const auto span = static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
    if (span < most) return {word, static_cast<std::uint64_t>(lowest), span + 1, false};
    return {word, static_cast<std::uint64_t>(highest) + 1, ~span, true};
  }

  WordRange complement() const { return {word, first, size, !outside}; }
  bool is_all() const { return size == 0 && outside; }
  bool is_empty() const { return size == 0 && !outside; }

  /// Whether it has any of the words between these.
  bool meets(const Extremes& words) const {
    const auto lowest = static_cast<std::uint64_t>(words.lowest);
    const std::uint64_t start = outside ? first + size : first;
    return !is_empty() && ((lowest - first < size) != outside ||
                           start - lowest <= static_cast<std::uint64_t>(words.highest) - lowest);
  }

  GRIDCHECK_INLINE bool has(const Key& key) const {
    return (static_cast<std::uint64_t>(key[word]) - first < size) != outside;
  }
};

/// Which keys a check is looking for, by how often each occurs on the first and the second side.
struct Criterion {
  Index at_least = 0;  ///< Those that are outside these bounds on the first side,
  Index at_most = INT64_MAX;
  bool unmatched = false;  ///< or are only there,
  bool surplus = false;    ///< or are there more often than on the second,
  bool deficit = false;    ///< or less often.
  bool any = false;        ///< Or all of them, counted as far as the rest needs.
  /// Whether equal keys of the two sides may cancel out, so that only their difference is counted.
  bool cancels = false;

  /// Whether a key that is on the second side is never selected.
  bool is_only_unmatched() const {
    return at_least == 0 && at_most == INT64_MAX && !(surplus || deficit || any);
  }
  /// Whether it asks for either a surplus or a deficit, and for nothing else.
  bool is_only_difference() const {
    return at_least == 0 && at_most == INT64_MAX && surplus != deficit && !(unmatched || any);
  }
  bool is_only_bounds() const { return !(unmatched || surplus || deficit || any); }

  /// For a key that occurs.
  GRIDCHECK_INLINE bool selects(Index first, Index second) const { return sign(first, second) < 0; }

  /// These are negative for a key that is selected. Any processor computes them in vectors.
  GRIDCHECK_INLINE Index bounds_sign(Index first) const {
    return (first - at_least) | (at_most - first);
  }
  GRIDCHECK_INLINE Index sign(Index first, Index second) const {
    return -Index{any} | bounds_sign(first) | (-Index{unmatched} & (second - 1)) |
           (-Index{surplus} & (second - first)) | (-Index{deficit} & (first - second));
  }

  /// The count from which on more copies make no difference.
  Index saturation() const {
    if (surplus || deficit) return INT64_MAX;
    return greater(greater(at_least, 1), at_most == INT64_MAX ? 0 : at_most + 1);
  }
};

inline constexpr Criterion on_first_side{0, 0};

/// Takes rows of words in the space's memory. Host threads may call it at the same time.
using Sink = FunctionRef<void(const Word* rows, Index count)>;

/// For where there are none, or they do not matter.
inline constexpr auto no_rows = [](const Word* /*rows*/, Index /*count*/) {};

/// A row of counts is a key, and then how often it occurs on each side.
inline constexpr int count_words = 2;

/// A copy is a row of two words: an item of a source, and the row of its key in a list.
inline constexpr int copy_words = 2;

}  // namespace gridcheck::detail::counting
