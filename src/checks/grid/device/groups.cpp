// The screens for the boxes of a large grid, on a device. A team counts the groups of a strip in
// its scratch.
#include "checks/grid/decoder.hpp"
#include "checks/grid/device/kernels.hpp"
#include "checks/grid/device/strips.hpp"
#include "checks/grid/plan/sizes.hpp"
#include "exec/device_words.hpp"

namespace gridcheck::detail::device {

namespace {

/// How the threads of a team go through a plane of a strip of whole boxes. Neighbouring threads
/// load neighbouring cells, and each walks on in the direction in which it stays in one box. A lane
/// is the line, or the column of loads, that some threads walk along.
struct Walks {
  Walks(const Strips& strips, Index per_load) {
    const Point& shape = strips.shape;
    const Point& strides = strips.tile.stride;
    go_down = strips.per_strip == 1 ? shape[3] > shape[4] : strips.along[4] != 0;
    // A box has fewer than 2^32 cells.
    length = static_cast<std::uint32_t>(go_down ? shape[3] : shape[4] / per_load);
    box_width = static_cast<std::uint32_t>(shape[go_down ? 4 : 3]);
    per_lane = static_cast<std::uint32_t>(go_down ? per_load : 1);
    stride = size_of(strips.tile.type) * (go_down ? strides[3] : strides[4] * per_load);
    side_stride = size_of(strips.tile.type) * strides[go_down ? 4 : 3];
    planes = shape[0] * shape[1] * shape[2];
    // Long walks are the cheapest, so as few warps as possible share a line. Columns are shared
    // only to give idle threads work.
    const Index lanes = strips.per_strip * box_width / per_lane;
    const auto is_better_halved = [&](Index threads) {
      const Index down = 2 * Index{team_threads} / threads;
      if (!go_down) return lanes % down == 0;
      return length >= 32 * down && round_up(lanes, threads / 2) < round_up(lanes, threads);
    };
    Index threads = team_threads;
    while (threads > 32 && is_better_halved(threads)) threads /= 2;
    across = static_cast<std::uint32_t>(lesser(threads, go_down ? lanes : length));
  }

  bool go_down;
  std::uint32_t across;     ///< Threads side by side in a line, if a team has so many.
  std::uint32_t length;     ///< Of a lane, in loads.
  std::uint32_t per_lane;   ///< Lines or columns of cells.
  std::uint32_t box_width;  ///< Likewise.
  Index stride;             ///< In bytes, between the loads of a lane,
  Index side_stride;        ///< and between lines or columns of cells.
  Index planes;
};

/// The cells of one load: a single one or, if they are `Packed`, two words of narrow ones. Those of
/// a word are tested together.
template <class Bits, bool Packed>
struct LoadDecoder {
  using Wide = typename DeviceDecoder<Bits>::Wide;
  static constexpr int bits = 8 * sizeof(Bits);
  static constexpr int words = Packed ? 2 : 1;
  static constexpr int per_word = Packed ? 32 / bits : 1;
  static constexpr Wide ones = Packed ? UINT32_MAX / static_cast<Bits>(~Bits{0}) : 1;
  static constexpr Wide half = Wide{1} << (bits - 1);

  explicit LoadDecoder(const DeviceDecoder<Bits>& from)
      : lowest(ones * static_cast<Bits>(from.low ^ from.sign)),
        values(from.values),
        headroom(ones * (half - from.values)),
        blank(static_cast<Bits>(from.blank)) {}

  /// Whether the top bit of each cell in a word can tell that it is no value.
  bool can_be_packed() const { return values <= half && lowest / ones + values <= 2 * half; }

  /// Sets `words` words, each less `lowest`.
  KOKKOS_FUNCTION void load(const char* address, Wide* above) const {
    if constexpr (Packed) {
      const WordPair pair = *reinterpret_cast<const WordPair*>(address);
      above[0] = pair.words[0] - lowest;
      above[1] = pair.words[1] - lowest;
    } else {
      above[0] = *reinterpret_cast<const Bits*>(address) - lowest;
    }
  }

  /// Adds a word to a digest that starts at 0.
  KOKKOS_FUNCTION Wide digest(Wide before, Wide above) const {
    return Packed ? before | above | (above + headroom) : above > before ? above : before;
  }
  /// In a narrow signed type, the values on the other side of zero fail this too.
  KOKKOS_FUNCTION bool are_values(Wide digest) const {
    return Packed ? (digest & ones * half) == 0 : digest < values;
  }
  /// How far any one cell is above the lowest value. Its neighbour may have borrowed from it.
  KOKKOS_FUNCTION Wide distance(Wide above, int i) const {
    const Wide below = (Wide{1} << i * bits) - 1;
    const Wide borrowed = ((above & below) + (lowest & below)) >> i * bits;
    return static_cast<Bits>((above >> i * bits) + borrowed);
  }

