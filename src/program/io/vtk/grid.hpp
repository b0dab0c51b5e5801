// The arrays of a piece, as both of VTK's formats have them.
#pragma once

#include "program/io/vtk/arrays.hpp"

namespace gridcheck::io::vtk {

struct CellList {
  std::int64_t count = 0;
  Array connectivity = {};
  Array offsets = {};  ///< Without them, each cell starts with its size.
  bool offsets_start_at_zero = false;
  int type = -1;  ///< Of all its cells, in polygonal data.
};

struct Grid {
  std::int64_t point_count = 0;
  Array points;
  Array point_ids;
  std::vector<CellList> lists;
  Array types;
  Array cell_ids;
  Array ghosts;
  std::int64_t ghost_bits = 0;  ///< Any of these marks a cell that is not the piece's own.

  /// From the connectivity, for polyhedra. They are in the next two arrays, or in the four after.
  bool has_faces_apart = false;
  Array faces;
  Array face_ends;
  Array face_connectivity;
  Array face_offsets;
  Array polyhedron_to_faces;
  Array polyhedron_offsets;

  /// Keeps an array of cell data, if its name says that it marks ghosts.
  void offer_ghosts(const Array& array);
};

Piece read_grid(Input& input, const Grid& grid, const MeshReading& reading);

}  // namespace gridcheck::io::vtk
