// Seeded meshes of every shape, with planted faults, in any partition.
#pragma once

#include "checks/mesh/oracle.hpp"
#include "support/puzzles.hpp"

namespace meshes {

using support::Random;

/// Its elements hold indices into its points.
struct Whole {
  int dimension = 3;
  std::vector<Point> points;
  Block elements;
  Block boundary;
};

/// A valid box of cubes or squares, with its boundary. All coordinates are short binary fractions,
/// so that each determinant is exact.
Whole some_mesh(Random& random, int dimension, int longest_side);

void plant_fault(Random& random, Whole& mesh);

/// With faults of its own if `is_spoiled`: copies that differ, and indices outside the nodes.
Distributed distribute(Random& random, const Whole& mesh, int ranks, bool is_spoiled);

}  // namespace meshes
