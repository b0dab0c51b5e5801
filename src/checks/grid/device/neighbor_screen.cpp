#include "checks/grid/device/neighbor_screen.hpp"

#include <algorithm>

#include "checks/grid/device/axis_order.hpp"
#include "checks/grid/tiling.hpp"

namespace gridcheck::detail::device {

namespace {

constexpr Index longest_run = 32;
constexpr Index runs_per_team = 256;  ///< One for each of its threads.
constexpr Index most_offsets = 16;    ///< The 26 cells around one are 13 offsets.

/// `cells` are in `own`, and their neighbours begin at `first` in `other`.
BoxPair pair_of(const Tile& own, const Region& cells, const Tile& other, const Point& first,
                Index teams) {
  const AxisOrder order(own.fastest_axis(cells.extent), cells.extent);
  const auto side = [&](const Tile& tile, const Point& corner) {
    const Point stride = order(tile.stride);
    return BoxPair::Side{tile.address(corner), {stride[1], stride[2], stride[3], stride[4]}};
  };
  const auto narrow = [](Index number) { return static_cast<std::uint32_t>(number); };
  const Point extent = order(cells.extent);
  const Index run = lesser(divide_up(cells.size(), teams * runs_per_team), longest_run);
  const Index runs = divide_up(extent[3], run);
  const Index items = cells.size() / extent[3] * runs;
  const Index bytes = lesser(lesser(size_of(own.type), size_of(other.type)), 4);
  return {side(own, cells.offset),
          side(other, first),
          narrow(size_of(other.type)),
          narrow(own.alphabet.first) - narrow(other.alphabet.first),
          narrow((Index{1} << 8 * bytes) - 1),
          {narrow(extent[1]), narrow(extent[2]), narrow(extent[3]), narrow(extent[4])},
          narrow(run),
          narrow(runs),
          narrow(items),
          narrow(divide_up(items, teams))};
}

}  // namespace

void NeighborScreen::add_patch(const Groups& family, const Tiles& tiles, const Tile& tile,
                               const Region& anchors) {
  const Index teams = divide_up(anchors.size(), longest_run * runs_per_team);
  for (Index k = 0; k < family.per_anchor; ++k) {
    const Point& step = family.steps[k];
    family.for_each_image(anchors + step, [&](const Region& image, const Point& shift) {
      tiles.for_each(image, [&](const Tile& other, const Region& part) {
        pairs_.push_back(pair_of(tile, part + shift - step, other, part.offset, teams));
      });
    });
  }
  // Cells on the edge may have no neighbour, and must still be read. No cell is itself plus 1.
  for_each_outside(anchors, tile.region - family.steps[0], [&](const Region& edge) {
    pairs_.emplace_back(pair_of(tile, edge, tile, edge.offset, teams)).shift = 1;
  });
  starts_.push_back(
      {starts_.back().team + static_cast<int>(teams), static_cast<int>(pairs_.size())});
}

bool NeighborScreen::plan(const Groups& family, const Tiles& tiles, Regions anchors) {
  pairs_.clear();
  starts_.assign(1, {0, 0});
  Index elsewhere = 0;
  for (const Region& region : anchors) {
    elsewhere += region.size();
    Tiles{tiles.own}.for_each(region, [&](const Tile& tile, const Region& part) {
      elsewhere -= part.size();
      for_each_piece(part, Index{1} << 30,
                     [&](const Region& piece) { add_patch(family, tiles, tile, piece); });
    });
  }
  return elsewhere == 0;
}

std::optional<bool> NeighborScreen::clear(Arena& arena, const Groups& family,
                                          const CellSource& cells, Regions anchors) {
  const std::vector<MaskedTile>& own = cells.own.tiles;
  if (family.form != Form::neighbors || family.bounds.at_most < 1 || family.bounds.at_least > 0 ||
      family.per_anchor > most_offsets || code_bytes(family.values) == 8 || own.empty())
    return std::nullopt;

  const Space& space = arena.space();
  const std::pair state(cells.own.uploads(), cells.ghosts != nullptr ? cells.ghosts->uploads() : 0);
  if (planned_for_ != state) {
    const auto is_like_first = [&](const Tile& tile) { return tile.type == own.front().type; };
    serves_ = std::all_of(own.begin(), own.end(), is_like_first) &&
              plan(family, cells.on_host(), anchors);
    pair_copy_.of(space, pairs_);
    start_copy_.of(space, starts_);
    planned_for_ = state;
  }
  if (!serves_) return std::nullopt;

  const Arena::Frame frame(arena);
  auto* const flags = arena.take_zeros<Index>(2);
  queue(space, own.front(), flags);
  const Index* const found = arena.download(flags, 2);
  return found[0] == 0 ? std::optional(found[1] == 0) : std::nullopt;
}

}  // namespace gridcheck::detail::device
