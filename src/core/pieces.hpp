// Ways to cut a region. All ranks cut alike, so none needs to be told another's piece.
#pragma once

#include <utility>

#include "core/geometry.hpp"

namespace gridcheck::detail {

/// `extent * k / n`, rounded up, without overflow.
GRIDCHECK_INLINE Index fraction(Index extent, Index k, Index n) {
  return extent / n * k + divide_up(extent % n * k, n);
}

/// The k-th of n nearly equal parts along one axis.
GRIDCHECK_INLINE Region slab(const Region& region, int axis, Index n, Index k) {
  const Index extent = region.extent[axis];
  return region.along(axis, region.offset[axis] + fraction(extent, k, n),
                      region.offset[axis] + fraction(extent, k + 1, n));
}

/// Cuts across the longest axis, in the ratio k : n - k.
inline std::pair<Region, Region> split(const Region& region, Index k, Index n) {
  int axis = 0;
  for (int other = 1; other < axes; ++other) {
    if (region.extent[other] > region.extent[axis]) axis = other;
  }
  const Index cut = region.offset[axis] + fraction(region.extent[axis], k, n);
  return {region.along(axis, region.offset[axis], cut), region.along(axis, cut, region.end(axis))};
}

/// The k-th of n compact pieces, some of which may be empty. When n doubles from a power of two,
/// each piece is cut in two.
inline Region piece(Region region, Index n, Index k) {
  while (n > 1 && !region.empty()) {
    const Index left = (n + 1) / 2;
    const auto halves = split(region, left, n);
    region = k < left ? halves.first : halves.second;
    n = k < left ? left : n - left;
    k = k < left ? k : k - left;
  }
  return region;
}

/// Calls `visit` for pieces of at most `most` points that together are the region.
template <class Visit>
void for_each_piece(const Region& region, Index most, const Visit& visit) {
  if (region.empty()) return;
  if (region.size() <= most) return visit(region);
  const auto halves = split(region, 1, 2);
  for_each_piece(halves.first, most, visit);
  for_each_piece(halves.second, most, visit);
}

}  // namespace gridcheck::detail
