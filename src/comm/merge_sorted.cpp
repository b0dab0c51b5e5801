#include "comm/merge_sorted.hpp"

#include <algorithm>

#include "core/tuning.hpp"

namespace gridcheck::detail {

void merge_sorted(const Comm& comm, const SortedRows& mine, Index count,
                  FunctionRef<bool(const Index*)> wanted, FunctionRef<void(const Index*)> take) {
  if (comm.size() == 1) {
    for (Index i = 0; i < mine.count && count > 0; ++i) {
      if (!wanted(mine[i])) continue;
      take(mine[i]);
      --count;
    }
    return;
  }
  constexpr Index most = 3072;
  constexpr Index none = INT64_MAX;
  const Index width = mine.width;
  const Index fitting = greater(1, lesser(most, tuning().max_message_bytes / 8 - 1) / width);
  Index list[1 + most];
  list[0] = width;
  Index* const window = list + 1;

  const Index* const end = mine.numbers + mine.count * width;
  for (const Index* next = mine.numbers; count > 0;) {
    const Index size = lesser(count, fitting);
    Index* const window_end = window + size * width;
    Index* filled = window;
    for (const Index* row = next; row != end && filled != window_end; row += width) {
      if (wanted(row)) filled = std::copy_n(row, width, filled);
    }
    std::fill(filled, window_end, none);
    comm.keep_lowest(list, size);

    for (const Index* row = window; row != window_end; row += width) {
      if (row[0] == none) return;
      if (!wanted(row)) continue;
      take(row);
      --count;
    }
    while (next != end &&
           !std::lexicographical_compare(window_end - width, window_end, next, next + width))
      next += width;
  }
}

}  // namespace gridcheck::detail
