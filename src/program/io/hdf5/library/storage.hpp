#pragma once

#include <hdf5.h>

namespace gridcheck::io::hdf5 {

/// Throws Error unless all elements of the dataset are stored and can be decoded. For those that
/// are not, HDF5 would make up a fill value, however many the shape claims. `depth` counts the
/// virtual datasets that lead to it.
void require_stored(hid_t dataset, int depth = 0);

/// Throws Error if a stored dataset seems never written. Parallel HDF5 allocates all space at once,
/// and then only the contents can tell: they are the fill value throughout.
void require_written(hid_t dataset);

}  // namespace gridcheck::io::hdf5
