#pragma once

#include <csignal>

namespace gridcheck::python {

/// Exists while a solve runs. If `interruptible`, Ctrl-C makes the solve throw Interrupted, and
/// reaches Python's handler too. The solver has one flag for the whole process, so this happens
/// only while no other solve runs.
class Solving {
 public:
  explicit Solving(bool interruptible);
  Solving(const Solving&) = delete;
  Solving& operator=(const Solving&) = delete;
  ~Solving();

 private:
  bool interruptible_;
};

/// Makes every solve throw Interrupted, from now on.
void abandon_solves();

}  // namespace gridcheck::python
