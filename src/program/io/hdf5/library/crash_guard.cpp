#include "program/io/hdf5/library/crash_guard.hpp"

#include <unistd.h>

#include <array>
#include <csignal>

#include "core/text.hpp"

namespace gridcheck::io::hdf5 {
namespace {

std::string last_words;  ///< Made beforehand, since a handler may not allocate.

void end_process(int /*signal*/) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, last_words.data(), last_words.size());
  _exit(2);
}

/// While it lives, the signal ends the process.
class Diversion {
 public:
  Diversion(int signal) : signal_(signal) {
    struct sigaction action {};
    action.sa_handler = end_process;
    sigaction(signal_, &action, &before_);
  }
  Diversion(const Diversion&) = delete;
  Diversion& operator=(const Diversion&) = delete;
  ~Diversion() { sigaction(signal_, &before_, nullptr); }

 private:
  int signal_;
  struct sigaction before_ {};
};

}  // namespace

void guard_against_crash(const std::string& path, detail::FunctionRef<void()> work) {
  last_words = "gridcheck: " + detail::printable(path) +
               ": it seems damaged: the HDF5 library crashed on it\n";
  const std::array<Diversion, 4> diversions{{{SIGSEGV}, {SIGBUS}, {SIGFPE}, {SIGABRT}}};
  work();
}

}  // namespace gridcheck::io::hdf5
