#include "support/device.hpp"

#include <cstring>

#include "core/tuning.hpp"
#include "exec/kokkos.hpp"
#include "exec/start.hpp"

namespace support {

using gridcheck::detail::DeviceExec;
using gridcheck::detail::HostExec;
using gridcheck::detail::ViewOf;

std::shared_ptr<void> copy_to_device(const void* data, std::size_t bytes) {
  gridcheck::detail::start_kokkos();
  gridcheck::detail::emulates_device = true;
  if (auto* const watcher = gridcheck::detail::device_watcher) {
    const auto size = static_cast<gridcheck::detail::Index>(bytes);
    std::shared_ptr<void> copy(watcher->allocate("test", size),
                               [=](void* memory) { watcher->deallocate("test", memory, size); });
    if (bytes > 0) {
      const gridcheck::detail::DeviceWork work;
      std::memcpy(copy.get(), data, bytes);
    }
    watcher->fence();
    return copy;
  }
  const auto view = std::make_shared<Kokkos::View<char*, Kokkos::LayoutRight>>("test", bytes);
  Kokkos::deep_copy(*view, ViewOf<const char*, HostExec>(static_cast<const char*>(data), bytes));
  return {view, view->data()};
}

void overwrite_on_device(void* to, const void* from, std::size_t bytes) {
  const gridcheck::detail::DeviceWork work;
  Kokkos::deep_copy(ViewOf<char*, DeviceExec>(static_cast<char*>(to), bytes),
                    ViewOf<const char*, HostExec>(static_cast<const char*>(from), bytes));
}

void copy_from_device(void* to, const void* from, std::size_t bytes) {
  const gridcheck::detail::DeviceWork work;
  Kokkos::deep_copy(ViewOf<char*, HostExec>(static_cast<char*>(to), bytes),
                    ViewOf<const char*, DeviceExec>(static_cast<const char*>(from), bytes));
}

bool mpi_can_take_device() {
  return !gridcheck::detail::has_device || gridcheck::build_info().gpu_aware_mpi;
}

gridcheck::detail::SpaceRef device_space() {
  gridcheck::detail::start_kokkos();
  gridcheck::detail::emulates_device = true;
  static const auto* const instance = new DeviceExec();  // None may be destroyed after Kokkos.
  return {instance, true};
}

}  // namespace support
