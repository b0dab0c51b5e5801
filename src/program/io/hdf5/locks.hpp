#pragma once

#include <string>

namespace gridcheck::io::hdf5 {

/// Throws Error if a program has locked the file to write it. It takes the place of HDF5's own
/// lock, which fails on file systems that have none, and so comes before any call of HDF5.
void require_no_writer(const std::string& path);

}  // namespace gridcheck::io::hdf5
