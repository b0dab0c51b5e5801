// NumPy's .npy format.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "program/io/input.hpp"

namespace gridcheck::io {

struct NpyHeader {
  char kind = 'u';  ///< i, u or f.
  int size = 1;     ///< In bytes.
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<std::int64_t> shape;
  std::int64_t count = 1;
  std::int64_t start = 0;  ///< The offset of the first element.

  /// An element's value; -1 for NaN, as a blank; nothing if it is no 64-bit signed integer.
  std::optional<std::int64_t> number(const char* element) const;

  /// So many bytes from an offset. Throws InputError if the file lacks any.
  std::string_view bytes_at(Input& input, std::int64_t offset, std::int64_t bytes) const;
  /// Throws InputError unless the file ends with the array. That makes a decoder test its checksum.
  void require_end(Input& input) const;
};

/// Throws Error.
NpyHeader read_npy_header(Input& input);

}  // namespace gridcheck::io
