// The program at the end of docs/tutorial.md. expected.txt is its output on two ranks.
#include <gridcheck/kokkos.hpp>

#include <iostream>
#include <string>

#include "particles.hpp"

void simulate(MPI_Comm comm) {
  IdView ids = create_particles(comm);
  const int rank = rank_in(comm);

  const gridcheck::Report report = gridcheck::validate(gridcheck::Ids(ids), comm);
  if (rank == 0) std::cout << report << '\n';

  const Kokkos::View<std::uint8_t*> repeated("repeated", ids.size());
  static_cast<void>(gridcheck::validate(gridcheck::Ids(ids).marking(repeated), comm));
  Kokkos::parallel_for(
      "renumber", ids.size(), KOKKOS_LAMBDA(int i) {
        if (repeated(i) != 0) ids(i) = 1'000'000 + 1000 * rank + i;
      });

  gridcheck::Validator unique(gridcheck::Ids(ids), comm);
  for (int step = 1; step <= 5; ++step) {
    const IdView after = migrate(ids, step, comm);
    gridcheck::validate(gridcheck::Ids(after).same_as(gridcheck::Ids(ids)), comm)
        .require_valid("migration in step " + std::to_string(step));
    unique.validate(after).require_valid("after migration");
    ids = after;
  }
}

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  Kokkos::initialize(argc, argv);
  try {
    simulate(MPI_COMM_WORLD);
  } catch (const gridcheck::Error& error) {
    if (rank_in(MPI_COMM_WORLD) == 0) std::cout << error.what() << '\n';
  }
  Kokkos::finalize();
  MPI_Finalize();
}
