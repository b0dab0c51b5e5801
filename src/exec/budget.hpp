// The one account of Options::memory_limit. Each Arena is charged to it.
#pragma once

#include <cstdint>
#include <string>

#include <gridcheck/error.hpp>

#include "exec/space.hpp"

namespace gridcheck::detail {

struct LimitTooLow : Error {
  LimitTooLow(std::uint64_t limit, Index needed)
      : Error("the memory limit of " + std::to_string(limit) +
              " bytes is too low: this needs at least " + std::to_string(needed) + " bytes") {}
};

/// It must outlive its arenas.
struct Budget {
  const Space* space = nullptr;
  std::uint64_t limit = 0;  ///< 0 for none.
  Index used = 0;

  Index available() const { return (limit == 0 ? max_size : capped(max_size, limit)) - used; }

  /// Throws LimitTooLow. Asking for several arenas at once lets that name their sum.
  void require(Index bytes) const {
    // Leaves room for some tiny ones, so that each need not be an error of its own.
    if (bytes > 128) bytes += 1024;
    if (bytes > available()) throw LimitTooLow(limit, used + bytes);
  }
};

}  // namespace gridcheck::detail
