#include "program/io/ids/array.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include "core/fail.hpp"

namespace gridcheck::io {

IntegerArray::IntegerArray(const std::vector<std::uint64_t>& shape, int element_bytes,
                           bool has_sign)
    : bytes(element_bytes), is_signed(has_sign) {
  const std::uint64_t first = shape.empty() ? 1 : shape[0];
  const std::uint64_t second = shape.size() < 2 ? 1 : shape[1];
  if (shape.size() > 2 || (second == 0 && first > 0))
    detail::fail("its shape is ({}), but must be (n) or (n, words)", fmt::join(shape, ", "));
  if (second > 0 && first > (std::uint64_t{1} << 56U) / second)
    detail::fail("the shape ({}) is impossible", fmt::join(shape, ", "));
  rows = static_cast<std::int64_t>(first);
  width = static_cast<std::int64_t>(second);
}

Literal IntegerArray::as_held(Literal sentinel) const {
  if (is_signed || sentinel.huge || sentinel.bits >= 0) return sentinel;
  const std::uint64_t highest = UINT64_MAX >> (64 - 8 * bytes);
  const auto bits = static_cast<std::uint64_t>(sentinel.bits);
  return ~bits <= highest / 2 ? Literal(bits & highest) : sentinel;
}

bool matches(std::string_view pattern, std::string_view name) {
  std::string escaped;
  for (const char c : pattern) {
    if (c == '?' || c == '[' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fnmatch(escaped.c_str(), std::string(name).c_str(), 0) == 0;
}

}  // namespace gridcheck::io
