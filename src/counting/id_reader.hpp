// One rank's IDs as keys.
#pragma once

#include "core/column.hpp"
#include "core/prefetch.hpp"
#include "counting/key_format.hpp"
#include "counting/source.hpp"

namespace gridcheck::detail {

/// Its loops each take one word of many IDs, which a compiler turns into vectors.
struct IdReader {
  static constexpr int most_ignored = 16;

  Column columns[KeyFormat::most_words];
  KeyFormat format;  ///< With this side's own unsigned words.
  bool is_unordered = false;
  int ignored_count = 0;
  std::int64_t ignored[most_ignored];
  /// Whether what is ignored only fills up rows. It is then read as `padding`.
  bool is_padded = false;
  std::int64_t padding = 0;
  counting::WordRange range;  ///< Of each word.
  /// Whether it gives only the IDs that it would otherwise leave out for that.
  bool reads_out_of_range = false;

  Index size() const { return columns[0].size; }
  bool on_device() const { return columns[0].on_device; }

  const counting::Word* contiguous() const {
    const bool is_plain = format.width() == 1 && ignored_count == 0 && range.is_all();
    return is_plain && size_of(columns[0].type) == 8 && columns[0].stride == 1
               ? static_cast<const counting::Word*>(columns[0].data)
               : nullptr;
  }

  GRIDCHECK_INLINE bool read(const counting::Items& items, const counting::KeyBuffer& out) const {
    const bool is_sorted = is_unordered && !changes_padding() && load_sorted(items, out);
    for (int k = 0; k < format.words && !is_sorted; ++k)
      columns[k].read(items.first, items.step, items.count, out.column(k));
    if (is_padded && !is_sorted) pad(items.count, out);
    if (format.has_flags) write_flags(items.count, out);
    if (is_unordered && !is_sorted) sort(items.count, out);
    return find_live(items.count, out);
  }

 private:
  using Word = counting::Word;

  template <class T>
  GRIDCHECK_INLINE static void order(T& low, T& high) {
    const T first = low;
    low = high < first ? high : first;
    high = high < first ? first : high;
  }

  template <class T, int Words>
  GRIDCHECK_INLINE bool load_sorted_as(const counting::Items& items,
                                       const counting::KeyBuffer out) const {
    const Index stride = items.step * columns[0].stride;
    const T* from[Words];
    for (int k = 0; k < Words; ++k) {
      if (columns[k].type != columns[0].type || columns[k].stride != columns[0].stride)
        return false;
      from[k] = static_cast<const T*>(columns[k].data) + items.first * columns[0].stride;
    }
    for (Index i = 0, count = items.count; i < count; ++i) {
      prefetch(from[0], (i + 128) * stride);
      T words[Words];
      for (int k = 0; k < Words; ++k) words[k] = from[k][i * stride];
      for (int last = Words - 1; last > 0; --last) {
        for (int k = 0; k < last; ++k) order(words[k], words[k + 1]);
      }
      for (int k = 0; k < Words; ++k) out.column(k)[i] = static_cast<Word>(words[k]);
    }
    return true;
  }

  template <class T>
  GRIDCHECK_INLINE bool load_sorted_as(const counting::Items& items,
                                       const counting::KeyBuffer& out) const {
    if (format.words == 2) return load_sorted_as<T, 2>(items, out);
    if (format.words == 3) return load_sorted_as<T, 3>(items, out);
    return format.words == 4 && load_sorted_as<T, 4>(items, out);
  }

  /// The edges, faces and elements of meshes are sorted in registers. Returns whether these are
  /// such.
  GRIDCHECK_INLINE bool load_sorted(const counting::Items& items,
                                    const counting::KeyBuffer& out) const {
    const CellType type = columns[0].type;
    if (type == CellType::i32) return load_sorted_as<std::int32_t>(items, out);
    if (type == CellType::u32) return load_sorted_as<std::uint32_t>(items, out);
    if (type == CellType::u64) return load_sorted_as<std::uint64_t>(items, out);
    return type == CellType::i64 && load_sorted_as<std::int64_t>(items, out);
  }

  GRIDCHECK_INLINE bool changes_padding() const {
    return is_padded && (ignored_count > 1 || format.has_flags ||
                         as_held_by(columns[0].type, padding) != padding);
  }

  GRIDCHECK_INLINE void pad(Index count, const counting::KeyBuffer& out) const {
    for (int k = 0; k < format.words; ++k) {
      Word* const words = out.column(k);
      for (int s = 0; s < ignored_count; ++s) {
        const Word held = as_held_by(columns[k].type, ignored[s]);
        for (Index i = 0; i < count; ++i) words[i] = words[i] == held ? padding : words[i];
      }
    }
  }

  GRIDCHECK_INLINE static std::uint64_t sign_if_zero(std::uint64_t word) {
    return (word - 1) & ~word;
  }

