/// \file
/// Data that goes with IDs.
#pragma once

#include <cstdint>
#include <type_traits>

#include <gridcheck/cells.hpp>

namespace gridcheck {

namespace detail {

template <class T>
inline constexpr bool is_real =
    std::is_same_v<std::remove_cv_t<T>, float> || std::is_same_v<std::remove_cv_t<T>, double>;

/// For a real number, the integer type of its size.
template <class T>
constexpr CellType field_type() {
  if constexpr (is_real<T>) {
    return sizeof(T) == 4 ? CellType::i32 : CellType::i64;
  } else {
    return cell_type<T>();
  }
}

}  // namespace detail

/// Borrowed data that goes with IDs: integers, `float` or `double`, with the extents (n) or
/// (n, components). It is made like Cells.
class Field {
 public:
  /// A container, a span or a View.
  template <class Source, class T = detail::Borrowable<Source>,
            class = std::enable_if_t<detail::is_integer<T> || detail::is_real<T>>>
  Field(Source&& source)  // NOLINT(bugprone-forwarding-reference-overload): Field is no Source
      : borrowed_(detail::Adapter<Source>::borrow(source)),
        type_(detail::field_type<T>()),
        is_real_(detail::is_real<T>) {}

  /// `count` consecutive numbers in host memory.
  template <class T>
  Field(const T* data, std::int64_t count) : Field(data, {count}, {1}) {}

  /// Numbers in host memory, with strides in elements.
  template <class T>
  Field(const T* data, const Indices& extents, const Indices& strides)
      : borrowed_{{data, extents, strides}},
        type_(detail::field_type<T>()),
        is_real_(detail::is_real<T>) {}

  /// The same integers.
  Field(const Cells& cells) : borrowed_(cells.borrowed_), type_(cells.type_) {}

  /// As Cells::on_device().
  [[nodiscard]] Field on_device() const {
    Field field = *this;
    field.borrowed_.array.on_device = true;
    return field;
  }

 private:
  friend struct detail::Access;
  detail::Borrowed borrowed_;
  detail::CellType type_;
  bool is_real_ = false;
};

}  // namespace gridcheck
