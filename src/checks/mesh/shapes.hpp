// The corners and faces of each shape.
#pragma once

#include <gridcheck/mesh.hpp>

#include "core/index.hpp"

namespace gridcheck::detail::mesh {

/// Rows of four digits, which number corners. Strings are the tables that device code can index.
struct ShapeTable {
  int corners;
  int faces;
  /// Anticlockwise as seen from outside. A dot stands for no corner.
  const char* face_corners;
  int turns;
  /// A corner, and then its neighbours in right-handed order.
  const char* turn_corners;

  GRIDCHECK_INLINE constexpr int face_size(int face) const {
    return face_corners[4 * face + 3] != '.' ? 4 : face_corners[4 * face + 2] != '.' ? 3 : 2;
  }
  GRIDCHECK_INLINE constexpr int corner(int face, int k) const {
    return face_corners[4 * face + k] - '0';
  }
  GRIDCHECK_INLINE constexpr int neighbor(int turn, int k) const {
    return turn_corners[4 * turn + k] - '0';
  }
};

// clang-format off
GRIDCHECK_INLINE constexpr ShapeTable table_of(Shape shape) {
  switch (shape) {
    case Shape::line:
      return {2, 0, "", 0, ""};
    case Shape::triangle:
      return {3, 3, "01.." "12.." "20..", 1, "012."};
    case Shape::quadrilateral:
      return {4, 4, "01.." "12.." "23.." "30..", 4, "013." "120." "231." "302."};
    case Shape::tetrahedron:
      return {4, 4, "021." "013." "123." "032.", 1, "0123"};
    case Shape::pyramid:
      return {5, 5, "0321" "014." "124." "234." "304.", 4, "0134" "1204" "2314" "3024"};
    case Shape::wedge:
      return {6, 5, "021." "345." "0143" "1254" "2035",
              6, "0123" "1204" "2015" "3540" "4351" "5432"};
    case Shape::hexahedron:
      return {8, 6, "0321" "4567" "0154" "1265" "2376" "3047",
              8, "0134" "1205" "2316" "3027" "4750" "5461" "6572" "7643"};
    default:
      return {0, 0, "", 0, ""};
  }
}
// clang-format on

template <Shape Is>
using ShapeTag = std::integral_constant<Shape, Is>;

/// Calls `visit` with the tag of a shape that has a table of faces.
template <class Visit>
auto with_shape(Shape shape, const Visit& visit) {
  if (shape == Shape::triangle) return visit(ShapeTag<Shape::triangle>());
  if (shape == Shape::quadrilateral) return visit(ShapeTag<Shape::quadrilateral>());
  if (shape == Shape::tetrahedron) return visit(ShapeTag<Shape::tetrahedron>());
  if (shape == Shape::pyramid) return visit(ShapeTag<Shape::pyramid>());
  if (shape == Shape::wedge) return visit(ShapeTag<Shape::wedge>());
  return visit(ShapeTag<Shape::hexahedron>());
}

/// The way in which 2 to 4 corners go round, as a number. Two faces with the same corners go round
/// in opposite directions exactly if theirs add up to 0.
template <class Node>
GRIDCHECK_INLINE int winding(const Node* c, int count) {
  if (count == 2) return c[0] < c[1] ? 1 : -1;
  if (count == 3) return 2 * (int{c[0] < c[1]} + int{c[1] < c[2]} + int{c[2] < c[0]}) - 3;
  if (c[0] == c[2] || c[1] == c[3]) return 0;
  // Four corners go round in six ways: 1, 2 or 3 by which is opposite the lowest, forwards or
  // backwards. The table has that plus 3, for the order of each pair.
  const int pairs = int{c[0] < c[1]} + 2 * int{c[1] < c[2]} + 4 * int{c[2] < c[3]} +
                    8 * int{c[3] < c[0]} + 16 * int{c[0] < c[2]} + 32 * int{c[1] < c[3]};
  return "3333353320136433323031333654333333332163335303433326350433133333"[pairs] - '3';
}

}  // namespace gridcheck::detail::mesh
