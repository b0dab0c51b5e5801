#pragma once

#include <vector>

#include "core/geometry.hpp"

namespace gridcheck::detail {

/// Each rank's block, as its offset and extent on the grid's own axes, and a word for the setup.
class Blocks {
 public:
  Blocks() = default;
  Blocks(int ranks, int grid_axes)
      : axes_(grid_axes), words_(static_cast<std::size_t>(ranks) * width()) {}

  bool empty() const { return words_.empty(); }
  int size() const { return static_cast<int>(words_.size() / width()); }

  Region operator[](int rank) const {
    Region block{{}, unit_extent};
    for (int i = 0; i < axes_; ++i) {
      block.offset[axes - axes_ + i] = row(rank)[1 + 2 * i];
      block.extent[axes - axes_ + i] = row(rank)[2 + 2 * i];
    }
    return block.empty() ? Region{} : block;
  }

  void set(int rank, const Region& block) {
    for (int i = 0; i < axes_; ++i) {
      row(rank)[1 + 2 * i] = block.offset[axes - axes_ + i];
      row(rank)[2 + 2 * i] = block.extent[axes - axes_ + i];
    }
  }

  /// A rank's words, of which the first is the spare one.
  int width() const { return 1 + 2 * axes_; }
  Index* row(int rank) { return &words_[static_cast<std::size_t>(rank) * width()]; }
  const Index* row(int rank) const { return &words_[static_cast<std::size_t>(rank) * width()]; }

 private:
  int axes_ = 0;
  std::vector<Index> words_;
};

}  // namespace gridcheck::detail
