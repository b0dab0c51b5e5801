// Finding the start of a board in the middle of a text file.
#pragma once

#include <cstdint>
#include <optional>

#include "io/format.hpp"
#include "io/place.hpp"
#include "io/records.hpp"

namespace gridcheck::io {

/// Reader::guess for text. `model` is the place after the file's first board. Moves `records`.
std::optional<Place> guess_place(Records& records, const Format& format, const Place& model,
                                 std::int64_t cut, std::int64_t limit);

}  // namespace gridcheck::io