  Wide lowest;  ///< In each cell.
  Wide values;
  Wide headroom;
  Wide blank;  ///< As a distance. Without a blank, that of a value.
};

struct Findings {
  Index suspects;  ///< Boxes that hold anything but different values.
  Index mixed;     ///< Those of them that hold anything but values.
};

/// Each value adds its bit to its group's table. A repeat carries, and so leaves fewer bits set
/// than there were values; a stray sets none. After the bits come the table's counters. The tables
/// of a strip are interleaved word by word. With `Far`, the one table of a team is too large for
/// its scratch.
template <class Bits, bool Packed, bool Far>
struct MarkGroups {
  using Wide = typename DeviceDecoder<Bits>::Wide;
  using Loads = LoadDecoder<Bits, Packed>;
  static constexpr int per_load = Loads::words * Loads::per_word;
  enum Counter { distinct, blanks, strays };
  static_assert(strays < TeamScreenSizes::counters);

  Strips strips;
  Loads decoder;
  Index* excess;
  int words;  ///< Of 32 bits, in each table before its counters.
  std::uint32_t* far_tables;
  Findings* findings;

  Walks walks{strips, per_load};
  /// In bytes. An odd number of words, so that those of one table are in all banks of the scratch.
  std::uint32_t pitch = 4 * (static_cast<std::uint32_t>(strips.per_strip) | 1U);
  int pairs = static_cast<int>(pitch / 4) * ((words + TeamScreenSizes::counters) / 2);
  Index scratch_bytes = Index{sizeof(Strip)} + (Far ? 0 : Index{8} * pairs);

  KOKKOS_FUNCTION std::uint32_t* word(std::uint32_t* table, std::uint32_t number) const {
    if (Far) return table + number;
    return reinterpret_cast<std::uint32_t*>(reinterpret_cast<char*>(table) +
                                            std::size_t{number * pitch});
  }

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* const shared = team_scratch<Strip>(team, scratch_bytes);
    std::uint32_t* const tables = Far ? far_tables + Index{2} * pairs * team.league_rank()
                                      : reinterpret_cast<std::uint32_t*>(shared + 1);
    strips.for_each(team, *shared, [&](const Strip& strip) {
      strided(team, pairs, [&](int i) { reinterpret_cast<WordPair*>(tables)[i] = {}; });
      team.team_barrier();
      mark(team, strip, tables);
      team.team_barrier();
      count_marks(team, tables);
      team.team_barrier();
      strided(team, strip.count, [&](int k) { finish(strip, k, word(tables + k, words)); });
      team.team_barrier();
    });
  }

  KOKKOS_FUNCTION void mark(const Team& team, const Strip& strip, std::uint32_t* tables) const {
    const std::uint32_t threads = team.team_size();
    const std::uint32_t across = walks.across < threads ? walks.across : threads;
    const std::uint32_t down = threads / across;
    const std::uint32_t line = team.team_rank() / across;
    const std::uint32_t column = team.team_rank() % across;
    const std::uint32_t first = walks.go_down ? line : column;
    const std::uint32_t step = walks.go_down ? down : across;
    if (line >= down || first >= walks.length) return;
    const std::uint32_t count = (walks.length - first - 1) / step + 1;
    const Point& shape = strips.shape;
    for (Index plane = 0; plane < walks.planes; ++plane) {
      const Region planes{{}, {{shape[0], shape[1], shape[2], 1, 1}}};
      const auto* const corner = reinterpret_cast<const char*>(
          static_cast<const Bits*>(strips.tile.data) + strip.corner +
          (plane == 0 ? 0 : dot(planes.point(plane), strips.tile.stride)));
      for (std::uint32_t place = (walks.go_down ? column : line) * walks.per_lane;
           place < strip.count * walks.box_width;
           place += (walks.go_down ? across : down) * walks.per_lane) {
        Walk walk{
            corner + place * walks.side_stride + first * walks.stride, step * walks.stride, {}};
        GRIDCHECK_UNROLL
        for (int i = 0; i < per_load; ++i)
          walk.tables[i] = tables + (place + (walks.go_down ? i : 0)) / walks.box_width;
        follow(walk, count);
      }
    }
  }

  struct Walk {
    const char* next;
    Index step;
    std::uint32_t* tables[per_load];  ///< For each cell of a load.
  };

