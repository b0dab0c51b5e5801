#include "support/storage.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace support {

namespace {

struct Layout {
  Extents strides;
  std::int64_t origin = 0;
  std::int64_t size = 1;
  bool flat = false;
};

Layout some_layout(Random& random, const Extents& extents) {
  Layout layout{Extents(extents.size())};
  layout.flat = random.one_in(2);
  const bool column_major = !layout.flat && random.one_in(2);
  const bool odd = !layout.flat && random.one_in(2);
  if (odd && random.one_in(4)) layout.size = 2;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    const std::size_t axis = column_major ? i : extents.size() - 1 - i;
    const bool reversed = odd && random.one_in(6);
    layout.strides[axis] = reversed ? -layout.size : layout.size;
    if (reversed) layout.origin += std::max<std::int64_t>(extents[axis] - 1, 0) * layout.size;
    layout.size *= std::max<std::int64_t>(extents[axis], 1) + (odd ? random.below(3) : 0);
  }
  return layout;
}

template <class T>
Stored store_as(const Numbers& numbers, const Extents& extents, const Layout& layout) {
  std::vector<T> memory(layout.size, T{77});
  T* origin = memory.data() + layout.origin;
  for (std::size_t cell = 0; cell < numbers.size(); ++cell) {
    const Extents at = coordinates(static_cast<std::int64_t>(cell), extents);
    origin[std::inner_product(at.begin(), at.end(), layout.strides.begin(), std::int64_t{0})] =
        static_cast<T>(numbers[cell]);
  }
  if (layout.flat)
    return place(std::move(memory), 0, {static_cast<std::int64_t>(numbers.size())}, {1});
  return place(std::move(memory), layout.origin, extents, layout.strides);
}

using Store = Stored (*)(const Numbers&, const Extents&, const Layout&);

template <class... T>
std::vector<Store> types_that_hold(const Numbers& numbers) {
  std::vector<Store> stores;
  const auto offer = [&](Store type, Number lowest, Number highest) {
    const auto fits = [&](Number number) { return number >= lowest && number <= highest; };
    if (std::all_of(numbers.begin(), numbers.end(), fits)) stores.push_back(type);
  };
  (offer(store_as<T>, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()), ...);
  return stores;
}

void divide(Random& random, const Part& part, int ranks, std::int64_t only_axis,
            std::vector<Part>& parts) {
  if (ranks == 1) return parts.push_back(part);
  const std::int64_t axis = only_axis >= 0 ? only_axis : random.below(part.extents.size());
  const auto left = static_cast<int>(random.between(1, ranks - 1));
  const std::int64_t extent = part.extents[axis];
  Part low = part;
  Part high = part;
  low.extents[axis] = random.one_in(2) ? extent * left / ranks : random.between(0, extent);
  high.offset[axis] += low.extents[axis];
  high.extents[axis] -= low.extents[axis];
  divide(random, low, left, only_axis, parts);
  divide(random, high, ranks - left, only_axis, parts);
}

}  // namespace

Placement Placed::current;

Stored store(Random& random, const Numbers& numbers, const Extents& extents) {
  const std::vector<Store> types =
      types_that_hold<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                      std::int32_t, std::uint64_t, std::int64_t>(numbers);
  const Store type = random.one_in(3) ? types.at(0) : random.pick(types);
  return type(numbers, extents, some_layout(random, extents));
}

Numbers Part::cut(const Numbers& whole, const Extents& grid) const {
  Numbers numbers(
      std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies<>()));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Extents at = coordinates(static_cast<std::int64_t>(i), extents);
    std::int64_t cell = 0;
    for (std::size_t axis = 0; axis < grid.size(); ++axis) {
      cell = cell * grid[axis] + offset[axis] + at[axis];
    }
    numbers[i] = whole[cell];
  }
  return numbers;
}

std::vector<Part> decompose(Random& random, const Extents& grid, int ranks) {
  std::vector<Part> parts;
  const std::int64_t only_axis = random.one_in(2) ? random.below(grid.size()) : -1;
  divide(random, {Extents(grid.size()), grid}, ranks, only_axis, parts);
  if (random.one_in(2)) random.shuffle(parts);
  return parts;
}

Part slice(const Extents& grid, int axis, int rank, int ranks) {
  Part part{Extents(grid.size()), grid};
  part.offset[axis] = grid[axis] * rank / ranks;
  part.extents[axis] = grid[axis] * (rank + 1) / ranks - part.offset[axis];
  return part;
}

}  // namespace support
