// Points and directions in space.
#pragma once

#include <limits>

#include "core/index.hpp"

namespace gridcheck::detail::mesh {

template <class Real>
struct VectorOf {
  Real x{};
  Real y{};
  Real z{};

  GRIDCHECK_INLINE Real operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};
using Vector = VectorOf<double>;

/// Rounded by itself: fused with a sum, it would make a flat element's sign depend on the back end.
template <class Real>
GRIDCHECK_INLINE Real product(Real a, Real b) {
#ifdef __CUDA_ARCH__
  return __dmul_rn(a, b);
#else
  return a * b;  // The library is compiled with -ffp-contract=off.
#endif
}

GRIDCHECK_INLINE Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class Real>
GRIDCHECK_INLINE VectorOf<Real> operator-(const VectorOf<Real>& a, const VectorOf<Real>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
GRIDCHECK_INLINE Vector operator*(double s, const Vector& a) {
  return {product(s, a.x), product(s, a.y), product(s, a.z)};
}

template <class Real>
GRIDCHECK_INLINE Real dot(const VectorOf<Real>& a, const VectorOf<Real>& b) {
  return product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z);
}
GRIDCHECK_INLINE double squared(const Vector& a) { return dot(a, a); }

template <class Real>
GRIDCHECK_INLINE VectorOf<Real> cross(const VectorOf<Real>& a, const VectorOf<Real>& b) {
  return {product(a.y, b.z) - product(a.z, b.y), product(a.z, b.x) - product(a.x, b.z),
          product(a.x, b.y) - product(a.y, b.x)};
}

/// At first it is empty.
struct Box {
  static constexpr double far = std::numeric_limits<double>::infinity();

  Vector low{far, far, far};
  Vector high{-far, -far, -far};

  GRIDCHECK_INLINE void add(const Vector& p) {
    low = {p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y, p.z < low.z ? p.z : low.z};
    high = {p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y, p.z > high.z ? p.z : high.z};
  }

  GRIDCHECK_INLINE Box grown(double by) const {
    return {low - Vector{by, by, by}, high + Vector{by, by, by}};
  }

  GRIDCHECK_INLINE bool meets(const Box& other) const {
    return int{low.x <= other.high.x} + int{low.y <= other.high.y} + int{low.z <= other.high.z} +
               int{other.low.x <= high.x} + int{other.low.y <= high.y} +
               int{other.low.z <= high.z} ==
           6;
  }
};

}  // namespace gridcheck::detail::mesh
