// All that differs between Kokkos 3.4 and 5.
#pragma once

#include <Kokkos_Core.hpp>

#include <string>

namespace gridcheck::detail::versions {

#if KOKKOS_VERSION >= 40000 && defined(KOKKOS_HAS_SHARED_HOST_PINNED_SPACE)
using PinnedSpace = Kokkos::SharedHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_CUDA)
using PinnedSpace = Kokkos::CudaHostPinnedSpace;
#else
using PinnedSpace = Kokkos::HostSpace;
#endif

/// With `threads` at 0, Kokkos decides.
inline void initialize_quietly(int threads) {
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_disable_warnings(true);
  if (threads > 0) settings.set_num_threads(threads);
  Kokkos::initialize(settings);
#else
  Kokkos::InitArguments arguments;
  arguments.disable_warnings = true;
  if (threads > 0) arguments.num_threads = threads;
  Kokkos::initialize(arguments);
#endif
}

/// Before 3.7, Kokkos does not tell.
inline bool known_to_be_finalized() {
#if KOKKOS_VERSION >= 30700
  return Kokkos::is_finalized();
#else
  return false;
#endif
}

template <class Exec>
void fence(const Exec& exec) {
#if KOKKOS_VERSION >= 30500
  // Without a label of ours, each fence would allocate a string.
  static const std::string label = "gridcheck::fence";
  exec.fence(label);
#else
  exec.fence();
#endif
}

/// Kokkos 3's OpenMP serves only the thread that started it.
inline bool host_space_serves_this_thread() {
#if defined(KOKKOS_ENABLE_OPENMP) && KOKKOS_VERSION < 40000
  return Kokkos::OpenMP::impl_is_initialized() && omp_in_parallel() == 0;
#elif defined(KOKKOS_ENABLE_OPENMP)
  return omp_in_parallel() == 0;
#else
  return true;
#endif
}

}  // namespace gridcheck::detail::versions
