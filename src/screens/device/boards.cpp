// The screen for batches on a device. A team copies a stack of boards into its scratch as byte
// codes, with coalesced loads, and then each thread judges one, with its groups' bits in registers.
#include <algorithm>

#include "screens/decoder.hpp"
#include "screens/device/team.hpp"
#include "screens/variants.hpp"

namespace gridcheck::detail::device {

namespace {

using Code = std::uint8_t;

/// Added to the code of a cell that is off its given.
constexpr Code changed = 0x80;

/// What is known of one board.
struct Judgement {
  std::uint32_t twice = 0;
  Code highest = 0;
  int blanks = 0;
};

KOKKOS_INLINE_FUNCTION std::uint32_t bit_of(Code code) {
  return code == 0 ? 0 : 1U << (code - 1U) % 32;
}

/// Unrolled, this reads each cell once. Bit 0 is the blank's here.
KOKKOS_INLINE_FUNCTION Judgement judge_classic(const Code* board) {
  std::uint32_t columns[9] = {};
  std::uint32_t twice = 0;
  std::uint32_t any = 0;
  std::uint32_t all_codes = 0;
  for (int band = 0; band < 3; ++band) {
    std::uint32_t boxes[3] = {};
    for (int r = 0; r < 3; ++r, board += 9) {
      std::uint32_t row = 0;
      for (int c = 0; c < 9; ++c) {
        const std::uint32_t bit = 1U << board[c] % 32;
        all_codes |= board[c];
        twice |= bit & (row | columns[c] | boxes[c / 3]);
        row |= bit;
        columns[c] |= bit;
        boxes[c / 3] |= bit;
      }
      any |= row;
    }
  }
  return {twice >> 1U | any >> 10U | all_codes >> 5U, 0, static_cast<int>(any & 1U)};
}

struct JudgeBoards {
  Held held;
  Decoder decoder;
  Region boards;
  bool dense;     ///< The cells are row-major, with no gaps,
  bool in_place;  ///< and are aligned byte codes already.
  bool classic;
  int cells;
  int stack;
  int groups;
  int hole_count;
  const std::uint16_t* sizes;  ///< BoardRules' sizes, holes and members, one after another.
  Status* statuses;
  Index* blanks;
  std::uint32_t* tally;  ///< Partial and complete.

  /// `Plain` is for classic boards that are read in place.
  template <bool Plain>
  KOKKOS_FUNCTION void run(const Team& team) const {
    Code* const codes = team_scratch<Code>(team, Index{stack} * cells);
    const Index first = Index{team.league_rank()} * stack;
    const Region mine = boards.along(0, boards.offset[0] + first,
                                     lesser(boards.offset[0] + first + stack, boards.end(0)));
    if (Plain || in_place) {
      copy_codes(team, mine, codes);
    } else {
      load_codes(team, mine, codes);
    }
    team.team_barrier();

    Index counts = 0;  // Partial boards in the low half, and complete ones in the high.
    strided(team, static_cast<int>(mine.extent[0]), [&](int i) {
      const Judgement found =
          Plain || classic ? judge_classic(codes + i * cells) : judge(codes + i * cells);
      const bool invalid = found.twice != 0 || found.highest > held.cells.alphabet.size;
      const Status status =
          invalid ? Status::invalid : (found.blanks > 0 ? Status::partial : Status::complete);
      if (statuses != nullptr) statuses[first + i] = status;
      if (blanks != nullptr) blanks[first + i] = found.blanks;
      counts += invalid ? 0 : Index{1} << (found.blanks > 0 ? 0 : 32);
    });
    counts = team_sum(team, counts);
    if (team.team_rank() != 0) return;
    Kokkos::atomic_add(&tally[0], static_cast<std::uint32_t>(counts));
    Kokkos::atomic_add(&tally[1], static_cast<std::uint32_t>(counts >> 32));
  }

  KOKKOS_FUNCTION void copy_codes(const Team& team, const Region& mine, Code* codes) const {
    const int count = static_cast<int>(mine.extent[0]) * cells;
    const auto* from = reinterpret_cast<const Code*>(held.cells.address(mine.offset));
    strided(team, count / 16, [&](int i) {
      reinterpret_cast<Word*>(codes)[i] = reinterpret_cast<const Word*>(from)[i];
    });
    strided(team, count % 16, [&](int i) { codes[count - 1 - i] = from[count - 1 - i]; });
  }

