#define CATCH_CONFIG_RUNNER
#include "catch.hpp"

#if GRIDCHECK_CATCH_MAJOR >= 3
#include <catch2/catch_session.hpp>
#endif

#include <mpi.h>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace {

int world_size() {
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  int size = 1;
  if (started != 0 && ended == 0) MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

// The other ranks may be waiting in a collective that this one has left.
void end_job() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  std::cout << "rank " << rank << " failed\n" << std::flush;
  // mpiexec drops output that it has not passed on yet.
  std::this_thread::sleep_for(std::chrono::seconds(1));
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

}  // namespace

int run_tests(int argc, char** argv) {
  const bool several_ranks = world_size() > 1;
  Catch::Session session;
  // All ranks must run the cases in one order, and newer versions of Catch2 shuffle them.
  session.configData().rngSeed = 1;
  if (several_ranks) session.configData().abortAfter = 1;
  if (session.run(argc, argv) == 0) return EXIT_SUCCESS;
  if (several_ranks) end_job();
  return EXIT_FAILURE;
}
