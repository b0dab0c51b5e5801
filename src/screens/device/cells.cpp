// Passes over cells as such, on a device: the census, and copies as codes.
#include "plan/pieces.hpp"
#include "plan/sizes.hpp"
#include "screens/decoder.hpp"
#include "screens/device/team.hpp"
#include "screens/variants.hpp"

namespace gridcheck::detail::device {

namespace {

/// One team a slab.
struct Census {
  Held held;
  Decoder decoder;
  Region region;
  int slab_axis;
  Seen* slabs;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Region mine = slab(region, slab_axis, team.league_size(), team.league_rank());
    const int axis = held.cells.fastest_axis(mine.extent);
    const int size = size_of(held.cells.type);
    const Index given_stride = held.givens.stride[axis];
    Index blanks = 0;
    Index faults = 0;
    for_each_word(
        team, held.cells, mine, axis, [&](const Point& line, Index column, int count, Word word) {
          const Index given_line = held.has_givens ? held.givens.index(line) : 0;
          for (int k = 0; k < count; ++k) {
            const std::uint32_t code = decoder.code(word.pop(size));
            blanks += code == 0 ? 1 : 0;
            faults += code == decoder.stray_code ? 1 : 0;
            if (!held.has_givens) continue;
            const Alphabet& alphabet = held.givens.alphabet;
            const Index given = alphabet.code(
                load(held.givens.data, held.givens.type, given_line + (column + k) * given_stride));
            faults += alphabet.is_value(given) && given != code ? 1 : 0;
          }
        });
    const Seen total{team_sum(team, blanks), team_sum(team, faults)};
    if (team.team_rank() == 0) slabs[team.league_rank()] = total;
  }
};

struct CopyCodes {
  Tile from;
  Decoder decoder;
  Region region;
  int slab_axis;
  Tile to;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Region mine = slab(region, slab_axis, team.league_size(), team.league_rank());
    const int axis = from.fastest_axis(mine.extent);
    const int size = size_of(from.type);
    const Index stride = to.stride[axis];
    void* const out = const_cast<void*>(to.data);
    for_each_word(
        team, from, mine, axis, [&](const Point& line, Index column, int count, Word word) {
          for (Index i = to.index(line) + column * stride; count > 0; --count, i += stride) {
            const std::uint32_t code = decoder.code(word.pop(size));
            if (to.type == CellType::u16) {
              static_cast<std::uint16_t*>(out)[i] = static_cast<std::uint16_t>(code);
            } else {
              static_cast<std::uint32_t*>(out)[i] = code;
            }
          }
        });
  }
};

}  // namespace

void screen_cells(const Space& space, const Held& held, const Region& region, int axis, Index count,
                  Seen* slabs) {
  static const std::string label = "gridcheck::screen::team::cells";
  for_teams(space, label, count, 0, Census{held, Decoder(held.cells), region, axis, slabs});
}

void copy_codes(const Space& space, const Tile& from, const Region& region, const Tile& to) {
  static const std::string label = "gridcheck::copy_codes::team";
  const int axis = from.slowest_axis(region.extent);
  const Index teams = lesser(lesser(region.extent[axis], divide_up(region.size(), 4096)),
                             TeamScreenSizes::most_teams);
  for_teams(space, label, teams, 0, CopyCodes{from, Decoder(from), region, axis, to});
}

}  // namespace gridcheck::detail::device
