#pragma once

#include "checks/mesh/kernels.hpp"

namespace gridcheck::detail::mesh {

/// A tetrahedron has only two places, whose slots have the index of its lowest corner. One stands
/// for its set and the three faces at that corner, and one with this bit for the last face.
inline constexpr int last_face = 4;

/// A hexahedron has four places: that of its set also stands for the three faces at its lowest
/// corner.
struct HexahedronCorner {
  /// XOR with these leads along the axes, which reflects the element.
  enum Step : std::uint32_t { x = 1, y = 3, z = 4 };

  KOKKOS_FUNCTION HexahedronCorner(const int* nodes, std::uint32_t row) {
    GRIDCHECK_UNROLL
    for (std::uint32_t k = 1; k < 8; ++k) at = static_cast<std::uint32_t>(nodes[k]) == row ? k : at;
  }

  KOKKOS_FUNCTION bool is_reflected() const { return ((at ^ at >> 2U) & 1U) != 0; }
  /// Its face across an axis, of which 0 is x.
  KOKKOS_FUNCTION std::uint32_t face(std::uint32_t axis) const {
    return axis == 0 ? 5 - ((at ^ at << 1U) & 2U) : axis == 1 ? 2 + (at & 2U) : at >> 2U;
  }

  std::uint32_t at = 0;
};

/// Calls `place(row, slot)` with the lowest corner of each of an element's items.
template <Shape Is, class Place>
KOKKOS_INLINE_FUNCTION void for_buckets_of(const int* corners, const Place& place) {
  const auto low = [](int a, int b) { return a < b ? a : b; };
  const auto high = [](int a, int b) { return a < b ? b : a; };
  if constexpr (Is == Shape::tetrahedron) {
    const int lows[] = {low(corners[0], corners[1]), low(corners[2], corners[3])};
    const int lowest = low(lows[0], lows[1]);
    const int at =
        int{corners[1] == lowest} + 2 * int{corners[2] == lowest} + 3 * int{corners[3] == lowest};
    const int second = low(high(lows[0], lows[1]),
                           low(high(corners[0], corners[1]), high(corners[2], corners[3])));
    place(lowest, at);
    place(second, last_face + at);
  } else {
    constexpr ShapeTable table = table_of(Is);
    int lowest[table.faces];
    int least = INT32_MAX;
    GRIDCHECK_UNROLL
    for (int face = 0; face < table.faces; ++face) {
      const int size = table.face_size(face);
      const auto corner = [&](int k) { return corners[table.corner(face, k < size ? k : 0)]; };
      lowest[face] = low(low(corner(0), corner(1)), low(corner(2), corner(3)));
      least = low(lowest[face], least);
      if (Is != Shape::hexahedron) place(lowest[face], face);
    }
    if constexpr (Is == Shape::hexahedron) {
      const auto place_higher = [&](int face, int opposite) {
        const int is_opposite = int{lowest[opposite] > lowest[face]};
        place(high(lowest[face], lowest[opposite]), face + is_opposite * (opposite - face));
      };
      place_higher(0, 1);
      place_higher(2, 4);
      place_higher(3, 5);
      least = low(lowest[0], lowest[1]);
    }
    place(least, set_slot);
  }
}

}  // namespace gridcheck::detail::mesh
