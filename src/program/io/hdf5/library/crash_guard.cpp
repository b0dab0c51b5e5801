#include "program/io/hdf5/library/crash_guard.hpp"

#include <array>
#include <csetjmp>
#include <csignal>

#include <gridcheck/error.hpp>

namespace gridcheck::io::hdf5 {
namespace {

sigjmp_buf way_out;

/// While it lives, the signal leads to `way_out`.
class Diversion {
 public:
  Diversion(int signal) : signal_(signal) {
    struct sigaction action {};
    action.sa_handler = [](int) { siglongjmp(way_out, 1); };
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

void guard_against_crash(detail::FunctionRef<void()> work) {
  const std::array<Diversion, 3> diversions{{{SIGSEGV}, {SIGBUS}, {SIGFPE}}};
  if (sigsetjmp(way_out, 1) != 0) throw Error("it seems damaged: the HDF5 library crashed on it");
  work();
}

}  // namespace gridcheck::io::hdf5
