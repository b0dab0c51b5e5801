// A field on a 2-D grid of ranks must stay a Latin square. A Validator checks it in place after
// each time step, and catches the bug in step 3.
#include <mpi.h>
#include <Kokkos_Core.hpp>
#include <gridcheck/kokkos.hpp>

#include <array>
#include <iostream>

constexpr int n = 60;
using Field = Kokkos::View<int**, Kokkos::LayoutStride>;

// The part of the field that a rank owns.
gridcheck::Block block_of(int rank, int ranks) {
  std::array<int, 2> grid{};
  MPI_Dims_create(ranks, 2, grid.data());
  const int i = rank / grid[1];
  const int j = rank % grid[1];
  const int top = n * i / grid[0];
  const int left = n * j / grid[1];
  return {{top, left}, {n * (i + 1) / grid[0] - top, n * (j + 1) / grid[1] - left}};
}

// Stands for a solver's halo exchange and update.
void advance(const Field& owned, const gridcheck::Block& block, int step) {
  const auto top = static_cast<int>(block.offset[0]);
  const auto left = static_cast<int>(block.offset[1]);
  const int columns = owned.extent_int(1);
  Kokkos::parallel_for(
      "advance", owned.extent(0), KOKKOS_LAMBDA(int i) {
        for (int j = 0; j < columns; ++j) owned(i, j) = (top + i + left + j + step) % n + 1;
        if (step == 3 && top + i == 0 && left == 0) owned(0, 0) += 1;  // the bug
      });
}

void simulate(MPI_Comm comm) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);
  const gridcheck::Block block = block_of(rank, ranks);
  const auto rows = static_cast<int>(block.extents[0]);
  const auto columns = static_cast<int>(block.extents[1]);

  // A layer of ghost cells surrounds the block. The subview leaves them out, and copies nothing.
  const Kokkos::View<int**> field("field", rows + 2, columns + 2);
  Kokkos::deep_copy(field, -1);
  const Field owned =
      Kokkos::subview(field, Kokkos::make_pair(1, rows + 1), Kokkos::make_pair(1, columns + 1));

  // Planning and allocation happen once, outside the loop.
  const gridcheck::Rules rules = gridcheck::Rules::latin(n);
  gridcheck::Validator validator(gridcheck::Board(rules, owned, block), comm);

  for (int step = 1; step <= 4; ++step) {
    advance(owned, block, step);
    const gridcheck::Report report = validator.validate();
    if (rank != 0) continue;
    std::cout << "step " << step << ": " << to_string(report.status()) << '\n';
    for (const gridcheck::Violation& violation : report.violations()) {
      std::cout << "  " << violation.value << " occurs " << violation.count << " times in "
                << rules.family_name(violation.family) << ' ' << violation.group + 1 << '\n';
    }
  }
}

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  Kokkos::initialize(argc, argv);
  simulate(MPI_COMM_WORLD);
  Kokkos::finalize();
  MPI_Finalize();
}
