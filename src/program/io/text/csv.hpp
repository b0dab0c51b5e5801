// Delimited fields, with quotes as in RFC 4180.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"

namespace gridcheck::io {

/// Overwrites `fields` with those of the record that starts with `line`, without the spaces around
/// them. `next_line` gives the lines that a quoted field runs on into, and false at the end.
/// Returns false if text follows a closing quote on the first line, which then is no such record.
/// Throws Error if that happens later, or if a quote is never closed.
bool read_csv(std::string_view line, char delimiter,
              detail::FunctionRef<bool(std::string&)> next_line, std::vector<std::string>& fields);

}  // namespace gridcheck::io
