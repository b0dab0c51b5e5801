#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// A .npy file of a type such as "<i8" and a shape such as "3, 2", whatever the values are.
inline std::string npy_bytes(const std::string& type, const std::string& shape,
                             const std::vector<std::int64_t>& values, bool fortran_order = false) {
  const std::string header = "{'descr': '" + type +
                             "', 'fortran_order': " + (fortran_order ? "True" : "False") +
                             ", 'shape': (" + shape + "), }\n";
  std::string bytes =
      std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header;
  const int size = type[2] - '0';
  for (const std::int64_t value : values) {
    for (int i = 0; i < size; ++i)
      bytes += static_cast<char>(value >> 8 * (type[0] == '>' ? size - 1 - i : i));
  }
  return bytes;
}
