#include "comm/merge_sorted.hpp"

#include <algorithm>
#include <limits>

#include "core/tuning.hpp"

namespace gridcheck::detail {

void merge_sorted(const Comm& comm, const std::vector<Comm::Tuple>& mine, Index count,
                  FunctionRef<bool(const Comm::Tuple&)> wanted,
                  FunctionRef<void(const Comm::Tuple&)> take) {
  constexpr Index most = 512;
  constexpr Comm::Tuple none{std::numeric_limits<std::int64_t>::max()};
  const Index fitting = tuning().max_message_bytes / static_cast<Index>(sizeof(Comm::Tuple));
  Comm::Tuple window[most];

  for (auto next = mine.begin(); count > 0;) {
    const Index size = lesser(count, std::clamp<Index>(fitting, 1, most));
    Index filled = 0;
    for (auto tuple = next; tuple != mine.end() && filled < size; ++tuple) {
      if (wanted(*tuple)) window[filled++] = *tuple;
    }
    std::fill(window + filled, window + size, none);
    comm.keep_lowest(window, size);

    for (Index i = 0; i < size; ++i) {
      if (window[i] == none) return;
      if (!wanted(window[i])) continue;
      take(window[i]);
      --count;
    }
    next = std::upper_bound(next, mine.end(), window[size - 1]);
  }
}

}  // namespace gridcheck::detail