  KOKKOS_FUNCTION void follow(Walk& walk, std::uint32_t count) const {
    constexpr int in_flight = Packed ? 32 / per_load : sizeof(Bits) == 8 ? 8 : 16;
    GRIDCHECK_NO_UNROLL
    for (; count >= in_flight; count -= in_flight) add<in_flight>(walk);
    add_rest<in_flight / 2>(walk, count);
  }

  template <int Count>
  KOKKOS_FUNCTION void add_rest(Walk& walk, std::uint32_t count) const {
    if ((count & Count) != 0) add<Count>(walk);
    if constexpr (Count > 1) add_rest<Count / 2>(walk, count);
  }

  /// Marks the next loads, without a test for each cell if all are values.
  template <int Count>
  KOKKOS_FUNCTION void add(Walk& walk) const {
    Wide loaded[Count * Loads::words];
    GRIDCHECK_UNROLL
    for (int k = 0; k < Count; ++k, walk.next += walk.step)
      decoder.load(walk.next, loaded + k * Loads::words);
    Wide digest = 0;
    GRIDCHECK_UNROLL
    for (const Wide above : loaded) digest = decoder.digest(digest, above);
    if (!decoder.are_values(digest)) return add_each<Count>(walk, loaded);
    GRIDCHECK_UNROLL
    for (int k = 0; k < Count * per_load; ++k) {
      const int i = k % Loads::per_word;
      const auto code = static_cast<std::uint32_t>(loaded[k / Loads::per_word] >> i * Loads::bits);
      const std::uint32_t own = Packed ? static_cast<Bits>(code) : code;
      team_add(word(walk.tables[k % per_load], own / 32), bit_of_word(code));
    }
  }

  template <int Count>
  KOKKOS_FUNCTION void add_each(const Walk& walk, const Wide* loaded) const {
    GRIDCHECK_UNROLL
    for (int i = 0; i < per_load; ++i) {
      std::uint32_t others = 0;
      std::uint32_t blank = 0;
      GRIDCHECK_UNROLL
      for (int k = i; k < Count * per_load; k += per_load) {
        const Wide distance = decoder.distance(loaded[k / Loads::per_word], i % Loads::per_word);
        const auto code = static_cast<std::uint32_t>(distance);
        if (distance < decoder.values) {
          team_add(word(walk.tables[i], code / 32), bit_of_word(code));
        } else {
          ++others;
          blank += distance == decoder.blank ? 1 : 0;
        }
      }
      if (blank != 0) team_add(word(walk.tables[i], words + blanks), blank);
      if (others != blank) team_add(word(walk.tables[i], words + strays), others - blank);
    }
  }

  KOKKOS_FUNCTION void count_marks(const Team& team, std::uint32_t* tables) const {
    const auto boxes = static_cast<std::uint32_t>(strips.per_strip);
    const std::uint32_t sharing = (team_threads - 1) / boxes + 1;
    strided(team, boxes * sharing, [&](std::uint32_t i) {
      std::uint32_t* const table = tables + i % boxes;
      std::uint32_t set = 0;
      GRIDCHECK_NO_UNROLL
      for (int k = static_cast<int>(i / boxes); k < words; k += static_cast<int>(sharing))
        set += bits_in_word(*word(table, k));
      if (set != 0) team_add(word(table, words + distinct), set);
    });
  }

