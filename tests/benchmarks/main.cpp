// usage: gridcheck_benchmark [NAME...]
// Exit status: 0 when every target is met, 1 when one is missed, 2 for a wrong answer or usage.
#include <mpi.h>

#include <cstdlib>

#include <gridcheck/gridcheck.hpp>

#include "harness.hpp"

namespace {

struct Benchmark {
  std::string name;
  void (*run)(benchmark::Run&);
};

int run_all(const std::vector<std::string>& wanted, int rank) {
  const std::vector<Benchmark> all = {{"batch", benchmark::batch}};
  for (const std::string& name : wanted) {
    if (std::none_of(all.begin(), all.end(), [&](const auto& b) { return b.name == name; })) {
      throw std::runtime_error("there is no benchmark " + name);
    }
  }
  const gridcheck::BuildInfo info = gridcheck::build_info();
  if (rank == 0) {
    fmt::print("{} build, Kokkos {} on {}, {}\n", info.build_type, info.kokkos_version,
               info.execution_space, info.instruction_set);
  }
  benchmark::Run run(std::getenv("GRIDCHECK_BENCHMARK_SMOKE") != nullptr);
  for (const Benchmark& benchmark : all) {
    if (!wanted.empty() && std::count(wanted.begin(), wanted.end(), benchmark.name) == 0) continue;
    if (rank == 0) benchmark.run(run);
  }
  return run.missed() ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int status = 2;
  try {
    status = run_all({argv + 1, argv + argc}, rank);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, status);
  }
  MPI_Finalize();
  return status;
}
