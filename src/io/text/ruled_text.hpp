// Text under a rules file, which fixes the extents, the values and the blank.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/chunk.hpp"
#include "io/format.hpp"
#include "io/text/records.hpp"

namespace gridcheck::io {

/// The format that a file's first record with cells shows. Throws InputError, which names `file`.
Format format_under(const std::shared_ptr<const RulesFile>& rules, const std::string& file,
                    const std::vector<TextRecord>& head);

/// Whether the text is a date, or has a word that is no cells, and too few cells to be a board.
bool is_title_under(const Format& format, std::string_view text);

/// Appends the cells of a record to `cells`, which start with a board. A rule such as ---+--- has
/// none. Throws Error.
void parse_under(const Format& format, std::string_view text, Buffer<std::int64_t>& cells);

}  // namespace gridcheck::io
