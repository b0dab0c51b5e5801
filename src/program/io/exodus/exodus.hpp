#pragma once

#include "program/io/meshes/piece.hpp"

namespace gridcheck::io::exodus {

/// Exodus II, in any of netCDF's formats. Throws Error.
Piece read(const SharedFile& file, const MeshReading& reading);

}  // namespace gridcheck::io::exodus
