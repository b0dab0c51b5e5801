// Numbers as binary files hold them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace gridcheck::io {

inline constexpr bool is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

template <class T>
T from_bytes(const char* bytes, bool swaps) {
  std::array<char, sizeof(T)> copy{};
  std::memcpy(copy.data(), bytes, sizeof(T));
  if (swaps) std::reverse(copy.begin(), copy.end());
  T value{};
  std::memcpy(&value, copy.data(), sizeof(T));
  return value;
}

struct NumberType {
  char kind = 0;  ///< 'i', 'u' or 'f' for a number.
  int bytes = 0;
};

/// Calls `visit` with an integer of this type.
template <class Visit>
auto with_integer(NumberType type, const Visit& visit) {
  const bool has_sign = type.kind == 'i';
  if (type.bytes == 1) return has_sign ? visit(std::int8_t{}) : visit(std::uint8_t{});
  if (type.bytes == 2) return has_sign ? visit(std::int16_t{}) : visit(std::uint16_t{});
  if (type.bytes == 4) return has_sign ? visit(std::int32_t{}) : visit(std::uint32_t{});
  return has_sign ? visit(std::int64_t{}) : visit(std::uint64_t{});
}

/// The same, or with a float or a double.
template <class Visit>
auto with_number(NumberType type, const Visit& visit) {
  if (type.kind != 'f') return with_integer(type, visit);
  return type.bytes == 4 ? visit(float{}) : visit(double{});
}

}  // namespace gridcheck::io
