#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <vector>

#include <gridcheck/error.hpp>

namespace gridcheck {

namespace detail {

template <class T>
inline constexpr bool is_integer =
    std::is_integral_v<T> && !std::is_same_v<std::remove_cv_t<T>, bool> && sizeof(T) <= 8;

/// The element type of a contiguous container.
template <class Container>
using Element = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>;

/// Throws Error if it does not fit.
template <class T>
std::int64_t to_int64(T number) {
  const auto result = static_cast<std::int64_t>(number);
  if (std::is_unsigned_v<T> && result < 0) throw Error("a number in the list is above 2^63 - 1");
  return result;
}

/// Lets a braced list mix integer types.
struct AnyInteger {
  template <class T, class = std::enable_if_t<is_integer<T>>>
  AnyInteger(T number) : value(to_int64(number)) {}
  std::int64_t value;
};

/// A copy of a braced list or of any container of integers, as the rules take them.
struct Integers {
  Integers(std::initializer_list<AnyInteger> list) {
    for (const AnyInteger number : list) values.push_back(number.value);
  }

  template <class Container, class = std::enable_if_t<is_integer<Element<const Container>>>>
  Integers(const Container& list) : values(std::size(list)) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = to_int64(std::data(list)[i]);
  }

  std::vector<std::int64_t> values;
};

}  // namespace detail

/// One number an axis: extents, an offset or strides. Write `{rows, columns}` with integers of any
/// type. A grid has at most four axes, and the cells of a batch one more.
class Indices {
 public:
  static constexpr std::size_t capacity = 5;

  Indices() = default;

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

  std::size_t size() const { return size_; }
  std::int64_t operator[](std::size_t axis) const { return values_[axis]; }
  const std::int64_t* begin() const { return values_.data(); }
  const std::int64_t* end() const { return values_.data() + size_; }

  friend bool operator==(const Indices& a, const Indices& b) {
    return a.size_ == b.size_ && a.values_ == b.values_;
  }
  friend bool operator!=(const Indices& a, const Indices& b) { return !(a == b); }

 private:
  std::array<std::int64_t, capacity> values_{};
  std::size_t size_ = 0;
};

}  // namespace gridcheck
