#include "program/io/vtk/cell_types.hpp"

#include <array>

#include "core/fail.hpp"

namespace gridcheck::io::vtk {
namespace {

using gridcheck::Shape;

enum Special : std::uint8_t {
  empty = 0,
  poly_vertex = 2,
  poly_line = 4,
  strip = 6,
  pixel = 8,
  voxel = 11,
  pentagonal_prism = 15,
  hexagonal_prism = 16,
  quadratic_polygon = 36,
};

/// A type whose corners come first, in Gmsh's order.
struct Plain {
  Shape shape = Shape::line;
  int nodes = 0;  ///< None if the type is not plain.
};

constexpr int any = -1;
constexpr std::array<Plain, 82> plain_types = [] {
  std::array<Plain, 82> types{};
  const auto add = [&](Shape shape, std::initializer_list<std::array<int, 2>> numbers) {
    for (const auto& pair : numbers) types[pair[0]] = {shape, pair[1]};
  };
  add(Shape::line, {{3, 2}, {21, 3}, {35, 4}, {68, any}, {75, any}});
  add(Shape::triangle, {{5, 3}, {22, 6}, {34, 7}, {69, any}, {76, any}});
  add(Shape::quadrilateral, {{9, 4}, {23, 8}, {28, 9}, {30, 6}, {70, any}, {77, any}});
  add(Shape::polygon, {{7, any}});
  add(Shape::tetrahedron, {{10, 4}, {24, 10}, {71, any}, {78, any}});
  add(Shape::pyramid, {{14, 5}, {27, 13}, {37, 19}, {74, any}, {81, any}});
  add(Shape::wedge, {{13, 6}, {26, 15}, {31, 12}, {32, 18}, {73, any}, {80, any}});
  add(Shape::hexahedron, {{12, 8}, {25, 20}, {29, 27}, {33, 24}, {72, any}, {79, any}});
  return types;
}();

void add_prism(Piece& piece, std::int64_t id, const std::int64_t* keys, std::int64_t sides) {
  Numbers faces{sides + 2};
  for (const std::int64_t* base : {keys, keys + sides}) {
    faces.push_back(sides);
    faces.insert(faces.end(), base, base + sides);
  }
  for (std::int64_t k = 0; k < sides; ++k) {
    const std::int64_t next = (k + 1) % sides;
    faces.insert(faces.end(), {4, keys[k], keys[next], keys[sides + next], keys[sides + k]});
  }
  piece.add_polyhedron(id, faces.data(), static_cast<std::int64_t>(faces.size()));
}

}  // namespace

void add_cell(Piece& piece, std::int64_t type, std::int64_t id, const std::int64_t* keys,
              std::int64_t count) {
  const auto require = [&](bool fits) {
    if (!fits) detail::fail("cell {} of type {} cannot have {} points", id, type, count);
  };
  if (type >= 0 && type < std::int64_t{plain_types.size()} && plain_types[type].nodes != 0) {
    require(plain_types[type].nodes == any || plain_types[type].nodes == count);
    return piece.add(plain_types[type].shape, id, keys, count);
  }
  switch (type) {
    case empty:
    case vertex:
    case poly_vertex:
      require(type != empty || count == 0);
      ++piece.points;
      return;
    case poly_line:
      for (std::int64_t k = 0; k + 1 < count; ++k) piece.add(Shape::line, id, keys + k, 2);
      return;
    case strip:
      require(count >= 3);
      for (std::int64_t k = 0; k + 2 < count; ++k) {
        const std::int64_t corners[] = {keys[k + k % 2], keys[k + 1 - k % 2], keys[k + 2]};
        piece.add(Shape::triangle, id, corners, 3);
        if (k > 0) piece.continue_cell();
      }
      return;
    case pixel:
    case voxel: {
      require(count == (type == pixel ? 4 : 8));
      std::int64_t corners[8] = {};
      for (int k = 0; k < count; ++k) corners[k] = keys[k ^ (k / 2 % 2)];
      return piece.add(type == pixel ? Shape::quadrilateral : Shape::hexahedron, id, corners,
                       count);
    }
    case pentagonal_prism:
    case hexagonal_prism:
      require(count == (type == pentagonal_prism ? 10 : 12));
      return add_prism(piece, id, keys, count / 2);
    case quadratic_polygon:
      require(count % 2 == 0);
      piece.excuse(keys + count / 2, count / 2);
      return piece.add(Shape::polygon, id, keys, count / 2);
    case polyhedron:
      return piece.add_polyhedron(id, keys, count);
    default:
      detail::fail("cell {} has the type {}, which gridcheck does not know", id, type);
  }
}

int type_of(Shape shape) {
  constexpr int types[] = {3, 5, 9, 7, 10, 14, 13, 12};
  return types[static_cast<int>(shape)];
}

}  // namespace gridcheck::io::vtk
