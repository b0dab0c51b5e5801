// All that the checks of arguments ask of the GPU's runtime. exec/space.cpp answers.
#pragma once

namespace gridcheck::detail {

/// Null, unless `data` is known to be out of reach where the caller says that it is. Then the cause
/// and the remedy, to follow "the cells". In a CUDA build, this starts Kokkos. Throws Error.
const char* memory_mistake(const void* data, bool on_device);

}  // namespace gridcheck::detail
