// Finding the start of a board in the middle of a text file.
#pragma once

#include <cstdint>
#include <optional>

#include "program/io/format.hpp"
#include "program/io/read_position.hpp"
#include "program/io/text/records.hpp"

namespace gridcheck::io {

/// Reader::resynchronize for text. `model` is the place after the file's first board. Moves
/// `records`.
std::optional<ReadPosition> resynchronize_text(TextRecords& records, const Format& format,
                                               const ReadPosition& model, std::int64_t cut,
                                               std::int64_t limit);

}  // namespace gridcheck::io
