#pragma once

#include "exec/arena.hpp"
#include "grid/plan/merge.hpp"

namespace gridcheck::detail {

/// Copies pieces of a tile to or from their dense codes in a buffer. Small ones share a launch, so
/// the launches do not grow with the ranks that they are for.
class PieceCopier {
 public:
  enum class Direction { pack, unpack };

  /// The arena needs room for `pieces`, or for Piece::per_launch. To unpack, the tile holds codes.
  PieceCopier(Arena& arena, const Tile& tile, char* buffer, bool column_major, Direction direction,
              Index pieces);

  void add(const Region& cells, Index first_byte);

  /// Must be called at the end.
  void flush();

 private:
  Arena& arena_;
  Arena::Frame frame_;
  Tile tile_;
  char* buffer_;
  bool column_major_;
  Direction direction_;
  Piece* pieces_;
  Index count_ = 0;
};

}  // namespace gridcheck::detail
