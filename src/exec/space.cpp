#include "exec/space.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <stdexcept>

#include <gridcheck/error.hpp>

#include "core/memory_mistake.hpp"
#include "core/tuning.hpp"
#include "exec/kokkos.hpp"
#include "exec/start.hpp"

namespace gridcheck::detail {

namespace {

template <class To, class From>
void copy_bytes(const DeviceExec& exec, void* to, const void* from, Index bytes) {
  Kokkos::deep_copy(exec, ViewOf<char*, To>(static_cast<char*>(to), bytes),
                    ViewOf<const char*, From>(static_cast<const char*>(from), bytes));
}

void wait_for(const DeviceExec& exec) {
  ask_device("finish its work", [&] {
    if (device_watcher != nullptr) device_watcher->fence();
    versions::fence(exec);
  });
}

}  // namespace

void ask_device(const char* what, FunctionRef<void()> request) {
  versions::take_last_error();  // One that the caller has met and survived is not ours.
  try {
    request();
    // Kokkos throws for a copy or a fence, but does not look whether a launch was accepted.
    if (const char* cause = versions::take_last_error()) throw std::runtime_error(cause);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    versions::take_last_error();
    throw Error(std::string("the device could not ") + what + ": " + error.what());
  }
}

const char* memory_mistake([[maybe_unused]] const void* data, [[maybe_unused]] bool on_device) {
#ifdef KOKKOS_ENABLE_CUDA
  const int gpu = cuda_device();  // First, or CUDA would start on a GPU of its own choice.
  cudaPointerAttributes memory{};
  int reads_host_memory = 0;
  ask_device("tell where an array is", [&] {
    cudaPointerGetAttributes(&memory, data);
    if (on_device) cudaDeviceGetAttribute(&reads_host_memory, cudaDevAttrPageableMemoryAccess, gpu);
  });
  if (memory.type == cudaMemoryTypeUnregistered && on_device && reads_host_memory == 0)
    return "are in host memory: copy them to the GPU, or leave out on_device() or "
           "GRIDCHECK_ON_DEVICE";
  if (memory.type != cudaMemoryTypeDevice) return nullptr;
  if (!on_device) return "are in device memory: say so with on_device() or GRIDCHECK_ON_DEVICE";
  if (memory.device != gpu && memory.devicePointer == nullptr)
    return "are on another GPU than Kokkos uses: choose theirs with KOKKOS_DEVICE_ID";
#endif
  return nullptr;
}

Space::Space(SpaceRef given, bool data_on_device) : on_device_(data_on_device) {
  start_kokkos();
  if (given.instance != nullptr && data_on_device && !given.on_device) {
    throw Error("the cells are in device memory, which a host execution space cannot read");
  }
  if (data_on_device) require_device();
  instance_ = std::make_unique<Instance>();
  const auto* device = given.on_device ? static_cast<const DeviceExec*>(given.instance) : nullptr;
  if (data_on_device) {
    instance_->device = device != nullptr ? *device : DeviceExec();
  } else if (device != nullptr) {
    instance_->idle_device = *device;
  } else if (given.instance != nullptr) {
    instance_->host = *static_cast<const HostExec*>(given.instance);
  }
  on_host(*this, [&](const auto& exec) { threads_ = exec.concurrency(); });
  threads_ = std::min(threads_, tuning().max_threads);
  if (!on_device_) fence();
}

Space::~Space() {
  if (kokkos_is_running()) return;
  // Newer Kokkos aborts when an instance outlives it, so this one is never destroyed.
  static std::atomic<Instance*> abandoned;
  abandoned = instance_.release();
}

void Space::require_running() { start_kokkos(); }

void Space::require_device() {
  if (!has_device && !emulates_device)
    throw Error("an array is in device memory, but this gridcheck is built without a device");
}

void Space::fence() const {
  if (on_device_) return wait_for(*instance_->device);
  // A caller's device instance may be writing host memory.
  if (const auto& device = instance_->idle_device) wait_for(*device);
  on_host(*this, [](const auto& exec) { versions::fence(exec); });
}

void Space::zero(void* data, Index bytes) const {
  if (const auto& device = instance_->device) {
    ask_device("clear memory", [&] {
      [[maybe_unused]] const versions::AllThreads all_threads;
      const DeviceWork work;
      if (versions::clear_directly(*device, data, bytes)) return;
      // An old Kokkos gives each thread one element.
      char* const first = static_cast<char*>(data);
      const Index head =
          lesser(bytes, static_cast<Index>(-reinterpret_cast<std::uintptr_t>(data) % 8));
      const Index words = (bytes - head) / 8;
      const auto clear = [&](auto* elements, Index count) {
        if (count > 0)
          Kokkos::deep_copy(*device, ViewOf<decltype(elements), DeviceExec>(elements, count), 0);
      };
      clear(first, head);
      clear(reinterpret_cast<Index*>(first + head), words);
      clear(first + head + 8 * words, (bytes - head) % 8);
    });
  } else if (bytes > 0) {
    fence();
    std::memset(data, 0, bytes);
  }
}

void Space::copy(void* to, bool to_device, const void* from, bool from_device, Index bytes) const {
  if (bytes == 0 || to == from) return;
  if (!to_device && !from_device) {
    fence();
    std::memcpy(to, from, bytes);
    return;
  }
  const DeviceExec exec = instance_->device.value_or(instance_->idle_device.value_or(DeviceExec()));
  ask_device("copy memory", [&] {
    const DeviceWork work;
    if (!has_device) {
      std::memcpy(to, from, bytes);
    } else if (!to_device) {
      copy_bytes<HostExec, DeviceExec>(exec, to, from, bytes);
    } else if (from_device) {
      copy_bytes<DeviceExec, DeviceExec>(exec, to, from, bytes);
    } else {
      copy_bytes<DeviceExec, HostExec>(exec, to, from, bytes);
    }
  });
  if (!on_device_) wait_for(exec);  // fence() would not wait for it.
}

void Space::share(const std::string& label, Index tasks, int workers,
                  FunctionRef<void(int, Index, Index)> work) const {
  if (tasks == 0) return;
  const Index used = lesser(lesser(workers, threads_), tasks);
  std::atomic<Index> next{0};
  std::exception_ptr failure;
  const auto worker = [&](Index id) {
    // Shrinking portions: long streams for the prefetcher at first, an even finish at last.
    for (Index begin = next.load(); begin < tasks; begin = next.load()) {
      const Index end = begin + (used == 1 ? tasks : divide_up(tasks - begin, 4 * used));
      try {
        if (next.compare_exchange_weak(begin, end)) work(static_cast<int>(id), begin, end);
      } catch (const std::exception&) {
        if (next.exchange(tasks + 1) != tasks + 1) failure = std::current_exception();
      }
    }
  };
  on_host(
      *this,
      [&](const auto& exec) {
        parallel_for(label, range(exec, used).set_chunk_size(1), worker);
        versions::fence(exec);
      },
      used == 1);
  if (failure) std::rethrow_exception(failure);
}

int host_threads() {
#ifdef KOKKOS_ENABLE_OPENMP
  return Space({}, false).threads();
#else
  start_kokkos();
  return 1;
#endif
}

// Not a parallel_for: in Kokkos 4.6 that holds a lock which freeing a View needs too.
void run_together(int threads, FunctionRef<void(int)> work) {
  if (threads == 1) return work(0);
#ifdef KOKKOS_ENABLE_OPENMP
  [[maybe_unused]] const versions::AllThreads all_threads;
#pragma omp parallel num_threads(threads)
  work(omp_get_thread_num());
#else
  work(0);
#endif
}

Phase::Phase(const char* name) noexcept {
  if (!Kokkos::Profiling::profileLibraryLoaded()) return;
  try {
    Kokkos::Profiling::pushRegion(name);
    is_open_ = true;
  } catch (const std::bad_alloc&) {  // A gap in a profile is no reason to leave the other ranks.
  }
}

Phase::~Phase() {
  if (is_open_) Kokkos::Profiling::popRegion();
}

int cuda_device() {
#ifdef KOKKOS_ENABLE_CUDA
  start_kokkos();
  static const int number = Kokkos::Cuda().cuda_device();  // Making an instance allocates.
  return number;
#else
  return emulates_device ? 0 : -1;
#endif
}

KokkosNames kokkos_names() {
  return {std::to_string(KOKKOS_VERSION / 10000) + "." +
              std::to_string(KOKKOS_VERSION / 100 % 100) + "." +
              std::to_string(KOKKOS_VERSION % 100),
          DeviceExec::name(), HostExec::name()};
}

}  // namespace gridcheck::detail
