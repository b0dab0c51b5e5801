#include "program/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "program/io/output_file.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::cli {
namespace {

void handle_with(void (*handler)(int)) {
  for (const int number : {SIGTERM, SIGINT}) {
    struct sigaction action {};
    // A shell has its background jobs ignore SIGINT.
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

void guard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // MPI would take over a closed stream's number. Opened the wrong way round, it fails as it
  // should.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  handle_with([](int number) {
    io::OutputFile::remove_unfinished();
    std::signal(number, SIG_DFL);
    std::raise(number);
  });
}

void stop_gently() {
  std::signal(SIGALRM, [](int) {
    io::OutputFile::remove_unfinished();
    _exit(exit_stopped);
  });
  handle_with([](int number) {
    constexpr unsigned grace_seconds = 10;
    static std::atomic<bool> is_asked{false};
    detail::tasks::interruption = number;
    if (!is_asked.exchange(true)) alarm(grace_seconds);
  });
}

}  // namespace gridcheck::cli
