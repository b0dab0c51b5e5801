#pragma once

#include <hdf5.h>

namespace gridcheck::io::hdf5 {

/// Throws Error unless all elements of the dataset are stored and can be decoded. For those that
/// are not, HDF5 would make up a fill value, however many the shape claims. `depth` counts the
/// virtual datasets that lead to it.
void require_stored(hid_t dataset, int depth = 0);

}  // namespace gridcheck::io::hdf5
