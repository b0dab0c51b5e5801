#pragma once

#include "counting/key_format.hpp"
#include "counting/source.hpp"

namespace gridcheck::detail {

/// Makes up the IDs that exactly() demands, in ascending order: `count` of them from the
/// `offset`-th on.
struct RangeReader {
  KeyFormat format;
  bool is_unordered = false;
  std::uint64_t first = 0;
  Index values = 0;
  Index offset = 0;
  Index count = 0;

  /// How many IDs of so many words there are over so many values. It must be below 2^64.
  GRIDCHECK_INLINE std::uint64_t ids(std::uint64_t of_values, int words) const {
    std::uint64_t product = 1;
    for (int k = 1; k <= words; ++k) {
      // Unordered, it is a binomial coefficient.
      const std::uint64_t factor = is_unordered ? of_values + k - 1 : of_values;
      const std::uint64_t divisor = is_unordered ? k : 1;
      product = product / divisor * factor + product % divisor * factor / divisor;
    }
    return product;
  }

  Index size() const { return count; }
  static const counting::Word* contiguous() { return nullptr; }

  GRIDCHECK_INLINE bool read(const counting::Items& items, const counting::KeyBuffer& out) const {
    for (Index i = 0; i < items.count; ++i) {
      i > 0 && items.step == 1 ? write_next(out.from(i)) : write(offset + items[i], out.from(i));
      if (format.has_flags) out.column(format.words)[i] = 0;
    }
    return true;
  }

 private:
  GRIDCHECK_INLINE void write(std::uint64_t number, const counting::KeyBuffer& out) const {
    std::uint64_t value = 0;
    for (int k = 0; k < format.words; ++k) {
      const int left = format.words - k;
      if (is_unordered) {
        // The highest value such that no more than `number` IDs go on with a lower one.
        const std::uint64_t all = ids(values - value, left);
        for (std::uint64_t above = values; above - value > 1;) {
          const std::uint64_t middle = value + (above - value) / 2;
          (all - ids(values - middle, left) <= number ? value : above) = middle;
        }
        number -= all - ids(values - value, left);
      } else {
        value = number / ids(values, left - 1);
        number %= ids(values, left - 1);
      }
      *out.column(k) = static_cast<counting::Word>(first + value);
    }
  }

  /// The ID after the one before it in the buffer.
  GRIDCHECK_INLINE void write_next(const counting::KeyBuffer& out) const {
    const auto before = [&](int k) { return static_cast<std::uint64_t>(out.column(k)[-1]); };
    int grows = format.words - 1;
    while (before(grows) == first + values - 1) --grows;
    const std::uint64_t rest = is_unordered ? before(grows) + 1 : first;
    for (int k = 0; k < format.words; ++k)
      *out.column(k) =
          static_cast<counting::Word>(k > grows ? rest : before(k) + (k == grows ? 1 : 0));
  }
};

}  // namespace gridcheck::detail
