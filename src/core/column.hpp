// Borrowed arrays with one extent: IDs, colours and the parts of a graph.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/hash.hpp"
#include "core/number.hpp"

namespace gridcheck::detail {

struct Column {
  const void* data = nullptr;
  CellType type = CellType::i64;
  Index stride = 1;
  Index size = 0;
  bool on_device = false;

  /// The bits of a number, sign-extended.
  GRIDCHECK_INLINE std::int64_t operator[](Index i) const {
    // Two predictable branches are much faster than the jump table in load().
    if (type == CellType::i32) return static_cast<const std::int32_t*>(data)[i * stride];
    if (type >= CellType::u64) return static_cast<const std::int64_t*>(data)[i * stride];
    return load(data, type, i * stride).bits;
  }

  /// Those of `count` numbers that lie `step` apart, in a loop that a compiler turns into vectors.
  GRIDCHECK_INLINE void read(Index first, Index step, Index count,
                             std::int64_t* __restrict to) const {
    with_type(data, type, [=, pitch = step * stride, start = first * stride](auto* typed) {
#ifndef __CUDACC__
      if (pitch == 1) return void(std::copy_n(typed + start, count, to));
#pragma GCC unroll 4
#endif
      for (Index i = 0; i < count; ++i) to[i] = std::int64_t{typed[start + i * pitch]};
    });
  }
};

/// XORed onto unsigned 64-bit numbers, this makes them compare rightly as signed ones.
inline constexpr std::int64_t unsigned_order = std::numeric_limits<std::int64_t>::min();

/// A number that stands for "none", as a Column gives it.
struct Sentinel {
  bool exists = false;
  std::int64_t bits = 0;

  GRIDCHECK_INLINE bool is(std::int64_t number) const { return exists && number == bits; }
};

/// The number of elements, or -1 if the extents are impossible.
Index element_count(const Indices& extents);

/// The number of elements of an array that `what` names in messages. Throws Error.
Index checked_size(const Array& array, const char* what);

/// The same for an array that must also be contiguous and have one extent.
Index checked_length(const Array& array, const char* what);

/// Throws Error, in which `what` names the array.
Column column_of(const Cells& cells, const char* what);

/// A number as an array of this type would hold it: a small negative one wraps for unsigned types.
GRIDCHECK_INLINE std::int64_t as_held_by(CellType type, std::int64_t number) {
  const int bits = 8 * size_of(type);
  const bool wraps =
      !is_signed(type) && bits < 64 && number < 0 && number >= -(Index{1} << (bits - 1));
  return wraps ? number + (Index{1} << bits) : number;
}

Sentinel sentinel_of(const std::optional<Literal>& number, CellType type);

/// Null if there is none. Throws Error unless it fits `size` things, which `of` names.
std::uint8_t* checked_mask(const std::optional<Output<std::uint8_t>>& mask, Index size,
                           bool on_device, const char* of);

/// Throws Error if a mask of that size, which may be null, lies in an array that is checked.
void require_apart(const std::uint8_t* mask, Index size, const Column& checked);

/// Throws Error if a container has been swapped or assigned since `earlier` was taken from it, so
/// that it would be compared with itself.
void require_earlier(const Array& earlier, const Array& now, const char* what);

/// Changes when a container moves, grows or shrinks, and when a View is freed.
std::uint64_t whereabouts(std::uint64_t digest, const Array& array);

/// For telling whether ranks were given the same number.
std::uint64_t digest_of(const std::optional<Literal>& number);

}  // namespace gridcheck::detail
