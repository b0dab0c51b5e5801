// Text under a rules file, which fixes the extents, the values and the blank.
#pragma once

#include <cstdint>
#include <string>

#include "io/chunk.hpp"
#include "io/format.hpp"
#include "io/records.hpp"

namespace gridcheck::io {

/// The layout that a file's first record shows. Throws InputError, which names `file`.
Layout layout_under(const Rules& rules, const std::string& file, const Record& first);

/// Appends the cells of a record to `cells`, which start with a board. Throws InputError.
void parse_under(const Format& format, const std::string& file, const Record& record,
                 Buffer<std::int64_t>& cells);

}  // namespace gridcheck::io