  /// Clears `live` where `fails(i)` has its sign bit set. It is set up only once one does.
  template <class Fails>
  GRIDCHECK_INLINE static void drop(Index count, const Fails& fails, std::uint8_t* live,
                                    bool& all_live) {
    std::uint64_t any = 0;
    for (Index i = 0; i < count; ++i) any |= fails(i);
    if (any >> 63U == 0) return;
    for (Index i = 0; i < count && all_live; ++i) live[i] = 1;
    for (Index i = 0; i < count; ++i) live[i] &= static_cast<std::uint8_t>(~fails(i) >> 63U);
    all_live = false;
  }

  GRIDCHECK_INLINE bool find_live(Index count, const counting::KeyBuffer& out) const {
    bool all_live = true;
    for (int k = 0; k < format.words && !range.outside; ++k) {
      const auto is_outside = [words = out.column(k), first = range.first,
                               last = range.size - 1](Index i) {
        return (words[i] - first) | (last - (words[i] - first));
      };
      drop(count, is_outside, out.live, all_live);
    }
    if (reads_out_of_range) {
      for (Index i = 0; i < count; ++i) out.live[i] = all_live ? 0 : out.live[i] ^ 1U;
      all_live = false;
    }
    if (is_padded) {  // The words are sorted by now.
      const auto is_empty = [lows = out.column(0), highs = out.column(format.words - 1),
                             bits = padding](Index i) {
        return sign_if_zero((lows[i] ^ bits) | (highs[i] ^ bits));
      };
      drop(count, is_empty, out.live, all_live);
    }
    for (int k = 0; k < format.words && !is_padded; ++k) {
      for (int s = 0; s < ignored_count; ++s) {
        const auto is_equal = [words = out.column(k),
                               bits = as_held_by(columns[k].type, ignored[s])](Index i) {
          return sign_if_zero(words[i] ^ bits);
        };
        drop(count, is_equal, out.live, all_live);
      }
    }
    return all_live;
  }

  GRIDCHECK_INLINE void write_flags(Index count, const counting::KeyBuffer& out) const {
    Word* const flags = out.column(format.words);
    for (Index i = 0; i < count; ++i) flags[i] = 0;
    for (int k = 0; k < format.words; ++k) {
      if ((format.unsigned_words >> k & 1U) == 0) continue;
      const Word* const words = out.column(k);
      const Word signless = is_padded ? padding : 0;
      for (Index i = 0; i < count; ++i)
        flags[i] |= static_cast<Word>(words[i] < 0 && words[i] != signless) << k;
    }
  }

  template <class T>
  GRIDCHECK_INLINE static void order_as(Word* __restrict lows, Word* __restrict highs,
                                        Index count) {
    for (Index i = 0; i < count; ++i) {
      auto low = static_cast<T>(lows[i]);
      auto high = static_cast<T>(highs[i]);
      order(low, high);
      lows[i] = static_cast<Word>(low);
      highs[i] = static_cast<Word>(high);
    }
  }

  /// Puts two words of each key in order.
  GRIDCHECK_INLINE void order(int j, int k, Index count, const counting::KeyBuffer& out) const {
    Word* const lows = out.column(j);
    Word* const highs = out.column(k);
    if (!format.has_flags) {
      return format.unsigned_words != 0 ? order_as<std::uint64_t>(lows, highs, count)
                                        : order_as<std::int64_t>(lows, highs, count);
    }
    Word* const flags = out.column(format.words);
    for (Index i = 0; i < count; ++i) {
      const Word huge = (flags[i] >> j & 1) - (flags[i] >> k & 1);
      const Word swapped = huge > 0 || (huge == 0 && lows[i] > highs[i]) ? lows[i] ^ highs[i] : 0;
      lows[i] ^= swapped;
      highs[i] ^= swapped;
      if (huge > 0) flags[i] ^= Word{1} << j | Word{1} << k;
    }
  }

  /// Batcher's odd-even merge sort, whose steps do not depend on the data.
  GRIDCHECK_INLINE void sort(Index count, const counting::KeyBuffer& out) const {
    const int n = format.words;
    for (int run = 1; run < n; run *= 2) {
      for (int gap = run; gap > 0; gap /= 2) {
        for (int j = gap & (run - 1); j + gap < n; j += 2 * gap) {
          for (int k = j; k < j + gap && k + gap < n; ++k) {
            if ((k ^ (k + gap)) < 2 * run) order(k, k + gap, count, out);
          }
        }
      }
    }
  }
};

using IdSource = counting::SourceOf<IdReader>;

/// Gives both readers the order, the padding and the format in which they can be compared. Throws
/// Error.
void match(IdReader& first, IdReader* second, bool is_unordered);

}  // namespace gridcheck::detail
