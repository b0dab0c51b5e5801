// The cells that a rank can read: those of its patches, and ghosts that it has fetched.
#pragma once

#include <optional>
#include <vector>

#include "checks/grid/box_tree.hpp"
#include "checks/grid/tile.hpp"
#include "exec/device_copy.hpp"

namespace gridcheck::detail {

struct TileList {
  const MaskedTile* tiles = nullptr;
  BoxTree::View tree;
};

/// As kernels take them. Only the ghosts of a stencil may overlap each other.
struct Tiles {
  TileList own;
  TileList ghosts = {};

  /// Calls `visit(tile, part)` for the parts of a region that there are.
  template <class Visit>
  GRIDCHECK_INLINE void for_each(const Region& region, const Visit& visit) const {
    for (int i = 0; i < 2; ++i) {
      const TileList list = i == 0 ? own : ghosts;
      list.tree.for_each(region, [&](int item, const Region& box) {
        visit(list.tiles[item], intersect(box, region));
      });
    }
  }

  /// Null for a cell that is elsewhere, or in a gap. `likely` may be null.
  GRIDCHECK_INLINE const MaskedTile* find(const Point& cell, const MaskedTile* likely) const {
    if (likely != nullptr && likely->region.contains(cell)) return likely;
    if (const int item = own.tree.find(cell); item >= 0) return own.tiles + item;
    const int item = ghosts.tree.find(cell);
    return item >= 0 ? ghosts.tiles + item : nullptr;
  }
};

/// Owns a TileList, on the host and in the memory of a space.
class TileStore {
 public:
  /// After the regions have changed.
  void index() {
    tree_.build(static_cast<Index>(tiles.size()), [&](Index i) { return tiles[i].region; });
  }
  /// After anything has. Throws Error.
  void upload(const Space& space) {
    tile_copy_.of(space, tiles);
    node_copy_.of(space, tree_.view().nodes, tree_.view().size);
    ++uploads_;
  }
  /// What was worked out from the tiles holds until this changes.
  Index uploads() const { return uploads_; }

  TileList on_host() const { return {tiles.data(), tree_.view()}; }
  TileList in_space() const { return {tile_copy_.data(), {node_copy_.data(), tree_.view().size}}; }

  std::vector<MaskedTile> tiles;

 private:
  Index uploads_ = 0;
  BoxTree tree_;
  DeviceCopy<MaskedTile> tile_copy_;
  DeviceCopy<BoxTree::Node> node_copy_;
};

/// Where the cells of some groups are. On a device, host code may only look at their regions.
struct CellSource {
  const TileStore& own;
  const TileStore* ghosts = nullptr;

  Tiles on_host() const {
    return {own.on_host(), ghosts != nullptr ? ghosts->on_host() : TileList{}};
  }
  Tiles in_space() const {
    return {own.in_space(), ghosts != nullptr ? ghosts->in_space() : TileList{}};
  }
};

/// This rank's patches.
class LocalCells {
 public:
  /// After `blocks` has changed. Ranks that all hold the whole grid each answer for a `share` of
  /// it.
  void index(const std::optional<Region>& share);
  /// Throws Error.
  void upload(const Space& space);

  /// The cells that this rank answers for, with the numbers of `blocks`.
  const TileStore& own() const { return own_; }
  /// All that it holds.
  const TileStore& held() const { return whole_.tiles.empty() ? own_ : whole_; }
  /// One for each block, without data if it has none. Null if none has.
  const Tile* givens() const { return givens_.empty() ? nullptr : givens_copy_.data(); }

  std::vector<LocalBlock> blocks;

 private:
  TileStore own_;
  TileStore whole_;
  std::vector<Tile> givens_;
  DeviceCopy<Tile> givens_copy_;
};

}  // namespace gridcheck::detail
