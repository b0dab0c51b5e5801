#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <variant>
#include <vector>

#include <gridcheck/cells.hpp>

namespace gridcheck::io {

/// Leaves new elements as they are: zeroing them would be a pass of its own over the cells.
template <class T>
struct Uninitialized : std::allocator<T> {
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming)
    using other = Uninitialized<U>;
  };
  template <class U>
  void construct(U* element) {
    ::new (element) U;
  }
};

template <class T>
using Buffer = std::vector<T, Uninitialized<T>>;

/// Bytes where a cell is a character. Numbers get more room, so that 257 stays 257, and a
/// rules file may have any 64-bit values.
using CellArray = std::variant<Buffer<std::uint8_t>, Buffer<std::uint32_t>, Buffer<std::int64_t>>;

/// Whole boards that follow one another in a file.
struct Chunk {
  CellArray cells;                 ///< Board after board, row-major; a blank is the rules' own.
  Buffer<std::uint8_t> givens;     ///< Likewise, if the file has puzzles beside its boards.
  Buffer<std::int64_t> lines;      ///< The line on which each board starts, from 1; 0 in .npy.
  std::int64_t boards_before = 0;  ///< In this file.

  std::int64_t boards() const { return static_cast<std::int64_t>(lines.size()); }

  /// The cells, which are lost if they had another type.
  template <class Cell>
  Buffer<Cell>& cells_as() {
    auto* const same = std::get_if<Buffer<Cell>>(&cells);
    return same != nullptr ? *same : cells.emplace<Buffer<Cell>>();
  }
};

/// `count` cells from `first` on, borrowed.
inline Cells borrow(const CellArray& cells, std::int64_t first, std::int64_t count) {
  return std::visit([&](const auto& all) { return Cells(all.data() + first, count); }, cells);
}

}  // namespace gridcheck::io
