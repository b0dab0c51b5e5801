// Arrays and an execution space that the library takes for a device's. In a build with a device
// they are. In any other they are the host's, and the library runs its device code on them all the
// same: team kernels, and scratch memory with a separate host mirror.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <gridcheck/gridcheck.hpp>

namespace support {

/// A copy in Kokkos' default memory space. Starts Kokkos.
std::shared_ptr<void> copy_to_device(const void* data, std::size_t bytes);
void overwrite_on_device(void* to, const void* from, std::size_t bytes);
void copy_from_device(void* to, const void* from, std::size_t bytes);

/// Serves as Cells or as an Output.
template <class T>
struct DeviceArray {
  explicit DeviceArray(const std::vector<T>& host)
      : memory(copy_to_device(host.data(), host.size() * sizeof(T))),
        data(static_cast<T*>(memory.get())),
        extents(host.size()) {}

  /// For an array that is still flat.
  std::vector<T> to_host() const {
    std::vector<T> host(extents[0]);
    copy_from_device(host.data(), data, host.size() * sizeof(T));
    return host;
  }

  std::shared_ptr<void> memory;
  T* data;
  gridcheck::Indices extents;
  gridcheck::Indices strides{1};
};

/// Whether a test may force device buffers on MPI without crashing it.
bool mpi_can_take_device();

/// Kokkos' default instance, for the calls in gridcheck::detail that take a SpaceRef.
gridcheck::detail::SpaceRef device_space();

}  // namespace support

template <class T>
struct gridcheck::detail::ArrayOf<support::DeviceArray<T>> {
  template <class>
  using element = T;
  static constexpr bool is_handle = false;

  static Borrowed borrow(const support::DeviceArray<T>& array) {
    return {{array.data, array.extents, array.strides, true}};
  }
};
