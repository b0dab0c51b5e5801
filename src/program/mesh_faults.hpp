#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program/mesh_arrays.hpp"

namespace gridcheck::cli {

/// The kinds of violation that each of this rank's elements and nodes takes part in.
class MeshFaults {
 public:
  /// Gives the mesh its masks.
  explicit MeshFaults(MeshArrays& mesh);

  /// After a check in which only this kind was a violation.
  void take_masks(Kind kind);

  /// Rank 0 writes those of all ranks. Collective.
  void write(const World& world, const std::string& path) const;

 private:
  const MeshArrays& mesh_;
  std::vector<std::vector<std::uint32_t>> of_blocks_;
  std::vector<std::uint32_t> of_nodes_;
};

}  // namespace gridcheck::cli
