/// \file
/// Numbers and short lists of them, as arguments.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <gridcheck/error.hpp>

namespace gridcheck {

namespace detail {

template <class T>
inline constexpr bool is_integer =
    std::is_integral_v<T> && !std::is_same_v<std::remove_cv_t<T>, bool> && sizeof(T) <= 8;

}  // namespace detail

/// An integer of any type, with its mathematical value.
struct Literal {
  /// Any integer converts.
  template <class T, class = std::enable_if_t<detail::is_integer<T>>>
  Literal(T number)
      : bits(static_cast<std::int64_t>(number)), huge(std::is_unsigned_v<T> && bits < 0) {}

  /// Throws Error if it does not fit.
  std::int64_t as_int64() const {
    if (huge) throw Error("a number in the list is above 2^63 - 1");
    return bits;
  }

  std::int64_t bits;  ///< The number, modulo 2^64.
  bool huge;          ///< Above 2^63 - 1, so that `bits` looks negative.
};

/// One number per axis: extents, an offset or strides. Write `{rows, columns}` with integers of any
/// type. A grid has at most four axes, and the cells of a batch one more.
class Indices {
 public:
  /// The most numbers that it can hold.
  static constexpr std::size_t capacity = 5;

  /// An empty list.
  Indices() = default;

  /// One argument per axis.
  template <class... Integer, class = std::enable_if_t<(detail::is_integer<Integer> && ...)>>
  Indices(Integer... values)
      : values_{static_cast<std::int64_t>(values)...}, size_(sizeof...(values)) {}

  /// Throws Error for more than `capacity` numbers.
  template <class Integer, class = std::enable_if_t<detail::is_integer<Integer>>>
  Indices(const std::vector<Integer>& values) {
    for (const Integer value : values) push_back(static_cast<std::int64_t>(value));
  }

  /// Throws Error when there are `capacity` numbers already.
  void push_back(std::int64_t value) {
    if (size_ == capacity) throw Error("too many axes: a grid has at most 4");
    values_[size_++] = value;
  }

  /// How many numbers it has.
  std::size_t size() const { return size_; }
  /// The number for an axis below size().
  std::int64_t operator[](std::size_t axis) const { return values_[axis]; }
  /// The first number.
  const std::int64_t* begin() const { return values_.data(); }
  /// Just past the last number.
  const std::int64_t* end() const { return values_.data() + size_; }

  /// Whether both have the same numbers.
  friend bool operator==(const Indices& a, const Indices& b) {
    return a.size_ == b.size_ && a.values_ == b.values_;
  }
  /// The opposite.
  friend bool operator!=(const Indices& a, const Indices& b) { return !(a == b); }

 private:
  std::array<std::int64_t, capacity> values_{};
  std::size_t size_ = 0;
};

}  // namespace gridcheck
