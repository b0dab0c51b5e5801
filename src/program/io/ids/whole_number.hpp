#pragma once

#include <optional>
#include <string_view>

#include <gridcheck/indices.hpp>

namespace gridcheck::io {

/// A decimal integer from -2^63 to 2^64 - 1.
std::optional<Literal> integer_in(std::string_view word);

/// The same, or a float such as 12.0 or 1.20e+01 that cannot have been rounded. Throws Error with
/// the reason why it is neither.
Literal whole_number(std::string_view word);

/// Whether the word has a digit before any letter, or is what programs write for a missing number.
bool stands_for_number(std::string_view word);

/// Whether the text starts with a spreadsheet's error, such as #N/A or #REF!.
bool starts_with_cell_error(std::string_view text);

}  // namespace gridcheck::io
