// Arrays of integers in HDF5 files. The functions throw Error, also in a build without HDF5.
#pragma once

#include <string>
#include <vector>

#include "program/io/ids/id_source.hpp"

namespace gridcheck::io::hdf5 {

/// Of the library, or "none".
std::string version();

/// The paths that match, without a leading slash. Links are followed, and a dataset that matches
/// under several names is given once.
std::vector<std::string> find_datasets(const std::string& path, const std::string& pattern);

/// Refuses a dataset that has no integers, or whose elements are not all stored. For compound
/// records, it sets `fields` to those that are `wanted`.
IntegerArray describe(const std::string& path, const std::string& name,
                      const std::vector<std::string>& wanted, ColumnList& fields);

/// As read_ids().
void read_rows(const IdSource& source, std::int64_t number, const FilePart& part, IdList& ids,
               const Reached& reached);

}  // namespace gridcheck::io::hdf5
