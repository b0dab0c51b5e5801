// Checks that the ranks number their elements 0 to n - 1, then finds a slip in the numbering.
// expected.txt is the output on three ranks.
#include <mpi.h>
#include <gridcheck/gridcheck.hpp>

#include <cstdint>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

void print(const gridcheck::Report& report) {
  std::cout << to_string(report.status()) << '\n';
  for (const gridcheck::Violation& violation : report.violations()) {
    std::cout << "  ID " << violation.value << " occurs " << violation.count << " times\n";
    for (const gridcheck::Place& place : violation.places) {
      std::cout << "    rank " << place.rank << ", slot " << place.slot << '\n';
    }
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

  constexpr std::int64_t each = 1000;
  constexpr std::int64_t dead = -1;
  std::vector<std::int64_t> ids(each);
  std::iota(ids.begin(), ids.end(), rank * each);
  ids.push_back(dead);  // The slot of a deleted element.

  const auto numbering = gridcheck::Ids(ids).ignoring(dead).exactly(0, size * each - 1);
  const gridcheck::Report before = gridcheck::validate(numbering, MPI_COMM_WORLD);
  if (rank == size - 1) ids[5] = 42;
  const gridcheck::Report after = gridcheck::validate(numbering, MPI_COMM_WORLD);

  if (rank == 0) {
    print(before);
    print(after);
  }
  MPI_Finalize();
}
