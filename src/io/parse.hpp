// From the text of one record to cells. A blank becomes 0.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/records.hpp"

namespace gridcheck::io {

/// Text from a file, made short and safe for a terminal.
std::string shown(std::string_view text);

/// Appends a cell for each character. Any digit is a cell, in range or not. A letter is one only up
/// to the value `side`, since beyond that it is more likely a blank or another alphabet than a
/// slip. Throws InputError, which names `file`.
void parse_characters(const std::string& file, const Record& record, std::int64_t side,
                      std::vector<std::uint8_t>& cells);

/// Appends a cell for each word. Throws InputError unless it is `.` or a number that a cell holds.
void parse_numbers(const std::string& file, const Record& record,
                   std::vector<std::uint32_t>& cells);

}  // namespace gridcheck::io
