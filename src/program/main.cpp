#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <new>
#include <optional>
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

/// For a command that all ranks run together, whether it passed.
std::optional<bool> run_collective(const Arguments& arguments) {
  if (const auto* given = std::get_if<IdsArguments>(&arguments)) return ids(*given);
  if (const auto* given = std::get_if<ColoringArguments>(&arguments)) return coloring(*given);
  return std::nullopt;
}

int run(const Arguments& arguments, tasks::TaskFarm& farm) {
  if (const auto passed = run_collective(arguments)) return *passed ? exit_passed : exit_failed;
  if (const auto* checking = std::get_if<CheckArguments>(&arguments)) {
    return check(*checking, farm) ? exit_passed : exit_failed;
  }
  if (const auto* solving = std::get_if<SolveArguments>(&arguments)) {
    return solve(*solving, farm) ? exit_passed : exit_failed;
  }
  if (const auto* generating = std::get_if<GenerateArguments>(&arguments)) {
    generate(*generating);
  } else if (const auto* help = std::get_if<Help>(&arguments)) {
    io::OutputFile out("-");
    out.write(help->text);
    out.commit();
  } else {
    info();
  }
  return exit_passed;
}

int manage(int argc, const char* const* argv, tasks::TaskFarm& farm) {
  int status = exit_error;
  try {
    status = run(parse_arguments(argc, argv), farm);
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
  try {
    run_collective(parse_arguments(argc, argv));
  } catch (const std::exception&) {
    // Rank 0 has the same error. It reports it, and sends the status.
  }
  Arguments arguments;
  return farm.serve([&](std::string_view setup_data) {
    arguments = parse_arguments(argc, argv);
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
