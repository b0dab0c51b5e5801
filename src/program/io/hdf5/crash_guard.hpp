#pragma once

#include <array>
#include <csignal>
#include <string>

namespace gridcheck::io::hdf5 {

/// While it lives, a crash names the file and ends the process with status 2, since its memory can
/// no longer be trusted. HDF5 takes some fields of a file unchecked, so damage can make it divide
/// by zero or go out of bounds. For one thread at a time.
class CrashGuard {
 public:
  explicit CrashGuard(const std::string& path);
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;
  ~CrashGuard();

 private:
  static constexpr std::array<int, 4> signals{SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace gridcheck::io::hdf5