  KOKKOS_FUNCTION void load_codes(const Team& team, const Region& mine, Code* codes) const {
    const auto count = static_cast<int>(mine.size());
    Tile tile = held.cells;
    Region region = mine;
    if (dense) {  // Then they are one long line.
      tile = {tile.address(mine.offset),
              tile.type,
              {{}, {{1, 1, 1, 1, count}}},
              {{0, 0, 0, 0, 1}},
              tile.alphabet};
      region = tile.region;
    }
    const int axis = tile.fastest_axis(region.extent);
    const int size = size_of(tile.type);
    const Index step = dense_strides(region.extent)[axis];
    for_each_word(team, tile, region, axis, [&](const Point& line, Index column, int n, Word word) {
      for (Index i = region.number(line) + column * step; n > 0; --n, i += step) {
        codes[i] = static_cast<Code>(decoder.code(word.pop(size)));
      }
    });
    if (!held.has_givens) return;
    team.team_barrier();
    strided(team, count, [&](int i) {
      const Index given = held.givens.code(mine.point(i));
      if (held.givens.alphabet.is_value(given) && given != codes[i]) codes[i] |= changed;
    });
  }

  KOKKOS_FUNCTION Judgement judge(Code* board) const {
    const std::uint16_t* holes = sizes + groups;
    for (int i = 0; i < hole_count; ++i) board[holes[i]] = 1;  // In no group, a value is harmless.
    Judgement found;
    const Code changed_blank = held.has_givens ? Code{changed} : Code{0};
    for (int cell = 0; cell < cells; ++cell) {
      found.highest = board[cell] > found.highest ? board[cell] : found.highest;
      found.blanks += board[cell] == 0 || board[cell] == changed_blank ? 1 : 0;
    }
    const std::uint16_t* member = holes + hole_count;
    for (int group = 0; group < groups; ++group) {
      std::uint32_t seen = 0;
      for (const std::uint16_t* end = member + sizes[group]; member != end; ++member) {
        const std::uint32_t bit = *member < cells ? bit_of(board[*member]) : 0;
        found.twice |= seen & bit;
        seen |= bit;
      }
    }
    return found;
  }
};

/// The plain case is a kernel of its own, as it needs far fewer registers.
template <bool Plain>
struct Kernel {
  JudgeBoards job;

  KOKKOS_FUNCTION void operator()(const Team& team) const { job.run<Plain>(team); }
};

}  // namespace

Tally screen_boards(Scratch& scratch, Index /*bytes*/, const BoardRules& rules, const Held& held,
                    const Region& boards, Status* statuses, Index* blanks) {
  static const std::string label = "gridcheck::screen::team::boards";
  const Scratch::Frame frame(scratch);
  const auto listed =
      static_cast<Index>(rules.sizes.size() + rules.holes.size() + rules.members.size());
  auto* const lists = scratch.take<std::uint16_t>(listed);
  std::uint16_t* next = scratch.host(lists);
  for (const auto* list : {&rules.sizes, &rules.holes, &rules.members})
    next = std::copy(list->begin(), list->end(), next);
  scratch.upload(lists, listed);

  // A multiple of 16 boards keeps every stack aligned like the first.
  const Index stack =
      std::clamp<Index>(team_scratch_bytes() / rules.cells / 16 * 16, 16, team_threads);
  const Tile& tile = held.cells;
  const bool dense = tile.dense_from() == 0;
  const bool aligned = reinterpret_cast<std::uintptr_t>(tile.address(boards.offset)) % 16 == 0;
  JudgeBoards kernel{held,
                     Decoder(tile),
                     boards,
                     dense,
                     dense && aligned && tile.holds_byte_codes() && !held.has_givens,
                     rules.classic && blanks == nullptr,
                     rules.cells,
                     static_cast<int>(stack),
                     static_cast<int>(rules.sizes.size()),
                     static_cast<int>(rules.holes.size()),
                     lists,
                     nullptr,
                     nullptr,
                     scratch.take<std::uint32_t>(2)};

  // No launch has more boards than its 32-bit tally can count.
  const Index most = stack << 22;
  Tally tally;
  for (Index done = 0; done < boards.extent[0]; done += most) {
    kernel.boards = boards.along(0, boards.offset[0] + done,
                                 lesser(boards.offset[0] + done + most, boards.end(0)));
    kernel.statuses = statuses != nullptr ? statuses + done : nullptr;
    kernel.blanks = blanks != nullptr ? blanks + done : nullptr;
    scratch.space().zero(kernel.tally, 8);
    const Index teams = divide_up(kernel.boards.extent[0], stack);
    if (kernel.in_place && kernel.classic) {
      for_teams(scratch.space(), label, teams, stack * rules.cells, Kernel<true>{kernel});
    } else {
      for_teams(scratch.space(), label, teams, stack * rules.cells, Kernel<false>{kernel});
    }
    const std::uint32_t* counts = scratch.download(kernel.tally, 2);
    tally.partial += counts[0];
    tally.complete += counts[1];
  }
  tally.invalid = boards.extent[0] - tally.partial - tally.complete;
  return tally;
}

}  // namespace gridcheck::detail::device
