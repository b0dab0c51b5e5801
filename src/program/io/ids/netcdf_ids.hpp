// IDs in the variables of classic netCDF files. The functions throw Error.
#pragma once

#include "program/io/ids/id_source.hpp"
#include "program/io/netcdf/file.hpp"

namespace gridcheck::io {

IntegerArray describe_netcdf(const netcdf::File& file, const std::string& name);

/// As read_ids().
void read_netcdf_rows(const IdSource& source, std::int64_t number, const FilePart& part,
                      IdList& ids, const Reached& reached);

}  // namespace gridcheck::io
