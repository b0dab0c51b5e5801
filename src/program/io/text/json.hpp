// One JSON value, which may run over several lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "program/io/text/lines.hpp"

namespace gridcheck::io {

inline constexpr std::int64_t max_object_bytes = std::int64_t{1} << 28;

struct JsonValue {
  enum class Type : std::uint8_t { scalar, array, object };
  Type type = Type::scalar;
  std::string name;  ///< Of a member.
  /// A scalar as a field, or an array in brackets, without its objects.
  std::string text;
  std::vector<JsonValue> children;  ///< An object's members, or all objects within an array.
  std::int64_t line = 0;
  bool is_board = false;   ///< Its text seems to be one, or a part of one,
  bool has_board = false;  ///< or any text within it does.
};

/// Reads the object or string at the start of `rest`, and leaves there what follows it. Further
/// lines go to `line`. The literals of Python and JavaScript are accepted too. Throws Error.
JsonValue read_json(std::string_view& rest, Lines& lines, std::string& line);

}  // namespace gridcheck::io
