#pragma once

#include <cstdint>

#include "core/column.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// Tells whether an array has changed in its numbers, their order or its length. It depends on the
/// type and the stride too. The arena needs room for one number.
std::uint64_t checksum(Arena& arena, const Column& column);

}  // namespace gridcheck::detail
