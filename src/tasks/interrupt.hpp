#pragma once

#include <atomic>

namespace gridcheck::detail::tasks {

/// A program's signal handler sets this to the signal, on any rank. The library installs none.
inline std::atomic<int> interruption{0};

/// What rank 0 then throws.
struct Interrupted {
  int signal = 0;
};

inline void throw_if_interrupted() {
  if (const int signal = interruption) throw Interrupted{signal};
}

}  // namespace gridcheck::detail::tasks
