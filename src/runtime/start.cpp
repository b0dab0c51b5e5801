#include "runtime/start.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>

#include <gridcheck/error.hpp>

#include "runtime/node.hpp"
#include "runtime/versions.hpp"

namespace gridcheck::detail {

namespace {

std::atomic<bool> seen_running{false};

void initialize() {
  const bool user_chose = std::getenv("KOKKOS_NUM_THREADS") != nullptr;
#ifdef KOKKOS_ENABLE_OPENMP
  const int callers = omp_get_max_threads();
  const int threads =
      std::getenv("OMP_NUM_THREADS") != nullptr ? callers : std::min(callers, share_of_cores());
  versions::initialize_quietly(user_chose ? 0 : threads);
  omp_set_num_threads(callers);  // Kokkos has changed it, and does not depend on it.
#else
  versions::initialize_quietly(user_chose ? 0 : share_of_cores());
#endif
}

void finalize() {
  if (Kokkos::is_initialized()) Kokkos::finalize();
}

}  // namespace

bool kokkos_is_running() { return Kokkos::is_initialized(); }

void start_kokkos() {
  if (seen_running && kokkos_is_running()) return;
  static std::mutex starting;
  const std::lock_guard<std::mutex> lock(starting);
  if (!kokkos_is_running()) {
    if (seen_running || versions::known_to_be_finalized()) {
      throw Error("Kokkos has been finalized, and cannot be started again");
    }
    initialize();
    static_cast<void>(std::atexit(finalize));
  }
  seen_running = true;
}

}  // namespace gridcheck::detail
