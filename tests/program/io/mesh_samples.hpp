// A square of two triangles, with the nodes 1 to 4 or 0 to 3, in each format that is text.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "program/io/meshes/mesh_file.hpp"

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
inline const std::vector<std::string> mesh_samples = {
    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 1 1 0\n4 0 1 "
    "0\n$EndNodes\n"
    "$Elements\n2\n1 2 2 0 1 1 2 3\n2 2 2 0 1 1 3 4\n$EndElements",
    "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Nodes\n1 4 1 4\n2 1 0 4\n1\n2\n3\n4\n0 0 0\n1 0 0\n1 1 "
    "0\n"
    "0 1 0\n$EndNodes\n$Elements\n1 2 1 2\n2 1 2 2\n1 1 2 3\n2 1 3 4\n$EndElements",
    "# vtk DataFile Version 2.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 float\n"
    "0 0 0 1 0 0 1 1 0 0 1 0\nCELLS 2 8\n3 0 1 2\n3 0 2 3\nCELL_TYPES 2\n5\n5",
    "# vtk DataFile Version 5.1\nsquare\nASCII\nDATASET POLYDATA\nPOINTS 4 double\n"
    "0 0 0 1 0 0 1 1 0 0 1 0\nTRIANGLE_STRIPS 2 4\nOFFSETS vtktypeint64\n0 4\n"
    "CONNECTIVITY vtktypeint64\n1 2 0 3",
#ifdef GRIDCHECK_HAS_PUGIXML
    R"(<VTKFile type="UnstructuredGrid"><UnstructuredGrid>
<Piece NumberOfPoints="4" NumberOfCells="2"><Points>
<DataArray type="Float32" NumberOfComponents="3" format="ascii">0 0 0 1 0 0 1 1 0 0 1 0</DataArray>
</Points><Cells><DataArray type="Int32" Name="connectivity" format="ascii">0 1 2 0 2 3</DataArray>
<DataArray type="Int32" Name="offsets" format="ascii">3 6</DataArray>
<DataArray type="UInt8" Name="types" format="binary">AgAA
AA== BQU=</DataArray></Cells></Piece></UnstructuredGrid></VTKFile>)",
#endif
};
// NOLINTEND(bugprone-suspicious-missing-comma)

/// The nodes and the elements that so many ranks read, or "refused: " and why.
inline std::string mesh_in(const std::string& bytes, int ranks = 1) try {
  using namespace gridcheck::io;
  std::vector<std::string> items;
  for (int rank = 0; rank < ranks; ++rank) {
    for (const Piece& piece :
         read_mesh(SharedFile(std::make_shared<Input>("in", bytes)), {{rank, ranks}})) {
      for (const Node& node : piece.nodes) items.push_back("node " + std::to_string(node.id));
      for (const ElementBlock& block : piece.blocks) {
        for (const std::int64_t id : block.ids) items.push_back("element " + std::to_string(id));
      }
    }
  }
  std::sort(items.begin(), items.end());
  std::string text;
  for (const std::string& item : items) text += item + ';';
  return text;
} catch (const gridcheck::io::InputError& error) {
  return std::string("refused: ") + error.what();
}
