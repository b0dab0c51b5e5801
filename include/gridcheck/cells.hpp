/// \file
/// Borrowed arrays, to read and to fill.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <vector>

#include <gridcheck/borrow.hpp>

namespace gridcheck {

class Field;

namespace detail {

struct Access;

/// An integer type, erased.
enum class CellType : std::uint8_t { u8, i8, u16, i16, u32, i32, u64, i64 };

template <class T>
constexpr CellType cell_type() {
  static_assert(is_integer<T>, "cells are integers of 8 to 64 bits");
  const int log_size = sizeof(T) == 8 ? 3 : sizeof(T) / 2;
  return static_cast<CellType>(2 * log_size + (std::is_signed_v<T> ? 1 : 0));
}

template <class T>
using IntegerData = std::enable_if_t<is_integer<NumberIn<T>>>;

}  // namespace detail

/// Borrowed integers of 8 to 64 bits. They are never copied whole, and must outlive their use.
/// Cells come flat, in row-major order, or with the extents of what they stand for. Whether they
/// fit is checked by the call that reads them.
class Cells {
 public:
  /// A std::vector, std::array, C array or span, an Eigen vector or matrix or, with kokkos.hpp, a
  /// View. Other types need an operator[] that shows their stride. A container is followed, as by
  /// std::ranges::ref_view: each call reads what it holds then. A View that has been resized or
  /// freed by then is an Error.
  ///
  /// Elements that are arrays of fixed size are rows: `std::vector<std::array<T, N>>` and `T[n][N]`
  /// have the extents (n, N).
  ///
  /// A followed container must stay where it is, since one that has been moved from is read as
  /// empty. An Eigen matrix has the extents (rows, columns), and elements that are not evenly
  /// spaced are an Error. A span or a subview may be a temporary. While another View still has a
  /// View's memory, such as a mirror on the host, that memory is what gets checked.
  template <class Source, class T = detail::Borrowable<Source>,
            class = std::enable_if_t<detail::is_integer<T>>>
  Cells(Source&& source)  // NOLINT(bugprone-forwarding-reference-overload): Cells is no Source
      : borrowed_(detail::Adapter<Source>::borrow(source)), type_(detail::cell_type<T>()) {}

  /// A temporary container does not compile, nor does a type that hides its layout.
  template <class Source, class = detail::IntegerData<Source>,
            std::enable_if_t<!detail::has<detail::Borrowable, Source>, int> = 0>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): likewise
  Cells(Source&&) = delete;  // Name it, include kokkos.hpp, or give pointer, extents and strides.

  /// `count` consecutive cells in host memory.
  template <class T>
  Cells(const T* data, std::int64_t count) : Cells(data, {count}, {1}) {}

  /// Cells in host memory: cell (i, j) is `data[i * strides[0] + j * strides[1]]`.
  template <class T>
  Cells(const T* data, const Indices& extents, const Indices& strides)
      : borrowed_{{data, extents, strides}}, type_(detail::cell_type<T>()) {}

  /// The same cells, where the pointer is to the memory of Kokkos' default device, as from
  /// cudaMalloc. A gridcheck that is built without a device refuses them.
  [[nodiscard]] Cells on_device() const {
    Cells cells = *this;
    cells.borrowed_.array.on_device = true;
    return cells;
  }

 private:
  friend class Field;
  friend struct detail::Access;
  detail::Borrowed borrowed_;
  detail::CellType type_;
};

/// A borrowed, contiguous array that a call fills: a std::vector, std::array, C array, span or
/// View.
template <class T>
class Output {
 public:
  /// Takes what Cells do.
  template <class Source, class = std::enable_if_t<std::is_same_v<detail::Borrowable<Source>, T>>>
  Output(Source&& source)  // NOLINT(bugprone-forwarding-reference-overload): Output is no Source
      : borrowed_(detail::Adapter<Source>::borrow(source)) {}

  /// `count` elements in host memory.
  Output(T* data, std::int64_t count) : borrowed_{{data, count, 1}} {}

  /// As Cells::on_device().
  [[nodiscard]] Output on_device() const {
    Output output = *this;
    output.borrowed_.array.on_device = true;
    return output;
  }

 private:
  friend struct detail::Access;
  detail::Borrowed borrowed_;
};

/// A copy of a braced list or of any container of integers, as the rules take them.
struct Integers {
  /// Throws Error for a number above 2^63 - 1.
  Integers(std::initializer_list<Literal> list) {
    for (const Literal number : list) values.push_back(number.as_int64());
  }

  /// Likewise, from what Cells take, in host memory. Several extents are read row-major.
  template <class Container,
            class = std::enable_if_t<detail::is_integer<detail::ElementOf<const Container>>>>
  Integers(const Container& list) : values(copy_of(list)) {}

  std::vector<std::int64_t> values;  ///< The copy.

 private:
  GRIDCHECK_EXPORT static std::vector<std::int64_t> copy_of(const Cells& cells);
};

}  // namespace gridcheck
