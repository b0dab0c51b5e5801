// Ways to cut a region. All ranks cut alike, so none needs to be told another's piece.
#pragma once

#include <utility>
#include <vector>

#include "checks/grid/geometry.hpp"

namespace gridcheck::detail {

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

/// The largest shape of at most `most` points that is whole along the fastest axes. It lies within
/// one board.
inline Point contiguous_shape(const Point& extent, Index most, bool column_major) {
  Point shape = unit_extent;
  for (int n = 0; n < axes && most > 1; ++n) {
    const int axis = nth_axis(n, column_major);
    if (axis == 0 || extent[axis] <= 1) continue;
    shape[axis] = lesser(extent[axis], most);
    most /= extent[axis];
  }
  return shape;
}

/// A region, cut into blocks of one shape that are numbered in the order of memory.
class Tiling {
 public:
  Tiling(const Region& region, const Point& shape, bool column_major)
      : region_(region), shape_(shape), column_major_(column_major) {
    for (int axis = 0; axis < axes; ++axis) {
      const Index extent = region.extent[axis];
      blocks_.extent[axis] =
          extent <= shape[axis] ? lesser(extent, 1) : divide_up(extent, shape[axis]);
    }
  }

  Index size() const { return blocks_.size(); }
  Region operator[](Index n) const {
    return intersect(cells_of(blocks_.point(n, column_major_), shape_) + region_.offset, region_);
  }

 private:
  Region region_;
  Point shape_;
  Region blocks_;
  bool column_major_;
};

/// Calls `visit` for consecutive parts of a region, of at most `most` points.
template <class Visit>
void for_each_chunk(const Region& region, Index most, bool column_major, const Visit& visit) {
  const Tiling chunks(region, contiguous_shape(region.extent, most, column_major), column_major);
  for (Index n = 0, count = chunks.size(); n < count; ++n) visit(chunks[n]);
}

/// Calls `visit` for disjoint regions that together are what `region` has outside `hole`.
template <class Visit>
void for_each_outside(Region region, const Region& hole, const Visit& visit) {
  const Region both = intersect(region, hole);
  if (both.empty()) return region.empty() ? void() : visit(region);
  for (int axis = 0; axis < axes; ++axis) {
    if (region.offset[axis] < both.offset[axis])
      visit(region.along(axis, region.offset[axis], both.offset[axis]));
    if (both.end(axis) < region.end(axis))
      visit(region.along(axis, both.end(axis), region.end(axis)));
    region = region.along(axis, both.offset[axis], both.end(axis));
  }
}

/// Takes `hole` out of disjoint regions.
inline void subtract(std::vector<Region>& regions, const Region& hole) {
  for (std::size_t i = regions.size(); i-- > 0;) {
    if (!regions[i].meets(hole)) continue;
    const Region met = std::exchange(regions[i], regions.back());
    regions.pop_back();
    for_each_outside(met, hole, [&](const Region& rest) { regions.push_back(rest); });
  }
}

inline Regions span_of(const std::vector<Region>& regions) {
  return {regions.data(), static_cast<Index>(regions.size())};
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
