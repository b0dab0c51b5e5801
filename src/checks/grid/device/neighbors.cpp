// The kernel of the NeighborScreen. It is apart, as nvcc refuses the host lambdas of the planning.
#include "checks/grid/decoder.hpp"
#include "checks/grid/device/neighbor_screen.hpp"
#include "exec/team.hpp"

namespace gridcheck::detail::device {

namespace {

template <class Bits>
struct ComparePairs {
  static constexpr unsigned equal = 1;
  static constexpr unsigned no_value = 2;

  const PatchStart* starts;
  int patches;
  const BoxPair* pairs;
  DeviceDecoder<Bits> decoder;
  Index* found;  ///< Whether any neighbours are equal, and whether any anchor holds no value.

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    int patch = 0;
    for (int above = patches; above - patch > 1;) {
      const int middle = (patch + above) / 2;
      const bool is_reached = starts[middle].team <= team.league_rank();
      patch = is_reached ? middle : patch;
      above = is_reached ? above : middle;
    }
    const std::uint32_t part = team.league_rank() - starts[patch].team;
    unsigned flags = 0;
    for (int i = starts[patch].pair, last = starts[patch + 1].pair; i < last; ++i) {
      const BoxPair& pair = pairs[i];
      if (pair.other_bytes == sizeof(Bits)) {
        flags |= compare_share<Bits>(team, pair, part);
      } else if (pair.other_bytes == 1) {
        flags |= compare_share<std::uint8_t>(team, pair, part);
      } else if (pair.other_bytes == 2) {
        flags |= compare_share<std::uint16_t>(team, pair, part);
      } else {
        flags |= compare_share<std::uint32_t>(team, pair, part);
      }
    }
    if ((flags & equal) != 0) found[0] = 1;
    if ((flags & no_value) != 0) found[1] = 1;
  }

  template <class Other>
  KOKKOS_FUNCTION unsigned compare_share(const Team& team, const BoxPair& pair,
                                         std::uint32_t part) const {
    const std::uint32_t first = part * pair.share;
    const std::uint32_t end = first + pair.share < pair.items ? first + pair.share : pair.items;
    unsigned flags = 0;
    for (std::uint32_t item = first + team.team_rank(); item < end; item += team.team_size())
      flags |= compare_run<Other>(pair, item);
    return flags;
  }

  /// The loop has no branch, so that several of its loads are in flight at once.
  template <class Other>
  KOKKOS_FUNCTION unsigned compare_run(const BoxPair& pair, std::uint32_t item) const {
    const std::uint32_t line = item / pair.extent[3];
    const std::uint32_t plane = line / pair.runs;
    const std::uint32_t row = line % pair.runs * pair.run;
    const auto place = [&](const BoxPair::Side& side) {
      return plane / pair.extent[1] * side.stride[0] + plane % pair.extent[1] * side.stride[1] +
             row * side.stride[2] + item % pair.extent[3] * side.stride[3];
    };
    const Bits* const own = static_cast<const Bits*>(pair.own.data) + place(pair.own);
    const Other* const other = static_cast<const Other*>(pair.other.data) + place(pair.other);
    const std::uint32_t count = pair.extent[2] - row < pair.run ? pair.extent[2] - row : pair.run;
    const Index own_step = pair.own.stride[2];
    const Index other_step = pair.other.stride[2];
    const std::uint32_t shift = pair.shift;
    const std::uint32_t mask = pair.mask;
    unsigned flags = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Bits cell = own[i * own_step];
      const std::uint32_t difference = static_cast<std::uint32_t>(cell) -
                                       static_cast<std::uint32_t>(other[i * other_step]) - shift;
      const unsigned if_value = (difference & mask) == 0 ? equal : 0;
      flags |= decoder.distance(cell) < decoder.values ? if_value : no_value;
    }
    return flags;
  }
};

}  // namespace

void NeighborScreen::queue(const Space& space, const Tile& like, Index* found) const {
  static const std::string label = "gridcheck::screen::team::neighbors";
  if (starts_.back().team == 0) return;
  with_unsigned(size_of(like.type), [&](auto bits) {
    using Bits = decltype(bits);
    for_teams(space, label, starts_.back().team, 0,
              ComparePairs<Bits>{start_copy_.data(), static_cast<int>(starts_.size()) - 1,
                                 pair_copy_.data(), DeviceDecoder<Bits>(like), found});
  });
}

}  // namespace gridcheck::detail::device
