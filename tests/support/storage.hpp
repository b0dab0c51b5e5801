// Puts numbers in memory as callers do: in any integer type and layout, whole or in blocks.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "support/device.hpp"
#include "support/puzzles.hpp"

namespace support {

/// Where the trials of support/compare.hpp put their arrays, and what else they ask for.
struct Placement {
  bool on_device = false;
  bool device_space = false;  ///< Whether calls name the device's execution space.
  std::optional<bool> gpu_aware_mpi;
};

/// Sets that while it exists.
class Placed {
 public:
  explicit Placed(const Placement& placement) { current = placement; }
  Placed(const Placed&) = delete;
  Placed& operator=(const Placed&) = delete;
  ~Placed() { current = {}; }

  static gridcheck::detail::SpaceRef space() {
    return current.device_space ? device_space() : gridcheck::detail::SpaceRef{};
  }
  static Placement current;
};

/// Owns an array that is exactly as long as it must be, so that sanitizers see a read past it.
struct Stored {
  std::shared_ptr<void> memory;
  gridcheck::Cells cells;
};

/// A strided view of `elements` from `origin` on, where Placed says.
template <class T>
Stored place(std::vector<T> elements, std::int64_t origin, const Extents& extents,
             const Extents& strides) {
  if (Placed::current.on_device) {
    DeviceArray<T> array(elements);
    array.data += origin;
    array.extents = extents;
    array.strides = strides;
    return {array.memory, array};
  }
  const auto memory = std::make_shared<std::vector<T>>(std::move(elements));
  return {memory, {memory->data() + origin, extents, strides}};
}

template <class T>
Stored place(const std::vector<T>& elements) {
  return place(elements, 0, {static_cast<std::int64_t>(elements.size())}, {1});
}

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