  KOKKOS_FUNCTION void finish(const Strip& strip, int k, std::uint32_t* counters) const {
    const Index unmarked = volume(strips.shape) - *word(counters, distinct);
    excess[strips.slot(strip, k)] = unmarked - *word(counters, blanks);
    if (unmarked != 0) add_to_total(&findings->suspects, 1);
    if (*word(counters, blanks) != 0 || *word(counters, strays) != 0)
      add_to_total(&findings->mixed, 1);
  }
};

/// Whether the lines of each strip are whole, aligned pairs of words.
bool has_whole_pairs(const Strips& strips) {
  const Tile& tile = strips.tile;
  const Index per_pair = Index{sizeof(WordPair)} / size_of(tile.type);
  bool are_whole =
      tile.stride[last_axis] == 1 &&
      reinterpret_cast<std::uintptr_t>(tile.address(strips.cells.offset)) % sizeof(WordPair) == 0 &&
      strips.cells.extent[last_axis] % per_pair == 0 &&
      strips.size[last_axis] * strips.shape[last_axis] % per_pair == 0;
  for (int axis = 0; axis < last_axis; ++axis)
    are_whole = are_whole && (strips.cells.extent[axis] == 1 || tile.stride[axis] % per_pair == 0);
  return are_whole;
}

/// A sum of keys is two 32-bit words, and a carry.
template <class Bits>
struct SumKeys {
  Strips strips;
  DeviceDecoder<Bits> decoder;
  const std::uint64_t* keys;
  std::uint64_t* totals;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* const shared = team_scratch<Strip>(team, Index{sizeof(Strip)} + 8 * strips.per_strip);
    auto* const sums = reinterpret_cast<std::uint32_t*>(shared + 1);
    strips.for_each(team, *shared, [&](const Strip& strip) {
      strided(team, 2 * strip.count, [&](int i) { sums[i] = 0; });
      team.team_barrier();
      // A thread keeps its sum in a register for as long as it stays in one group.
      std::uint32_t group = 0;
      std::uint64_t sum = 0;
      const auto flush = [&] {
        const auto low = static_cast<std::uint32_t>(sum);
        const std::uint32_t carry = team_add(&sums[2 * group], low) + low < low ? 1 : 0;
        team_add(&sums[2 * group + 1], static_cast<std::uint32_t>(sum >> 32U) + carry);
        sum = 0;
      };
      strips.read<Bits>(team, strip, [&](std::uint32_t k, Bits cell, bool wanted) {
        if (!wanted) return;
        if (k != group) flush();
        group = k;
        sum += keys[decoder.code(cell)];
      });
      flush();
      team.team_barrier();
      strided(team, strip.count, [&](int k) {
        totals[strips.slot(strip, k)] += sums[2 * k] | std::uint64_t{sums[2 * k + 1]} << 32U;
      });
      team.team_barrier();
    });
  }
};

}  // namespace

Screened screen_groups(Arena& arena, Index bytes, const Tile& tile, const Point& shape,
                       const Region& groups, Index* excess) {
  static const std::string label = "gridcheck::screen::team::groups";
  static const std::string packed_label = label + "::packed";
  static const std::string far_label = label + "::far";
  const TeamScreenSizes sizes{tile.alphabet.size};
  const Index fitting = greater(0, team_scratch_bytes() - Index{sizeof(Strip)}) / sizes.table();
  const Strips strips(tile, cells_of(groups, shape), shape, groups, fitting - 1, Index{1} << 18);
  const Arena::Frame frame(arena);
  auto* const findings = arena.take<Findings>(bytes / Index{sizeof(Findings)});
  arena.space().zero(findings, sizeof *findings);
  auto* const far_tables = reinterpret_cast<std::uint32_t*>(findings + 1);
  const auto words = static_cast<int>(2 * words_per_group(sizes.values));
  const auto launch = [&](const std::string& name, Index teams, const auto& kernel) {
    for_teams(arena.space(), name, lesser(teams, strips.count), kernel.scratch_bytes, kernel);
  };
  with_unsigned(size_of(tile.type), [&](auto bits) {
    using Bits = decltype(bits);
    const DeviceDecoder<Bits> decoder(tile);
    const LoadDecoder<Bits, false> single(decoder);
    if (fitting == 0) {
      const Index teams = (bytes - Index{sizeof(Findings)}) / sizes.table();
      return launch(
          far_label, lesser(teams, most_teams),
          MarkGroups<Bits, false, true>{strips, single, excess, words, far_tables, findings});
    }
    if constexpr (sizeof(Bits) < 4) {
      const LoadDecoder<Bits, true> several(decoder);
      if (several.can_be_packed() && has_whole_pairs(strips))
        return launch(
            packed_label, most_teams,
            MarkGroups<Bits, true, false>{strips, several, excess, words, nullptr, findings});
    }
    launch(label, most_teams,
           MarkGroups<Bits, false, false>{strips, single, excess, words, nullptr, findings});
  });
  const Findings found = *arena.download(findings, 1);
  return {found.suspects == 0, found.mixed == 0};
}

void add_keys(const Space& space, const Tile& tile, const std::uint64_t* keys,
              const std::vector<KeySums>& families) {
  static const std::string label = "gridcheck::fingerprint::team";
  const Index fitting = lesser(128, (team_scratch_bytes() - Index{sizeof(Strip)}) / 8);
  for (const KeySums& family : families) {
    const Strips strips(tile, tile.region, family.shape, {{}, family.lattice}, fitting);
    if (strips.count == 0) continue;
    with_unsigned(size_of(tile.type), [&](auto bits) {
      for_teams(
          space, label, lesser(strips.count, most_teams),
          Index{sizeof(Strip)} + 8 * strips.per_strip,
          SumKeys<decltype(bits)>{strips, DeviceDecoder<decltype(bits)>(tile), keys, family.sums});
    });
  }
}

}  // namespace gridcheck::detail::device
