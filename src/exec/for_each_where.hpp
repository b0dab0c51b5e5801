#pragma once

#include <array>
#include <cstdint>

#include "core/index.hpp"

namespace gridcheck::detail {

template <class Lane>
static constexpr auto single_bits = [] {
  std::array<Lane, 8 * sizeof(Lane)> bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = Lane{1} << i;
  return bits;
}();

/// Calls `visit(i)` for those of `0..count` that `holds(i)` for, on the host. The tests are made in
/// vectors, 64 ahead of the visits, so that at most one branch in 64 is mispredicted. `Lane` is as
/// wide as what they compare.
template <class Lane = std::uint64_t, class Holds, class Visit>
[[gnu::always_inline]] inline void for_each_where(Index count, const Holds& holds,
                                                  const Visit& visit) {
  constexpr Lane lane_bits = 8 * sizeof(Lane);
  for (Index first = 0; first < count; first += 64) {
    std::uint64_t bits = 0;
    if (count - first < 64) {
      for (Index i = 0; i < count - first; ++i) bits |= std::uint64_t{holds(first + i)} << i;
    }
    for (Index part = 0; part < 64 && count - first >= 64; part += lane_bits) {
      Lane some = 0;
      for (Index i = 0; i < Index{lane_bits}; ++i)
        some |= single_bits<Lane>[i] & (Lane{0} - Lane{holds(first + part + i)});
      bits |= std::uint64_t{some} << part;
    }
    for (; bits != 0; bits &= bits - 1) visit(first + __builtin_ctzll(bits));
  }
}

}  // namespace gridcheck::detail
