// Compression, archives and encodings of text, each through its library.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "program/io/input.hpp"

namespace gridcheck::io {

/// From here on an input that is gzip gives its contents, and one that is UTF-16 or UTF-32 gives
/// UTF-8. Either then counts as a pipe. Reading it throws InputError for damage.
void decode(Input& input);

/// Throws InputError if so few bytes unpack to so many that a small file could exhaust the memory.
void limit_unpacking(const std::string& file, std::int64_t packed, std::int64_t unpacked);

inline bool is_npy(Input& input) { return input.at(0, 6) == "\x93NUMPY"; }
inline bool is_npz(Input& input) { return input.at(0, 4) == "PK\x03\x04"; }
inline bool is_hdf5(Input& input) { return input.at(0, 8) == "\x89HDF\r\n\x1A\n"; }
inline bool is_classic_netcdf(Input& input) {
  const std::string_view start = input.at(0, 4);
  return start == "CDF\x01" || start == "CDF\x02" || start == "CDF\x05";
}

/// The arrays of an .npz archive, without their ".npy". Throws InputError.
std::vector<std::string> npz_names(Input& archive);

/// One of them, as a pipe with the archive's name. The archive must outlive it.
std::unique_ptr<Input> open_npz_array(Input& archive, const std::string& name);

}  // namespace gridcheck::io
