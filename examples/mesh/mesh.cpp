// Checks a distributed tetrahedral mesh, and again after planting faults in it.
// expected.txt is the output on three ranks.
#include <mpi.h>
#include <gridcheck/gridcheck.hpp>

#include <algorithm>
#include <iostream>

#include "cube.hpp"

namespace {

void plant_faults(Slab& slab) {
  std::swap(slab.tetrahedra[400], slab.tetrahedra[401]);
  slab.xyz[3 * 20 + 2] += 1e-6;  // Another rank has this node too.
  // One element gets a node of its own, where there is one already.
  const int node = slab.tetrahedra.back();
  slab.tetrahedra.back() = static_cast<int>(slab.node_ids.size());
  slab.node_ids.push_back(100'000);
  for (int axis = 0; axis < 3; ++axis) slab.xyz.push_back(slab.xyz[3 * node + axis]);
}

}  // namespace

int main(int argc, char** argv) {
  using gridcheck::Elements, gridcheck::Mesh, gridcheck::Shape;
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  Slab slab(std::max(12, size), rank, size);
  const Mesh mesh = Mesh({Elements(Shape::tetrahedron, slab.tetrahedra)})
                        .with_node_ids(slab.node_ids)
                        .with_coordinates(slab.xyz);
  const gridcheck::Report sound = validate(mesh, MPI_COMM_WORLD);
  if (rank == size - 1) plant_faults(slab);
  const gridcheck::Report spoiled = validate(mesh, MPI_COMM_WORLD);
  if (rank == 0) std::cout << sound << "\n\nWith faults on the last rank:\n" << spoiled << '\n';
  MPI_Finalize();
}
