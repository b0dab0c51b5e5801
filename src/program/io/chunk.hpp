#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <string>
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

/// The array, whose cells are lost if they had another type.
template <class Cell>
Buffer<Cell>& buffer_of(CellArray& cells) {
  auto* const same = std::get_if<Buffer<Cell>>(&cells);
  return same != nullptr ? *same : cells.emplace<Buffer<Cell>>();
}

inline std::size_t size_of(const CellArray& cells) {
  return std::visit([](const auto& all) { return all.size(); }, cells);
}

/// A record whose board cannot be read. Its cells are of no use.
struct Malformed {
  std::int64_t board;  ///< In its chunk.
  std::string cause;
};

/// Whole boards that follow one another in a file.
struct Chunk {
  CellArray cells;             ///< Board after board, row-major; a blank is the rules' own.
  CellArray givens;            ///< Likewise, if the file has puzzles beside its boards.
  Buffer<std::int64_t> lines;  ///< The line on which each board starts, from 1; 0 in .npy.
  std::vector<Malformed> malformed;
  std::int64_t boards_before = 0;  ///< In this file.

  std::int64_t boards() const { return static_cast<std::int64_t>(lines.size()); }
  bool has_givens() const { return size_of(givens) > 0; }
};

/// `count` cells from `first` on, borrowed.
inline Cells borrow(const CellArray& cells, std::int64_t first, std::int64_t count) {
  return std::visit([&](const auto& all) { return Cells(all.data() + first, count); }, cells);
}

}  // namespace gridcheck::io
