#pragma once

#include <atomic>

namespace gridcheck::detail::tasks {

/// A program's signal handler sets this to the signal, on any rank. The library installs none.
inline std::atomic<int> interruption{0};

/// What rank 0 then throws.
struct Interrupted {};

inline void throw_if_interrupted() {
  if (interruption != 0) throw Interrupted();
}

}  // namespace gridcheck::detail::tasks
