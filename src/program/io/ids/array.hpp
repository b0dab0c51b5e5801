// What the arrays of .npy, .npz and HDF5 files have in common.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <gridcheck/indices.hpp>

namespace gridcheck::io {

using ColumnList = std::vector<std::int64_t>;  ///< From 0.

struct IntegerArray {
  std::int64_t rows = 0;
  std::int64_t width = 1;
  int bytes = 8;  ///< Of an element.
  bool is_signed = true;

  IntegerArray() = default;
  /// Throws Error unless the shape is (), (n) or (n, width).
  IntegerArray(const std::vector<std::uint64_t>& shape, int element_bytes, bool has_sign);

  /// As in the library, a negative sentinel stands for what it converts to in an unsigned array.
  Literal as_held(Literal sentinel) const;
};

/// Whether the name fits a pattern in which `*` stands for any text.
bool matches(std::string_view pattern, std::string_view name);

}  // namespace gridcheck::io
