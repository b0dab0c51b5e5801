#include <fcntl.h>
#include <mpi.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "cli/commands.hpp"
#include "io/output_file.hpp"

namespace gridcheck::cli {
namespace {

constexpr int exit_passed = 0;
constexpr int exit_failed = 1;
constexpr int exit_error = 2;

/// Makes every failed write an error that can be reported.
void guard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // MPI would take over a closed stream's number. Opened the wrong way round, it fails as it
  // should.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int run(const Arguments& arguments, tasks::Crew& crew) {
  if (const auto* checking = std::get_if<CheckArguments>(&arguments)) {
    return check(*checking, crew) ? exit_passed : exit_failed;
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

int lead(int argc, const char* const* argv, tasks::Crew& crew) {
  int status = exit_error;
  try {
    status = run(parse_arguments(argc, argv), crew);
  } catch (const std::bad_alloc&) {
    std::fputs("gridcheck: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gridcheck: %s\n", error.what());
  }
  crew.dismiss(tasks::pack(status));
  return status;
}

int serve(int argc, const char* const* argv, tasks::Crew& crew) {
  Arguments arguments;
  return tasks::unpack<int>(crew.serve([&](std::string_view briefing) {
    arguments = parse_arguments(argc, argv);
    return help_with(std::get<CheckArguments>(arguments), briefing);
  }));
}

int take_part(int argc, const char* const* argv) {
  tasks::Crew crew(MPI_COMM_WORLD);
  return crew.leads() ? lead(argc, argv, crew) : serve(argc, argv, crew);
}

}  // namespace
}  // namespace gridcheck::cli

int main(int argc, char** argv) {
  gridcheck::cli::guard_streams();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status = gridcheck::cli::take_part(argc, argv);
  MPI_Finalize();
  return status;
}
