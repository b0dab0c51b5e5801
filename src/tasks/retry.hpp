#pragma once

#include <chrono>
#include <new>
#include <system_error>
#include <thread>

namespace gridcheck::detail::tasks {

/// For what rank 0 does itself: calls `work(attempt)` again if a read or an allocation fails in it,
/// three times in all. A file that is missing or forbidden will stay so.
template <class Work>
auto with_retries(const Work& work) {
  constexpr int last = 2;
  for (int attempt = 0;; ++attempt) {
    try {
      return work(attempt);
    } catch (const std::system_error& error) {
      const std::error_code code = error.code();
      if (attempt == last || code == std::errc::no_such_file_or_directory ||
          code == std::errc::permission_denied || code == std::errc::is_a_directory)
        throw;
    } catch (const std::bad_alloc&) {
      if (attempt == last) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(250) * attempt);
  }
}

}  // namespace gridcheck::detail::tasks
