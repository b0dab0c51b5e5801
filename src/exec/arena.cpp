#include "exec/arena.hpp"

#include <sys/mman.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#include <cassert>
#include <cstdint>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include <gridcheck/error.hpp>

#include "exec/kokkos.hpp"
#include "exec/start.hpp"

namespace gridcheck::detail {

namespace {

constexpr const char* label = "gridcheck::scratch";

template <class Memory>
std::byte* allocate(Index bytes) {
  return static_cast<std::byte*>(Memory().allocate(label, bytes));
}

template <class Memory>
void deallocate(std::byte* data, Index bytes) {
  try {
    if (data != nullptr) Memory().deallocate(label, data, bytes);
  } catch (const std::exception&) {
    // Kokkos makes strings here, and the device may have failed. A leak is better than an abort.
  }
}

std::byte* allocate_on_device(Index bytes) {
  if (device_watcher == nullptr) return allocate<DeviceExec::memory_space>(bytes);
  return static_cast<std::byte*>(device_watcher->allocate(label, bytes));
}

void deallocate_on_device(std::byte* data, Index bytes) {
  if (device_watcher == nullptr) return deallocate<DeviceExec::memory_space>(data, bytes);
  if (data != nullptr) device_watcher->deallocate(label, data, bytes);
}

/// Device memory and its pinned mirror.
struct Spare {
  std::byte* data = nullptr;
  std::byte* host = nullptr;
  Index bytes = 0;

  void release() const {
    deallocate_on_device(data, bytes);
    deallocate<versions::PinnedSpace>(host, bytes);
  }
};

/// The process keeps one, until Kokkos ends.
Spare exchange_spare(const Spare& next) {
  static std::mutex mutex;
  static Spare kept;
  const std::lock_guard<std::mutex> lock(mutex);
  return std::exchange(kept, next);
}

/// Empty, unless the kept one has this size.
Spare take_spare(Index bytes) {
  static std::once_flag hooked;
  std::call_once(hooked, [] { Kokkos::push_finalize_hook([] { exchange_spare({}).release(); }); });
  const Spare spare = exchange_spare({});
  if (spare.bytes == bytes) return spare;
  spare.release();
  return {};
}

constexpr Index huge_page = Index{1} << 21;

Index address_of(const std::byte* data) {
  return static_cast<Index>(reinterpret_cast<std::uintptr_t>(data));
}

/// Strips and tables are walked with long strides, and a one-shot call pays for each page fault.
void prefer_huge_pages([[maybe_unused]] std::byte* data, [[maybe_unused]] Index bytes) {
#ifdef MADV_HUGEPAGE
  const Index skip = round_up(address_of(data), huge_page) - address_of(data);
  if (bytes - skip >= huge_page)
    madvise(data + skip, (bytes - skip) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

/// So that AddressSanitizer stops at memory that has not been taken, or has been given back.
void set_taken([[maybe_unused]] std::byte* data, [[maybe_unused]] Index bytes,
               [[maybe_unused]] bool is_taken) {
#ifdef __SANITIZE_ADDRESS__
  if (data == nullptr) return;
  is_taken ? __asan_unpoison_memory_region(data, bytes) : __asan_poison_memory_region(data, bytes);
#endif
}

}  // namespace

Arena::Arena(Budget& budget, Index bytes, Mirror mirror)
    : budget_(budget), space_(*budget.space), bytes_(bytes), mirror_(mirror) {
  const Space& space = space_;
  assert(cost(space, bytes, mirror) <= budget.available());
  try {
    if (space.on_device() && mirror == Mirror::kept) {
      const Spare spare = take_spare(bytes);
      data_ = spare.data != nullptr ? spare.data : allocate_on_device(bytes);
      host_ = spare.host != nullptr ? spare.host : allocate<versions::PinnedSpace>(bytes);
    } else if (space.on_device()) {
      data_ = allocate_on_device(bytes);
      if (mirror == Mirror::yes) host_ = allocate<versions::PinnedSpace>(bytes);
      if (mirror == Mirror::pageable)
        host_ = block_ = allocate<Kokkos::HostSpace>(allocated_ = bytes);
    } else {
      // Without a limit, a kernel's large array gets whole huge pages. The rest is never touched.
      const bool is_padded = mirror == Mirror::no && budget.limit == 0 && bytes >= huge_page;
      allocated_ = is_padded ? round_up(bytes, huge_page) + huge_page : bytes;
      block_ = allocate<Kokkos::HostSpace>(allocated_);
      data_ = host_ =
          block_ + (is_padded ? round_up(address_of(block_), huge_page) - address_of(block_) : 0);
      prefer_huge_pages(block_, allocated_);
      set_taken(data_, bytes, false);
    }
  } catch (const std::exception&) {
    release();
    throw Error("out of memory: cannot allocate " + std::to_string(bytes) +
                " bytes of scratch memory; Options::memory_limit sets a lower size");
  }
  budget.used += cost(space, bytes, mirror);
}

Arena::~Arena() {
  budget_.used -= cost(space_, bytes_, mirror_);
  release();
}

void Arena::release() {
  deallocate<Kokkos::HostSpace>(block_, allocated_);
  // After Kokkos has ended, the device may be gone, and has taken its memory along.
  if (!space_.on_device() || !kokkos_is_running()) return;
  Spare spare{data_, mirror_ == Mirror::pageable ? nullptr : host_, bytes_};
  // After an exception, kernels may still be using it. Only freeing waits for those.
  if (mirror_ == Mirror::kept && std::uncaught_exceptions() == 0 && host_ != nullptr)
    spare = exchange_spare(spare);
  spare.release();
}

void* Arena::take_bytes(Index bytes) {
  const Index rounded = round_up(bytes, alignment);
  if (rounded > available()) throw std::logic_error("gridcheck planned too little scratch memory");
  if (!space_.on_device()) set_taken(data_ + used_, rounded, true);
  used_ += rounded;
  return data_ + (used_ - rounded);
}

void Arena::give_back(Index used) {
  assert(used <= used_);  // Else a frame has outlived the memory below it.
  if (!space_.on_device()) set_taken(data_ + used, used_ - used, false);
  used_ = used;
}

}  // namespace gridcheck::detail
