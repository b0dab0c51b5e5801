#pragma once

#include "program/io/meshes/piece.hpp"

namespace gridcheck::io::vtk {

inline constexpr int vertex = 1;
inline constexpr int polyhedron = 42;

/// Adds a cell of VTK's type. The keys of a polyhedron are its faces, as the piece takes them.
/// Throws Error.
void add_cell(Piece& piece, std::int64_t type, std::int64_t id, const std::int64_t* keys,
              std::int64_t count);

/// That of the first order.
int type_of(gridcheck::Shape shape);

}  // namespace gridcheck::io::vtk
