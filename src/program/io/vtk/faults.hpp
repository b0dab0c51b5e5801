// The elements and nodes at fault, as a .vtu file.
#pragma once

#include <cstdint>
#include <vector>

#include "program/io/meshes/piece.hpp"
#include "program/io/output_file.hpp"

namespace gridcheck::io::vtk {

/// One corner of a cell. Those of a cell follow each other.
struct FaultyCorner {
  std::int64_t number = 0;  ///< Of the element, or of a node that stands alone.
  std::uint32_t kinds = 0;  ///< A bit for each.
  std::uint8_t type = 0;    ///< VTK's.
  bool starts_cell = false;
  bool starts_face = false;  ///< Of a polyhedron.
  Node node = {};
};

/// The cells are sorted by type and number, and repeats of a node are left out.
void write_faults(OutputFile& file, const std::vector<FaultyCorner>& corners);

}  // namespace gridcheck::io::vtk
