// Passes over cells as such, on a device: the census, and copies as codes.
#include "core/pieces.hpp"
#include "exec/cell_reader.hpp"
#include "grid/screens/decoder.hpp"
#include "grid/screens/variants.hpp"

namespace gridcheck::detail::device {

namespace {

/// A region in nearly equal parts, one per team.
struct Slabs {
  Slabs(const AxisOrder& order, const Region& whole, int axis, Index parts) : region(order(whole)) {
    Point counts = unit_extent;
    counts[axis] = parts;
    count = order(counts);
  }

  /// The team's part. It lies in team scratch, where it takes no registers.
  KOKKOS_FUNCTION const Region& of(const Team& team) const {
    Region& part = *team_scratch<Region>(team, sizeof(Region));
    if (team.team_rank() == 0) {
      part = region;
      GRIDCHECK_UNROLL
      for (int axis = 0; axis < axes; ++axis) {
        if (count[axis] > 1) part = slab(region, axis, count[axis], team.league_rank());
      }
    }
    team.team_barrier();
    return part;
  }

  Region region;
  Point count;
};

AxisOrder order_for(const Tile& tile, const Region& region, int axis, Index slabs) {
  const Point extent = slab(region, axis, slabs, 0).extent;
  return {tile.fastest_axis(extent), extent};
}

template <class Bits>
struct CountCells {
  Tile cells;
  Tile givens;
  bool has_givens;
  DeviceDecoder<Bits> decoder;
  Slabs slabs;
  Seen* seen;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Region& mine = slabs.of(team);
    const Index first_given = givens.index(mine.offset);
    Index blanks = 0;
    Index faults = 0;
    for_each_cell<Bits>(team, cells, mine, givens.stride, [&](Bits cell, Index place) {
      const std::uint32_t code = decoder.code(cell);
      blanks += code == 0 ? 1 : 0;
      faults += code == decoder.stray_code ? 1 : 0;
      if (!has_givens) return;
      const Index given = givens.alphabet.code(load(givens.data, givens.type, first_given + place));
      faults += givens.alphabet.is_value(given) && given != code ? 1 : 0;
    });
    const Seen total{team_sum(team, blanks), team_sum(team, faults)};
    if (team.team_rank() == 0) seen[team.league_rank()] = total;
  }
};

template <class Bits>
struct CopyCodes {
  Tile from;
  Tile to;
  DeviceDecoder<Bits> decoder;
  Slabs slabs;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Region& mine = slabs.of(team);
    void* const out = const_cast<char*>(to.address(mine.offset));
    for_each_cell<Bits>(team, from, mine, to.stride, [&](Bits cell, Index place) {
      const std::uint32_t code = decoder.code(cell);
      if (to.type == CellType::u16) {
        static_cast<std::uint16_t*>(out)[place] = static_cast<std::uint16_t>(code);
      } else {
        static_cast<std::uint32_t*>(out)[place] = code;
      }
    });
    team.team_barrier();  // The team may go on to another slab.
  }
};

}  // namespace

void screen_cells(const Space& space, const LocalBlock& block, const Region& region, int axis,
                  Index count, Seen* slabs) {
  static const std::string label = "gridcheck::screen::team::cells";
  const AxisOrder order = order_for(block.cells, region, axis, count);
  with_bits_of(block.cells.type, [&](auto bits) {
    for_teams(space, label, count, sizeof(Region),
              CountCells<decltype(bits)>{order(block.cells),
                                         order(block.givens),
                                         block.has_givens,
                                         DeviceDecoder<decltype(bits)>(block.cells),
                                         {order, region, axis, count},
                                         slabs});
  });
}

void copy_codes(const Space& space, const Tile& from, const Region& region, const Tile& to) {
  static const std::string label = "gridcheck::copy_codes::team";
  if (region.empty()) return;
  const int axis = from.slowest_axis(region.extent);
  const Index teams =
      lesser(lesser(region.extent[axis], divide_up(region.size(), 4096)), most_teams);
  const AxisOrder order = order_for(from, region, axis, teams);
  with_bits_of(from.type, [&](auto bits) {
    for_teams(space, label, teams, sizeof(Region),
              CopyCodes<decltype(bits)>{order(from),
                                        order(to),
                                        DeviceDecoder<decltype(bits)>(from),
                                        {order, region, axis, teams}});
  });
}

}  // namespace gridcheck::detail::device
