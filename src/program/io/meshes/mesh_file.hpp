// Files of meshes, in any format. That is told by the content. The functions throw InputError.
#pragma once

#include <string>
#include <vector>

#include "program/io/meshes/piece.hpp"

namespace gridcheck::io {

/// "Gmsh", "VTK" or "Exodus II".
std::string mesh_format(const SharedFile& file);

/// The file itself, or those that a .pvtu file lists.
std::vector<SharedFile> files_of_pieces(const SharedFile& file);

/// A share of the file's one piece, or some of its several.
std::vector<Piece> read_mesh(const SharedFile& file, const MeshReading& reading);

}  // namespace gridcheck::io
