#pragma once

#include <string>

#include "core/function_ref.hpp"

namespace gridcheck::io::hdf5 {

/// Runs `work`. If it crashes, names the file and ends the process with status 2, since its memory
/// can no longer be trusted. HDF5 takes some fields of a file unchecked, so damage can make it
/// divide by zero or go out of bounds. For one thread at a time.
void guard_against_crash(const std::string& path, detail::FunctionRef<void()> work);

}  // namespace gridcheck::io::hdf5
