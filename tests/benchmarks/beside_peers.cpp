// gridcheck on the inputs that the programs in peers/ give to PETSc, Tpetra and Zoltan.
#include <gridcheck/gridcheck.hpp>

#include "harness.hpp"
#include "peers/inputs.hpp"

namespace benchmark {

void beside_peers(Run& run) {
  for (const bool is_shuffled : {false, true}) {
    const peers::IdSet set(run.size(peers::id_count, 1000), is_shuffled);
    peers::time("gridcheck, " + set.name,
                [&] { return validate(gridcheck::Ids(set.ids), MPI_COMM_WORLD).valid(); });
  }
  const peers::Cube cube(run.size(peers::cube_side, 8));
  const gridcheck::Coloring coloring({cube.offsets, cube.neighbors}, cube.colors);
  for (const int distance : {1, 2}) {
    peers::time("gridcheck, distance " + std::to_string(distance),
                [&] { return validate(coloring.at_distance(distance), MPI_COMM_WORLD).valid(); });
  }
  const peers::Tetrahedra slab(run.size(peers::mesh_side, 4));
  const gridcheck::Mesh mesh =
      gridcheck::Mesh(gridcheck::Elements(gridcheck::Shape::tetrahedron, slab.nodes))
          .with_node_ids(slab.ids)
          .with_coordinates(slab.xyz);
  peers::time("gridcheck, a mesh", [&] { return validate(mesh, MPI_COMM_WORLD).valid(); });
}

}  // namespace benchmark
