// Many regions as one range of points, so that one launch serves any number of patches.
#pragma once

#include <vector>

#include "checks/grid/geometry.hpp"
#include "exec/device_copy.hpp"

namespace gridcheck::detail {

struct Piece {
  Region region;
  Index end;  ///< The points up to here, with those of the pieces before.
  int tile;   ///< Of this rank's, the one that it lies in; or -1 if that is not known.
};

/// Points that follow each other.
struct Line {
  Point first;
  Point step;
  Index length;
  Index number;  ///< Of the first, in its list.
};

struct PieceList {
  const Piece* pieces = nullptr;
  Index count = 0;
  Index points = 0;
  bool column_major = false;

  /// Calls `visit(piece, line)` for the points `begin..end`.
  template <class Visit>
  GRIDCHECK_INLINE void for_each_line(Index begin, Index end, const Visit& visit) const {
    Index at = 0;
    for (Index above = count; above - at > 1;) {
      const Index middle = at + (above - at) / 2;
      (pieces[middle - 1].end <= begin ? at : above) = middle;
    }
    while (begin < end) {
      at += pieces[at].end <= begin ? 1 : 0;
      const Region& region = pieces[at].region;
      Line line{
          region.point(begin - (at > 0 ? pieces[at - 1].end : 0), column_major), {}, 1, begin};
      // No axis is chosen by its number, which would put the line on a device thread's stack.
      Index unused = 1;
      for (int n = 0; n < axes && column_major; ++n)
        unused -= line.step[n] = region.extent[n] > 1 ? unused : 0;
      for (int n = axes - 1; n >= 0 && !column_major; --n)
        unused -= line.step[n] = region.extent[n] > 1 ? unused : 0;
      line.length =
          lesser(unused + dot(region.offset + region.extent - line.first, line.step), end - begin);
      visit(pieces[at], line);
      begin += line.length;
    }
  }
};

/// Owns a PieceList.
class Pieces {
 public:
  void clear() { items_.clear(); }
  void reserve(Index count) { items_.reserve(count); }
  void add(const Region& region, int tile = -1) {
    if (!region.empty()) items_.push_back({region, points() + region.size(), tile});
  }

  Index size() const { return static_cast<Index>(items_.size()); }
  Index points() const { return items_.empty() ? 0 : items_.back().end; }
  const Piece& operator[](Index i) const { return items_[i]; }

  /// Throws Error.
  PieceList upload(const Space& space, bool column_major) {
    return {copy_.of(space, items_), size(), points(), column_major};
  }

 private:
  std::vector<Piece> items_;
  DeviceCopy<Piece> copy_;
};

}  // namespace gridcheck::detail
