// Puts numbers in memory as callers do: in any integer type and layout, whole or in blocks.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "support/puzzles.hpp"

namespace support {

/// Owns an array that is exactly as long as it must be, so that sanitizers see a read past it.
struct Stored {
  std::shared_ptr<void> memory;
  gridcheck::Cells cells;
};

/// In a random type that holds all the numbers, mostly the smallest; flat, padded, column-major or
/// with axes reversed.
Stored store(Random& random, const Numbers& numbers, const Extents& extents);

struct Part {
  Extents offset;
  Extents extents;

  gridcheck::Block block() const { return {offset, extents}; }
  /// This part of a whole grid's numbers.
  Numbers cut(const Numbers& whole, const Extents& grid) const;
};

/// One part a rank: by rows, by columns or along any axes; even, uneven or empty.
std::vector<Part> decompose(Random& random, const Extents& grid, int ranks);

/// Even blocks along one axis.
Part slice(const Extents& grid, int axis, int rank, int ranks);

}  // namespace support
