// All that differs between Kokkos 3.4 and 5.
#pragma once

// Hidden, the static variables in Kokkos' headers would exist a second time in this library.
#pragma GCC visibility push(default)
#include <Kokkos_Core.hpp>
#pragma GCC visibility pop

#include <string>
#include <type_traits>

namespace gridcheck::detail::versions {

#if KOKKOS_VERSION >= 40000 && defined(KOKKOS_HAS_SHARED_HOST_PINNED_SPACE)
using PinnedSpace = Kokkos::SharedHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_CUDA)
using PinnedSpace = Kokkos::CudaHostPinnedSpace;
#else
using PinnedSpace = Kokkos::HostSpace;
#endif

/// How many GPUs this process sees, or -1 where Kokkos is left to find out.
inline int device_count() {
  int count = -1;
#if defined(KOKKOS_ENABLE_CUDA)
  if (cudaGetDeviceCount(&count) != cudaSuccess) count = 0;
#elif defined(KOKKOS_ENABLE_HIP)
  if (hipGetDeviceCount(&count) != hipSuccess) count = 0;
#endif
  return count;
}

/// This thread's GPU, which starting Kokkos replaces with the one that Kokkos takes.
inline int current_device() {
  int device = 0;
#if defined(KOKKOS_ENABLE_CUDA)
  if (cudaGetDevice(&device) != cudaSuccess) device = 0;
#elif defined(KOKKOS_ENABLE_HIP)
  if (hipGetDevice(&device) != hipSuccess) device = 0;
#endif
  return device;
}

/// Why the GPU's runtime last refused a call of this thread, or null. The runtime then forgets it,
/// unless the GPU is lost. SYCL throws instead.
inline const char* take_last_error() {
#if defined(KOKKOS_ENABLE_CUDA)
  if (const auto error = cudaGetLastError(); error != cudaSuccess) return cudaGetErrorString(error);
#elif defined(KOKKOS_ENABLE_HIP)
  if (const auto error = hipGetLastError(); error != hipSuccess) return hipGetErrorString(error);
#endif
  return nullptr;
}

/// With `device` at -1, Kokkos chooses.
inline void initialize_quietly(int threads, int device) {
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_disable_warnings(true);
  settings.set_num_threads(threads);
  if (device >= 0) settings.set_device_id(device);
  Kokkos::initialize(settings);
#else
  Kokkos::InitArguments arguments;
  arguments.disable_warnings = true;
  arguments.num_threads = threads;
  arguments.device_id = device;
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

/// Gives CUDA the clearing of memory, as a later Kokkos does by itself. Returns false where that is
/// left to Kokkos. take_last_error() tells of a failure.
template <class Exec>
bool clear_directly([[maybe_unused]] const Exec& exec, [[maybe_unused]] void* data,
                    [[maybe_unused]] std::size_t bytes) {
#if defined(KOKKOS_ENABLE_CUDA) && KOKKOS_VERSION < 30500
  if (bytes > 0) cudaMemsetAsync(data, 0, bytes, exec.cuda_stream());
  return true;
#else
  return false;
#endif
}

/// Kokkos divides work among the threads that it asks OpenMP for, and loses the share of any that
/// it does not get. While this exists, it gets them all.
class AllThreads {
#ifdef KOKKOS_ENABLE_OPENMP
 public:
  AllThreads() {
    if (dynamic_ != 0) omp_set_dynamic(0);
    if (levels_ == 0) omp_set_max_active_levels(1);
  }
  AllThreads(const AllThreads&) = delete;
  AllThreads& operator=(const AllThreads&) = delete;
  ~AllThreads() {
    if (dynamic_ != 0) omp_set_dynamic(dynamic_);
    if (levels_ == 0) omp_set_max_active_levels(0);
  }

 private:
  int dynamic_ = omp_get_dynamic();
  int levels_ = omp_get_max_active_levels();
#endif
};

inline bool in_parallel_region() {
#ifdef KOKKOS_ENABLE_OPENMP
  return omp_get_level() > 0;
#else
  return false;
#endif
}

/// Kokkos 3's OpenMP serves only the thread that started it.
inline bool host_space_serves_this_thread() {
#if defined(KOKKOS_ENABLE_OPENMP) && KOKKOS_VERSION < 40000
  return Kokkos::OpenMP::impl_is_initialized() && omp_get_level() == 0;
#elif defined(KOKKOS_ENABLE_OPENMP)
  return omp_get_level() == 0;
#else
  return true;
#endif
}

}  // namespace gridcheck::detail::versions
