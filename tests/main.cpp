#include <mpi.h>

#include <cstdlib>
#include <iostream>
#include <string>

#include "catch.hpp"

namespace {

// Another MPI library's mpiexec starts jobs of one rank each, and those would all pass.
bool has_expected_ranks() {
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const char* expected = std::getenv("GRIDCHECK_TEST_RANKS");
  if (expected == nullptr || std::to_string(size) == expected) return true;
  std::cerr << "expected " << expected << " ranks, not " << size
            << ": does mpiexec belong to this MPI library?\n";
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  const int status = has_expected_ranks() ? run_tests(argc, argv) : EXIT_FAILURE;
  MPI_Finalize();
  return status;
}
