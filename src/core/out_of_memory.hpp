#pragma once

#include <cstring>
#include <exception>
#include <new>

namespace gridcheck::detail {

/// A cause travels between ranks, tasks and languages as text, so these words are what marks a
/// failed allocation.
inline constexpr const char* out_of_memory_cause = "out of memory";

/// The text of an exception, which for std::bad_alloc is those words.
inline const char* cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? out_of_memory_cause
                                                                : error.what();
}

inline bool is_out_of_memory(const std::exception& error) {
  return std::strstr(cause_of(error), out_of_memory_cause) != nullptr;
}

}  // namespace gridcheck::detail
