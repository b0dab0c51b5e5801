// Counts and fails allocations, in the programs that link allocations.cpp. Sanitizers replace
// operator new themselves, and there nothing is counted.
#pragma once

#include <atomic>
#include <cstdint>
#include <new>

namespace support {

inline std::atomic<int> allocations{0};

/// So many more succeed, and then one fails. -1 for none.
inline constexpr std::int64_t struck = -2;
inline std::atomic<std::int64_t> allocations_until_failure{-1};

/// Whether all later ones fail too.
inline std::atomic<bool> failure_lasts{false};

inline void count_allocation() {
  ++allocations;
  if (failure_lasts && allocations_until_failure == struck) throw std::bad_alloc();
  if (allocations_until_failure < 0 || allocations_until_failure-- != 0) return;
  allocations_until_failure = struck;
  throw std::bad_alloc();
}

/// While it exists, the library's arenas count as allocations too.
class FailingArenas {
 public:
  FailingArenas();
  FailingArenas(const FailingArenas&) = delete;
  FailingArenas& operator=(const FailingArenas&) = delete;
  ~FailingArenas();
};

}  // namespace support
