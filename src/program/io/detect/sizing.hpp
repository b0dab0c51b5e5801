// From a board's side to its rules. What cannot be decided is an error that names the option for
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "program/io/format.hpp"

namespace gridcheck::io {

/// The square root, or 0 if it is not whole.
std::int64_t root_of(std::int64_t n);

/// `stated` is what a header says of the boxes. Throws Error.
Shape shape_of(std::int64_t side, const ReadOptions& options, std::optional<Box> stated = {},
               std::int64_t max_side = max_text_side);

/// Whether so many cells could be a board under the options, and whether a row of one.
bool can_be_board(std::int64_t cells, const ReadOptions& options);
bool can_be_row(std::int64_t cells, const ReadOptions& options);

/// The message for lines that fit both.
std::string boards_or_rows(std::int64_t cells);

}  // namespace gridcheck::io
