#include "program/io/hdf5/crash_guard.hpp"

#include <unistd.h>

#include "core/text.hpp"

namespace gridcheck::io::hdf5 {
namespace {

std::string last_words;  ///< Made beforehand, since a handler may not allocate.

void end_process(int /*signal*/) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, last_words.data(), last_words.size());
  _exit(2);
}

}  // namespace

CrashGuard::CrashGuard(const std::string& path) {
  last_words = "gridcheck: " + detail::printable(path) +
               ": it seems damaged: the HDF5 library crashed on it\n";
  struct sigaction action {};
  action.sa_handler = end_process;
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &action, &before_[i]);
}

CrashGuard::~CrashGuard() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &before_[i], nullptr);
}

}  // namespace gridcheck::io::hdf5
