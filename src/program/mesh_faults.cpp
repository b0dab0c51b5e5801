#include "program/mesh_faults.hpp"

#include "program/io/vtk/cell_types.hpp"
#include "program/io/vtk/faults.hpp"

namespace gridcheck::cli {
namespace {

using Corners = std::vector<io::vtk::FaultyCorner>;

void add_element(const MeshArrays& mesh, const MeshBlock& block, std::int64_t element,
                 std::uint32_t kinds, Corners& corners) {
  const io::ElementBlock& elements = block.elements;
  io::vtk::FaultyCorner corner{
      elements.ids[element], kinds,
      static_cast<std::uint8_t>(elements.has_polyhedra ? io::vtk::polyhedron
                                                       : io::vtk::type_of(elements.shape)),
      true};
  const auto add = [&](std::int64_t first, std::int64_t last) {
    corner.starts_face = true;
    for (std::int64_t k = first; k < last; ++k) {
      corner.node = mesh.nodes[block.rows[k]];
      corners.push_back(corner);
      corner.starts_cell = corner.starts_face = false;
    }
  };
  if (elements.width > 0)
    return add(element * elements.width, element * elements.width + io::corners_of(elements.shape));
  if (!elements.has_polyhedra) return add(elements.offsets[element], elements.offsets[element + 1]);
  for (std::int64_t face = elements.cell_offsets[element];
       face < elements.cell_offsets[element + 1]; ++face)
    add(elements.offsets[face], elements.offsets[face + 1]);
}

}  // namespace

MeshFaults::MeshFaults(MeshArrays& mesh) : mesh_(mesh), of_nodes_(mesh.nodes.size()) {
  mesh.node_mask.resize(mesh.nodes.size());
  for (MeshBlock& block : mesh.blocks) {
    block.mask.resize(block.elements.ids.size());
    of_blocks_.emplace_back(block.mask.size());
  }
}

void MeshFaults::take_masks(Kind kind) {
  const auto take = [&](const std::vector<std::uint8_t>& mask, std::vector<std::uint32_t>& kinds) {
    for (std::size_t i = 0; i < mask.size(); ++i)
      kinds[i] |= std::uint32_t{mask[i]} << static_cast<unsigned>(kind);
  };
  take(mesh_.node_mask, of_nodes_);
  for (std::size_t k = 0; k < of_blocks_.size(); ++k) take(mesh_.blocks[k].mask, of_blocks_[k]);
}

void MeshFaults::write(const World& world, const std::string& path) const {
  Corners corners;
  world.together([&] {
    for (std::size_t k = 0; k < of_blocks_.size(); ++k) {
      for (std::size_t i = 0; i < of_blocks_[k].size(); ++i) {
        if (of_blocks_[k][i] != 0)
          add_element(mesh_, mesh_.blocks[k], static_cast<std::int64_t>(i), of_blocks_[k][i],
                      corners);
      }
    }
    for (std::size_t row = 0; row < of_nodes_.size(); ++row) {
      const io::Node& node = mesh_.nodes[row];
      if (of_nodes_[row] != 0)
        corners.push_back({node.id, of_nodes_[row], io::vtk::vertex, true, false, node});
    }
  });
  corners = world.route(std::move(corners), [](const io::vtk::FaultyCorner&) { return 0; });
  world.together([&] {
    if (world.rank() != 0) return;
    io::OutputFile file(path);
    io::vtk::write_faults(file, corners);
    file.commit();
  });
}

}  // namespace gridcheck::cli
