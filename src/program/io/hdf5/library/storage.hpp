#pragma once

#include <hdf5.h>

namespace gridcheck::io::hdf5 {

/// Throws Error unless all elements of the dataset are stored and can be decoded. For those that
/// are not, HDF5 would make up a fill value, however many the shape claims.
void require_stored(hid_t dataset);

}  // namespace gridcheck::io::hdf5
