// Points and rectangular regions, for host and device code.
#pragma once

#include "core/index.hpp"

namespace gridcheck::detail {

/// Inside the library every grid has five axes. Axis 0 counts the boards of a batch; the grid's own
/// axes come last, and those between have extent 1.
inline constexpr int axes = 5;

struct Point {
  Index at[axes] = {};

  GRIDCHECK_INLINE Index& operator[](int axis) { return at[axis]; }
  GRIDCHECK_INLINE Index operator[](int axis) const { return at[axis]; }
};

inline constexpr Point unit_extent{{1, 1, 1, 1, 1}};

GRIDCHECK_INLINE bool operator==(const Point& a, const Point& b) {
  for (int axis = 0; axis < axes; ++axis) {
    if (a[axis] != b[axis]) return false;
  }
  return true;
}

GRIDCHECK_INLINE Point operator+(Point a, const Point& b) {
  for (int axis = 0; axis < axes; ++axis) a[axis] += b[axis];
  return a;
}

GRIDCHECK_INLINE Point operator-(Point a, const Point& b) {
  for (int axis = 0; axis < axes; ++axis) a[axis] -= b[axis];
  return a;
}

/// The axes in the order of memory, the fastest first.
GRIDCHECK_INLINE int nth_axis(int n, bool column_major) { return column_major ? n : axes - 1 - n; }

GRIDCHECK_INLINE Index volume(const Point& extent) {
  Index product = 1;
  for (int axis = 0; axis < axes; ++axis) product *= extent[axis];
  return product;
}

GRIDCHECK_INLINE Index dot(const Point& a, const Point& b) {
  Index sum = 0;
  for (int axis = 0; axis < axes; ++axis) sum += a[axis] * b[axis];
  return sum;
}

struct Region {
  Point offset;
  Point extent;

  GRIDCHECK_INLINE Index end(int axis) const { return offset[axis] + extent[axis]; }
  GRIDCHECK_INLINE Index size() const { return volume(extent); }
  GRIDCHECK_INLINE bool empty() const { return size() == 0; }

  GRIDCHECK_INLINE bool contains(const Point& point) const {
    for (int axis = 0; axis < axes; ++axis) {
      if (point[axis] < offset[axis] || point[axis] >= end(axis)) return false;
    }
    return true;
  }

  GRIDCHECK_INLINE bool contains(const Region& other) const {
    for (int axis = 0; axis < axes; ++axis) {
      if (other.offset[axis] < offset[axis] || other.end(axis) > end(axis)) return false;
    }
    return true;
  }

  /// For regions that are not empty.
  GRIDCHECK_INLINE bool meets(const Region& other) const {
    for (int axis = 0; axis < axes; ++axis) {
      if (other.offset[axis] >= end(axis) || other.end(axis) <= offset[axis]) return false;
    }
    return true;
  }

  GRIDCHECK_INLINE Region operator+(const Point& shift) const { return {offset + shift, extent}; }
  GRIDCHECK_INLINE Region operator-(const Point& shift) const { return {offset - shift, extent}; }

  /// The region's n-th point, row-major.
  GRIDCHECK_INLINE Point point(Index n) const {
    Point result = offset;
    for (int axis = axes - 1; axis >= 0; --axis) {
      if (extent[axis] == 1) continue;  // Most are, and division is slow.
      result[axis] += n % extent[axis];
      n /= extent[axis];
    }
    return result;
  }

  /// The same in either order.
  GRIDCHECK_INLINE Point point(Index n, bool column_major) const {
    if (!column_major) return point(n);
    Point result = offset;
    for (int axis = 0; axis < axes; ++axis) {
      if (extent[axis] == 1) continue;
      result[axis] += n % extent[axis];
      n /= extent[axis];
    }
    return result;
  }

  /// The inverse of point(), row-major.
  GRIDCHECK_INLINE Index number(const Point& point) const {
    Index n = 0;
    for (int axis = 0; axis < axes; ++axis) n = n * extent[axis] + (point[axis] - offset[axis]);
    return n;
  }

  /// Steps to the next point, row-major.
  GRIDCHECK_INLINE void advance(Point& point) const {
    for (int axis = axes - 1; axis >= 0; --axis) {
      if (++point[axis] < end(axis)) return;
      point[axis] = offset[axis];
    }
  }

  /// The same region, but `begin..end` along one axis.
  GRIDCHECK_INLINE Region along(int axis, Index begin, Index end) const {
    Region result = *this;
    result.offset[axis] = begin;
    result.extent[axis] = end - begin;
    return result;
  }
};

GRIDCHECK_INLINE bool operator==(const Region& a, const Region& b) {
  return a.offset == b.offset && a.extent == b.extent;
}

GRIDCHECK_INLINE Region intersect(const Region& a, const Region& b) {
  Region both;
  for (int axis = 0; axis < axes; ++axis) {
    both.offset[axis] = greater(a.offset[axis], b.offset[axis]);
    both.extent[axis] = greater(0, lesser(a.end(axis), b.end(axis)) - both.offset[axis]);
  }
  return both;
}

GRIDCHECK_INLINE Region bounding(const Region& a, const Region& b) {
  Region both;
  for (int axis = 0; axis < axes; ++axis) {
    both.offset[axis] = lesser(a.offset[axis], b.offset[axis]);
    both.extent[axis] = greater(a.end(axis), b.end(axis)) - both.offset[axis];
  }
  return both;
}

/// Some regions of a list.
struct Regions {
  const Region* first = nullptr;
  Index size = 0;

  const Region* begin() const { return first; }
  const Region* end() const { return first + size; }
};

// Boxes of one shape tile a grid, and so form a coarser grid of their own: the lattice.

/// The cells of a region of the lattice.
GRIDCHECK_INLINE Region cells_of(const Region& boxes, const Point& shape) {
  Region cells;
  for (int axis = 0; axis < axes; ++axis) {
    cells.offset[axis] = boxes.offset[axis] * shape[axis];
    cells.extent[axis] = boxes.extent[axis] * shape[axis];
  }
  return cells;
}

/// The cells of one box.
GRIDCHECK_INLINE Region cells_of(const Point& box, const Point& shape) {
  return cells_of(Region{box, {{1, 1, 1, 1, 1}}}, shape);
}

/// The boxes that have a cell in `cells`.
GRIDCHECK_INLINE Region boxes_touching(const Region& cells, const Point& shape) {
  Region boxes;
  if (cells.empty()) return boxes;
  for (int axis = 0; axis < axes; ++axis) {
    boxes.offset[axis] = cells.offset[axis] / shape[axis];
    boxes.extent[axis] = divide_up(cells.end(axis), shape[axis]) - boxes.offset[axis];
  }
  return boxes;
}

/// The strides of a dense array of this extent.
GRIDCHECK_INLINE Point dense_strides(const Point& extent, bool column_major = false) {
  Point stride;
  Index step = 1;
  for (int i = 0; i < axes; ++i) {
    const int axis = nth_axis(i, column_major);
    stride[axis] = step;
    step *= extent[axis];
  }
  return stride;
}

}  // namespace gridcheck::detail
