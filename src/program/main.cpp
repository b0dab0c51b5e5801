#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <new>
#include <thread>

#include "core/text.hpp"
#include "program/commands.hpp"
#include "program/io/input.hpp"
#include "program/io/output_file.hpp"
#include "program/signals.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::cli {
namespace {

constexpr int exit_passed = 0;
constexpr int exit_failed = 1;
constexpr int exit_error = 2;

/// Runs the command if it is one for all ranks together. False if it has found a violation.
bool run_collective(const Arguments& arguments) {
  if (const auto* given = std::get_if<MeshArguments>(&arguments)) return mesh(*given);
  if (const auto* given = std::get_if<GraphArguments>(&arguments)) return graph(*given);
  if (const auto* given = std::get_if<IdsArguments>(&arguments)) return ids(*given);
  if (const auto* given = std::get_if<ColoringArguments>(&arguments)) return coloring(*given);
  return true;
}

/// Whether it passed.
bool run(const Arguments& arguments, tasks::TaskFarm& farm) {
  if (const auto* given = std::get_if<CheckArguments>(&arguments)) return check(*given, farm);
  if (const auto* given = std::get_if<SolveArguments>(&arguments)) return solve(*given, farm);
  if (const auto* given = std::get_if<GenerateArguments>(&arguments)) generate(*given);
  if (const auto* help = std::get_if<Help>(&arguments)) io::print(help->text);
  return run_collective(arguments);
}

int manage(int argc, const char* const* argv, tasks::TaskFarm& farm) {
  int status = exit_error;
  try {
    status = run(parse_arguments(argc, argv), farm) ? exit_passed : exit_failed;
  } catch (const tasks::Interrupted&) {
    status = exit_stopped;
  } catch (const std::bad_alloc&) {
    std::fputs("gridcheck: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gridcheck: %s\n", detail::printable(error.what()).c_str());
  }
  farm.stop_workers(status);
  return status;
}

int serve(int argc, const char* const* argv, tasks::TaskFarm& farm) {
  Arguments arguments;
  try {
    arguments = parse_arguments(argc, argv);
    run_collective(arguments);
  } catch (const std::exception&) {
    // Rank 0 has the same error. It reports it, and sends the status.
  }
  return farm.serve([&](std::string_view setup_data) {
    if (const auto* solving = std::get_if<SolveArguments>(&arguments))
      return help_with(*solving, setup_data);
    return help_with(std::get<CheckArguments>(arguments), setup_data);
  });
}

/// MPICH 4.0 over TCP can hang in MPI_Finalize if one rank enters it while another is still in some
/// other call. So all meet, asleep, and then keep out of MPI for a moment.
void leave_together() {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks == 1) return;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  for (int met = 0; MPI_Test(&request, &met, MPI_STATUS_IGNORE) == MPI_SUCCESS && met == 0;)
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

/// Before MPI starts, which can take long.
bool keeps_checkpoint(int argc, const char* const* argv) {
  return std::any_of(argv, argv + argc,
                     [](std::string_view word) { return io::starts_with(word, "--checkpoint"); });
}

int take_part(int argc, const char* const* argv) {
  tasks::TaskFarm farm(MPI_COMM_WORLD);
  return farm.is_manager() ? manage(argc, argv, farm) : serve(argc, argv, farm);
}

}  // namespace
}  // namespace gridcheck::cli

int main(int argc, char** argv) {
  gridcheck::cli::guard_streams();
  if (gridcheck::cli::keeps_checkpoint(argc, argv)) gridcheck::cli::stop_gently();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status = gridcheck::cli::take_part(argc, argv);
  gridcheck::cli::leave_together();
  MPI_Finalize();
  return status;
}
