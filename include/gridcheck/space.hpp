// How an execution space crosses into the library without Kokkos' headers. Nothing here is public.
#pragma once

namespace gridcheck::detail {

/// A caller's execution space instance, erased. Without one, work runs where the cells are.
struct SpaceRef {
  const void* instance = nullptr;
  bool on_device = false;
};

/// kokkos.hpp gives this a function `erase` for execution spaces.
template <class Space, class = void>
struct SpaceOf {};

}  // namespace gridcheck::detail
