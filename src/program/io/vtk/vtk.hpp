// VTK's unstructured grids. The functions throw Error or InputError.
#pragma once

#include <string>
#include <vector>

#include "program/io/meshes/piece.hpp"

namespace gridcheck::io::vtk {

/// The files that a .pvtu file names, and none for a .vtu file.
std::vector<std::string> listed_pieces(Input& input);

/// As read_mesh().
std::vector<Piece> read_xml(Input& input, const MeshReading& reading);

Piece read_legacy(Input& input, const MeshReading& reading);

}  // namespace gridcheck::io::vtk
