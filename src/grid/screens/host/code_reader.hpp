// The tile loader: the one place where the host's screens meet the layout of the cells.
#pragma once

#include "grid/screens/host/kernels.hpp"

namespace gridcheck::detail::host {

/// Cuts a region into runs along one axis, of at most `most` cells, and calls
/// `visit(first_cell, count)` for each, row-major otherwise.
template <class Visit>
void for_each_run(const Region& region, int axis, Index most, const Visit& visit) {
  if (region.empty()) return;
  const Region starts = region.along(axis, region.offset[axis], region.offset[axis] + 1);
  Point start = starts.offset;
  for (Index left = starts.size(); left > 0; --left, starts.advance(start)) {
    for (Point cell = start; cell[axis] < region.end(axis); cell[axis] += most) {
      visit(cell, lesser(most, region.end(axis) - cell[axis]));
    }
  }
}

/// Reads runs of a tile as codes.
template <class Code>
class CodeReader {
 public:
  CodeReader(const Kernels& kernels, const Tile& tile) : tile_(tile), decoder_(tile) {
    if constexpr (sizeof(Code) == 1) {
      decode_ = kernels.decode_bytes;
    } else {
      decode_ = kernels.of<Code>().decode;
    }
  }

  const Tile& tile() const { return tile_; }

  /// Far enough ahead on a stream to hide the latency of memory.
  static constexpr Index stream_ahead = 2048;

  void read(const Point& first, int axis, Index count, Code* codes,
            Index ahead = stream_ahead) const {
    decode_(decoder_, {tile_.address(first), tile_.stride[axis], count, ahead}, codes);
  }

  /// The same for several lines, whose codes start `pitch` apart.
  void read_lines(const Point& first, int axis, Index count, int across, Index lines, Code* codes,
                  Index pitch, Index ahead) const {
    decode_(decoder_,
            {tile_.address(first), tile_.stride[axis], count, ahead, lines, bytes(across), pitch},
            codes);
  }

  /// From one cell to the next along an axis.
  Index bytes(int axis) const { return tile_.stride[axis] * size_of(tile_.type); }

  /// For cells that are known to follow each other in memory.
  void read_dense(const Point& first, Index count, Code* codes, Index ahead) const {
    decode_(decoder_, {tile_.address(first), 1, count, ahead}, codes);
  }

 private:
  const Tile& tile_;
  Decoder decoder_;
  void (*decode_)(const Decoder&, const Run&, Code*);
};

}  // namespace gridcheck::detail::host
