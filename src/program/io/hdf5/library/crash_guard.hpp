#pragma once

#include "core/function_ref.hpp"

namespace gridcheck::io::hdf5 {

/// Runs `work`, and throws Error if it crashes. HDF5 trusts some fields of a file, so damage can
/// make it divide by zero or read out of bounds, before a caller could check anything. What `work`
/// holds then leaks, and HDF5 must not be called again. For one thread at a time.
void guard_against_crash(detail::FunctionRef<void()> work);

}  // namespace gridcheck::io::hdf5
