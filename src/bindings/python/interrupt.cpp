#include "bindings/python/interrupt.hpp"

#include <atomic>

#include "tasks/interrupt.hpp"

namespace gridcheck::python {
namespace {

using detail::tasks::interruption;

std::atomic<int> solves{0};
struct sigaction pythons;  // Only the main thread is interruptible, so one is enough.

void on_interrupt(int signal) {
  if (solves == 1) interruption = signal;
  pythons.sa_handler(signal);
}

}  // namespace

Solving::Solving(bool interruptible) : interruptible_(interruptible) {
  ++solves;
  if (!interruptible_) return;
  sigaction(SIGINT, nullptr, &pythons);
  // Python does not notice when other native code replaces its handler.
  interruptible_ = (pythons.sa_flags & SA_SIGINFO) == 0 && pythons.sa_handler != SIG_DFL &&
                   pythons.sa_handler != SIG_IGN;
  if (!interruptible_) return;
  struct sigaction ours = pythons;
  ours.sa_handler = on_interrupt;
  sigaction(SIGINT, &ours, nullptr);
}

Solving::~Solving() {
  if (interruptible_) {
    sigaction(SIGINT, &pythons, nullptr);
    interruption = 0;
  }
  --solves;
}

void abandon_solves() { interruption = SIGTERM; }

}  // namespace gridcheck::python
