#pragma once

#include "program/io/meshes/piece.hpp"

namespace gridcheck::io::gmsh {

/// MSH 2.2 and 4.1, as text or binary.
Piece read(Input& input, const MeshReading& reading);

}  // namespace gridcheck::io::gmsh
