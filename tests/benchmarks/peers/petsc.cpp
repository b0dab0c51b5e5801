#include <petsc.h>

#include "inputs.hpp"

namespace {

void must(PetscErrorCode code) { PetscCallAbort(PETSC_COMM_WORLD, code); }

void time_ids(const peers::IdSet& set) {
  IS indices = nullptr;
  // An index set remembers the answer, so each round has a new one.
  const auto renew = [&] {
    must(ISDestroy(&indices));
    must(ISCreateGeneral(PETSC_COMM_WORLD, static_cast<PetscInt>(set.ids.size()), set.ids.data(),
                         PETSC_USE_POINTER, &indices));
  };
  const auto is_unique = [&] {
    PetscBool answer = PETSC_FALSE;
    must(ISGetInfo(indices, IS_UNIQUE, IS_GLOBAL, PETSC_TRUE, &answer));
    return answer == PETSC_TRUE;
  };
  peers::time("PETSc, " + set.name, is_unique, renew);
  must(ISDestroy(&indices));
}

/// MatColoringTest returns no answer, and prints each conflict.
void time_colorings(const peers::Cube& cube) {
  // Without a diagonal, it reports each vertex at distance 1.
  std::vector<PetscInt> offsets{0};
  std::vector<PetscInt> columns;
  for (int row = 0; row < cube.rows(); ++row) {
    columns.insert(columns.end(), cube.neighbors.begin() + cube.offsets[row],
                   cube.neighbors.begin() + cube.offsets[row + 1]);
    columns.push_back(cube.first + row);
    std::sort(columns.begin() + offsets.back(), columns.end());
    offsets.push_back(static_cast<PetscInt>(columns.size()));
  }
  Mat matrix = nullptr;
  must(MatCreateMPIAIJWithArrays(PETSC_COMM_WORLD, cube.rows(), cube.rows(), cube.count, cube.count,
                                 offsets.data(), columns.data(), nullptr, &matrix));
  const std::vector<ISColoringValue> values(cube.colors.begin(), cube.colors.end());
  ISColoring colors = nullptr;
  must(ISColoringCreate(PETSC_COMM_WORLD, 7, cube.rows(), values.data(), PETSC_COPY_VALUES,
                        &colors));
  MatColoring coloring = nullptr;
  must(MatColoringCreate(matrix, &coloring));
  for (const int distance : {1, 2}) {
    must(MatColoringSetDistance(coloring, distance));
    peers::time("PETSc, distance " + std::to_string(distance),
                [&] { return MatColoringTest(coloring, colors) == 0; });
  }
  must(MatColoringDestroy(&coloring));
  must(ISColoringDestroy(&colors));
  must(MatDestroy(&matrix));
}

/// DMPlexCheck returns an error at the first fault.
void time_mesh(const peers::Tetrahedra& slab) {
  std::vector<PetscInt> cells;
  cells.reserve(slab.nodes.size());
  for (const int node : slab.nodes) cells.push_back(slab.ids[node]);
  for (std::size_t k = 0; k < cells.size(); k += 4)
    std::swap(cells[k], cells[k + 1]);  // Its order.
  DM mesh = nullptr;
  must(DMPlexCreateFromCellListParallelPetsc(
      PETSC_COMM_WORLD, 3, static_cast<PetscInt>(cells.size() / 4), slab.owned, slab.node_count, 4,
      PETSC_TRUE, cells.data(), 3, slab.xyz.data(), nullptr, nullptr, &mesh));
  peers::time("PETSc, a mesh", [&] { return DMPlexCheck(mesh) == 0; });
  must(DMDestroy(&mesh));
}

}  // namespace

int main(int argc, char** argv) {
  if (PetscInitialize(&argc, &argv, nullptr, nullptr) != 0) return 2;
  for (const bool is_shuffled : {false, true}) time_ids({peers::id_count, is_shuffled});
  time_colorings(peers::Cube(peers::cube_side));
  time_mesh(peers::Tetrahedra(peers::mesh_side));
  return PetscFinalize();
}
