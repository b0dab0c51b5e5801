#pragma once

#include <cstdint>
#include <vector>

#include "program/io/input.hpp"

namespace gridcheck::io::netcdf {

/// Where each variable of a classic file ends. The library does not tell, and reads zeros beyond
/// the end of a file that is cut short. Throws InputError.
std::vector<std::int64_t> ends_of_variables(Input& input);

}  // namespace gridcheck::io::netcdf
