#pragma once

#include "checks/mesh/kernels.hpp"

namespace gridcheck::detail::mesh {

/// A tetrahedron has only two places, whose slots have the index of its lowest corner. One stands
/// for its set and the three faces at that corner, and one with this bit for the last face.
inline constexpr int last_face = 4;

/// Calls `place(row, slot)` with the lowest corner of each of an element's items.
template <Shape Is, class Place>
KOKKOS_INLINE_FUNCTION void for_buckets_of(const int* corners, const Place& place) {
  if constexpr (Is == Shape::tetrahedron) {
    const auto low = [&](int k) {
      return corners[k] < corners[k + 1] ? corners[k] : corners[k + 1];
    };
    const auto high = [&](int k) {
      return corners[k] < corners[k + 1] ? corners[k + 1] : corners[k];
    };
    const int lowest = low(0) < low(2) ? low(0) : low(2);
    const int at =
        int{corners[1] == lowest} + 2 * int{corners[2] == lowest} + 3 * int{corners[3] == lowest};
    const Index second = lesser(greater(low(0), low(2)), lesser(high(0), high(2)));
    place(lowest, at);
    place(static_cast<int>(second), last_face + at);
  } else {
    constexpr ShapeTable table = table_of(Is);
    int least = INT32_MAX;
    GRIDCHECK_UNROLL
    for (int face = 0; face < table.faces; ++face) {
      const int size = table.face_size(face);
      const auto corner = [&](int k) { return corners[table.corner(face, k < size ? k : 0)]; };
      const auto lowest =
          static_cast<int>(lesser(lesser(corner(0), corner(1)), lesser(corner(2), corner(3))));
      least = lowest < least ? lowest : least;
      place(lowest, face);
    }
    place(least, set_slot);
  }
}

}  // namespace gridcheck::detail::mesh
