// The screens for the boxes of a large grid, on a device. A team takes a few neighbouring groups,
// so that even columns are read in coalesced strips, and keeps their bits or sums in its scratch.
#include "plan/sizes.hpp"
#include "screens/decoder.hpp"
#include "screens/device/team.hpp"
#include "screens/tasks.hpp"
#include "screens/variants.hpp"

namespace gridcheck::detail::device {

namespace {

KOKKOS_INLINE_FUNCTION int count_bits(std::uint64_t word) {
  word -= word >> 1U & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + (word >> 2U & 0x3333333333333333U);
  return static_cast<int>(((word + (word >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >>
                          56U);
}

/// The cells of some boxes, cut into tasks of at most `most` boxes.
struct Strips {
  Strips(const Tile& all, const Region& region, const Point& box, const Region& groups, Index most)
      : tile(all),
        decoder(all),
        cells(region),
        shape(box),
        tasks{intersect(groups, boxes_touching(region, box)), all.fastest_axis(region.extent)} {
    const Index coalesced = divide_up(256 / size_of(tile.type), shape[tasks.axis]);
    const Index worthwhile = 16384 / volume(shape);
    tasks.per_task = greater(1, lesser(most, greater(coalesced, worthwhile)));
  }

  /// Calls `visit(k, code)` for each cell of a task's boxes, where k counts those boxes.
  template <class Visit>
  KOKKOS_FUNCTION void for_each_code(const Team& team, const Region& groups,
                                     const Visit& visit) const {
    const int axis = tasks.axis;
    const int size = size_of(tile.type);
    const Region whole = cells_of(groups, shape);
    const Region part = intersect(whole, cells);
    const Index skipped = part.offset[axis] - whole.offset[axis];
    const Index width = shape[axis];
    for_each_word(team, tile, part, axis, [&](const Point&, Index column, int count, Word word) {
      auto k = static_cast<int>((skipped + column) / width);
      Index left = (k + 1) * width - (skipped + column);
      for (; count > 0; --count) {
        visit(k, decoder.code(word.pop(size)));
        if (--left > 0) continue;
        ++k;
        left = width;
      }
    });
  }

  Tile tile;
  Decoder decoder;
  Region cells;
  Point shape;
  GroupTasks tasks;
};

/// Each group has a bit a code. The blank's is never set, and the stray's says "suspect".
struct MarkGroups {
  Strips strips;
  GroupScreen job;
  int words;                 ///< Of 32 bits, for each group.
  std::uint32_t* far_marks;  ///< One group a team, if that is more than its scratch holds.
  Seen* seen;

  KOKKOS_FUNCTION Index scratch_bytes() const {
    return far_marks != nullptr ? 0 : 4 * Index{words} * strips.tasks.per_task;
  }

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* const near_marks = team_scratch<std::uint32_t>(team, scratch_bytes());
    std::uint32_t* const marks =
        far_marks != nullptr ? far_marks + Index{words} * team.league_rank() : near_marks;
    const std::uint32_t stray = strips.decoder.stray_code;
    Index blanks = 0;
    Index faults = 0;
    for (Index task = team.league_rank(); task < strips.tasks.count(); task += team.league_size()) {
      const Region groups = strips.tasks[task];
      const auto count = static_cast<int>(groups.size());
      strided(team, count * words, [&](int i) { marks[i] = 0; });
      team.team_barrier();
      strips.for_each_code(team, groups, [&](int k, std::uint32_t code) {
        const auto set = [&](std::uint32_t bit) {
          return Kokkos::atomic_fetch_or(&marks[k * words + bit / 32], 1U << bit % 32) >> bit % 32 &
                 1U;
        };
        blanks += code == 0 ? 1 : 0;
        faults += code == stray ? 1 : 0;
        if (code == 0) return;
        if (code == stray ? job.needs_all_values : set(code) != 0) set(stray);
      });
      team.team_barrier();
      for (int k = 0; k < count; ++k)
        finish(team, job.groups.number(groups.point(k)), marks + k * words);
      team.team_barrier();
    }
    const Seen total{team_sum(team, blanks), team_sum(team, faults)};
    if (team.team_rank() == 0) seen[team.league_rank()] = total;
  }

  /// A rank that has seen a repeat counts one value more than it has bits, which is all it takes.
  KOKKOS_FUNCTION void finish(const Team& team, Index slot, const std::uint32_t* marks) const {
    const std::uint32_t stray = strips.decoder.stray_code;
    Index excess = marks[stray / 32] >> stray % 32 & 1U;
    if (job.bits != nullptr) {
      Index distinct = 0;
      strided(team, words / 2, [&](int i) {
        std::uint64_t word = marks[2 * i] | std::uint64_t{marks[2 * i + 1]} << 32U;
        if (i == static_cast<int>(stray / 64)) word &= ~(std::uint64_t{1} << stray % 64);
        job.bits[slot * (words / 2) + i] = word;
        distinct += count_bits(word);
      });
      excess += team_sum(team, distinct);
    }
    if (team.team_rank() == 0) job.excess[slot] = excess;
  }
};

/// A sum of keys is two 32-bit words, and a carry.
struct SumKeys {
  Strips strips;
  const std::uint64_t* keys;
  KeySums family;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* const sums = team_scratch<std::uint32_t>(team, 8 * strips.tasks.per_task);
    for (Index task = team.league_rank(); task < strips.tasks.count(); task += team.league_size()) {
      const Region groups = strips.tasks[task];
      const auto count = static_cast<int>(groups.size());
      strided(team, 2 * count, [&](int i) { sums[i] = 0; });
      team.team_barrier();
      // A thread keeps its sum in a register for as long as it stays in one group.
      int group = 0;
      std::uint64_t sum = 0;
      const auto flush = [&] {
        const auto low = static_cast<std::uint32_t>(sum);
        const std::uint32_t carry =
            Kokkos::atomic_fetch_add(&sums[2 * group], low) + low < low ? 1 : 0;
        Kokkos::atomic_add(&sums[2 * group + 1], static_cast<std::uint32_t>(sum >> 32U) + carry);
        sum = 0;
      };
      strips.for_each_code(team, groups, [&](int k, std::uint32_t code) {
        if (k != group) flush();
        group = k;
        sum += keys[code];
      });
      flush();
      team.team_barrier();
      strided(team, count, [&](int k) {
        family.sums[Region{{}, family.lattice}.number(groups.point(k))] +=
            sums[2 * k] | std::uint64_t{sums[2 * k + 1]} << 32U;
      });
      team.team_barrier();
    }
  }
};

struct SubtractBits {
  const std::uint64_t* bits;
  Index words;
  Index rows;
  Index* excess;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    for (Index row = team.league_rank(); row < rows; row += team.league_size()) {
      Index mine = 0;
      strided(team, words, [&](Index i) { mine += count_bits(bits[row * words + i]); });
      const Index total = team_sum(team, mine);
      if (team.team_rank() == 0) excess[row] -= total;
    }
  }
};

}  // namespace

Index queue_group_screen(const Space& space, Seen* memory, Index bytes, const GroupScreen& job) {
  static const std::string near = "gridcheck::screen::team::groups";
  static const std::string far = "gridcheck::screen::team::groups::far";
  const Index table = TeamScreenSizes{job.tile.alphabet.size}.table();
  const Index fitting = team_scratch_bytes() / table;
  const Strips strips(job.tile, job.cells, job.shape, job.groups, fitting);
  const Index room = bytes / (Index{sizeof(Seen)} + (fitting > 0 ? 0 : round_up(table, 16)));
  const Index teams = lesser(strips.tasks.count(), lesser(TeamScreenSizes::most_teams, room));
  auto* const far_marks = fitting > 0 ? nullptr : reinterpret_cast<std::uint32_t*>(memory + teams);
  const MarkGroups kernel{strips, job, static_cast<int>(table / 4), far_marks, memory};
  for_teams(space, fitting > 0 ? near : far, teams, kernel.scratch_bytes(), kernel);
  return teams;
}

void subtract_bits(const Space& space, const std::uint64_t* bits, Index words, Index rows,
                   Index* excess) {
  static const std::string label = "gridcheck::screen::team::count_bits";
  for_teams(space, label, lesser(rows, TeamScreenSizes::most_teams), 0,
            SubtractBits{bits, words, rows, excess});
}

void add_keys(const Space& space, const Tile& tile, const Region& region, const std::uint64_t* keys,
              const std::vector<KeySums>& families) {
  static const std::string label = "gridcheck::fingerprint::team";
  for (const KeySums& family : families) {
    const Strips strips(tile, region, family.shape, {{}, family.lattice}, 128);
    for_teams(space, label, lesser(strips.tasks.count(), TeamScreenSizes::most_teams),
              8 * strips.tasks.per_task, SumKeys{strips, keys, family});
  }
}

}  // namespace gridcheck::detail::device
