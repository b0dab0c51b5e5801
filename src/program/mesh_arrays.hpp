// The mesh in some files, read by all ranks.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "checks/mesh/arguments.hpp"
#include "program/io/meshes/piece.hpp"
#include "program/progress.hpp"
#include "program/world.hpp"

namespace gridcheck::cli {

struct MeshFile {
  std::string name;
  std::string format;
  std::vector<io::SharedFile> pieces;  ///< Itself, unless it lists others.
};

template <class Wire>
void fields(Wire& wire, MeshFile& file) {
  wire(file.name, file.format, file.pieces);
}

struct MeshBlock {
  io::ElementBlock elements;  ///< Without keys.
  io::LargeArray<int> rows;   ///< Of its nodes.
  std::vector<std::uint8_t> mask = {};
};

/// How many elements all ranks have.
struct MeshCounts {
  static constexpr int polyhedra = static_cast<int>(Shape::hexahedron) + 1;
  static std::string name(std::size_t shape) {
    return detail::mesh::noun_of(static_cast<Shape>(shape), shape == polyhedra, false);
  }

  std::array<std::int64_t, polyhedra + 1> shapes = {};
  std::int64_t boundary = 0;
  std::int64_t lower = 0;  ///< Those of lower dimensions that are not checked.
  std::int64_t ghosts = 0;
};

struct MeshArrays {
  int dimension = 0;
  std::vector<MeshBlock> blocks;  ///< Those of a lower dimension are the boundary.
  std::vector<io::Node> nodes;
  std::vector<std::uint8_t> node_mask;
  bool winds_wedges_either_way = false;
  bool is_joined_by_position = false;
  MeshCounts counts;
  std::array<double, 3> low = {};
  std::array<double, 3> high = {};
};

/// Collective. They throw the same Error on all ranks.
std::vector<MeshFile> find_mesh_files(const World& world, const std::vector<std::string>& paths);
MeshArrays read_mesh_arrays(const World& world, const std::vector<MeshFile>& files,
                            bool with_boundary, Progress& progress);

}  // namespace gridcheck::cli
