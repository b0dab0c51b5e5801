// Checks colourings of a ring of six vertices, which any number of ranks share.
#include <mpi.h>
#include <gridcheck/gridcheck.hpp>

#include <iostream>
#include <vector>

namespace {

void check(const char* title, const gridcheck::Coloring& coloring, MPI_Comm comm) {
  const gridcheck::Report report = gridcheck::validate(coloring, comm);

  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  if (rank != 0) return;
  std::cout << title << ": " << to_string(report.status()) << '\n';
  for (const gridcheck::Violation& violation : report.violations()) {
    std::cout << "  colour " << violation.value << " at vertices";
    for (const auto vertex : violation.cells) std::cout << ' ' << vertex;
    std::cout << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  // Each rank has the rows and the colours of its own vertices only.
  constexpr int n = 6;
  std::vector<int> offsets{0};
  std::vector<int> neighbors;
  std::vector<int> colors;
  for (int vertex = n * rank / size; vertex < n * (rank + 1) / size; ++vertex) {
    neighbors.push_back((vertex + 1) % n);  // One direction of an edge is enough.
    offsets.push_back(static_cast<int>(neighbors.size()));
    colors.push_back(vertex % 3);
  }

  const gridcheck::Coloring coloring(gridcheck::Graph(offsets, neighbors), colors);
  check("distance 1", coloring, MPI_COMM_WORLD);
  check("distance 2", coloring.at_distance(2), MPI_COMM_WORLD);
  if (rank == size - 1) colors.back() = 0;
  check("distance 1, spoiled", coloring, MPI_COMM_WORLD);

  MPI_Finalize();
}
