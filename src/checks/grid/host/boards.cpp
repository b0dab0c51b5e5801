// Batches of small boards: stacks of them become codes, and each vector lane judges one board.
#include <algorithm>
#include <atomic>
#include <cassert>

#include "checks/grid/givens.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/host/lanes.hpp"
#include "checks/grid/host/vector_kernels.hpp"
#include "checks/grid/plan/sizes.hpp"
#include "core/prefetch.hpp"

namespace gridcheck::detail::host {

namespace {

constexpr Index stack = StackSizes::stack;

/// Hands out stacks of a batch's boards as codes. The boards that a short stack lacks are blank.
template <class Code>
class StackReader {
 public:
  explicit StackReader(const Tile& tile)
      : tile_(tile),
        stride_(dense_strides(tile.region.extent)),
        cells_(stride_[0]),
        is_board_fastest_(tile.fastest_axis(tile.region.extent) == 0),
        is_dense_(tile.is_dense()),
        // A vector load takes 16 cells, and must not run past the caller's last board.
        in_place_(sizeof(Code) == 1 && is_dense_ && tile.holds_byte_codes() && cells_ >= 16) {}

  bool is_board_fastest() const { return is_board_fastest_; }

  /// Board after board: the caller's own memory if that is such codes already, else `buffer`. Any
  /// code above the values' is a stray there.
  const Code* read(Index first, Index count, Code* buffer) const {
    if (in_place_ && count == stack) return address(first);
    std::fill(buffer + count * cells_, buffer + stack * cells_, 0);
    decode(tile_, tile_.region.along(0, first, first + count), buffer, stride_, stack_bytes());
    return buffer;
  }

  /// Cell after cell.
  void line_up(Index first, Index count, Code* buffer, Code* lined_up) const {
    if (is_board_fastest_) {
      if (count < stack) std::fill_n(lined_up, stack * cells_, 0);
      Point stride = cells_of(stride_, {{0, stack, stack, stack, stack}}).offset;
      stride[0] = 1;
      return decode(tile_, tile_.region.along(0, first, first + count), lined_up, stride,
                    2 * stack_bytes());
    }
    std::fill(buffer + count * cells_, buffer + stack * cells_, 0);
    decode(tile_, tile_.region.along(0, first, first + count), buffer, stride_, stack_bytes());
    vector_kernels().transpose(sizeof(Code), buffer, stack, cells_, lined_up, stack);
  }

  /// What to prefetch while the stack that starts at `first` is judged.
  const Code* next(Index first, const Code* otherwise) const {
    return is_dense_ && first + 3 * stack <= tile_.region.end(0) ? address(first + 2 * stack)
                                                                 : otherwise;
  }

  Index stack_bytes() const { return stack * tile_.stride[0] * size_of(tile_.type); }

 private:
  const Code* address(Index board) const {
    return reinterpret_cast<const Code*>(tile_.address({{board}}));
  }

  const Tile& tile_;
  Point stride_;
  Index cells_;
  bool is_board_fastest_;
  bool is_dense_;
  bool in_place_;
};

/// Copies codes, but makes a stray of each that is off its given.
void apply_givens(const std::uint8_t* codes, const std::uint8_t* givens, Index count,
                  std::uint8_t values, Index ahead, std::uint8_t* out) {
  vectorized([=](auto) {
    for (Index begin = 0; begin < count; begin += 64) {
      prefetch(givens + begin, ahead);
      std::uint8_t block[64];  // `out` may be `codes`.
      for (Index i = 0; i < 64; ++i) {
        const std::uint8_t code = codes[begin + i];
        const std::uint8_t given = givens[begin + i];
        block[i] = (is_value(given, values) ? given : code) == code ? code : 0xff;
      }
      std::memcpy(out + begin, block, sizeof block);
    }
  });
}

template <class Code>
class StackChecker {
 public:
  StackChecker(const Workspace& workspace, const BoardResults& results, std::byte* memory)
      : workspace_(workspace),
        rules_(*workspace.grid.board_rules()),
        first_value_(workspace.grid.values.first()),
        has_givens_(workspace.cells.blocks[0].has_givens),
        cells_(workspace.cells.blocks[0].cells),
        givens_(has_givens_ ? workspace.cells.blocks[0].givens : workspace.cells.blocks[0].cells),
        counts_violations_(results.violations != nullptr),
        has_screen_(StackSizes::has_screen(rules_) && vector_kernels().screen_stack != nullptr),
        only_screens_(has_screen_ && rules_.only_forbids_repeats && !counts_violations_ &&
                      results.blanks == nullptr && rules_.holes.empty()) {
    for (Code** buffer : {&buffer_, &codes_, &given_codes_, &scratch_}) {
      *buffer = reinterpret_cast<Code*>(memory);
      memory += StackSizes{rules_.cells, rules_.values}.buffer_bytes();
    }
  }

  void check(Index first, Index count) {
    if constexpr (sizeof(Code) == 1) {
      if (only_screens_) return screen(first, count);
    }
    cells_.line_up(first, count, buffer_, codes_);
    if (has_givens_) givens_.line_up(first, count, buffer_, given_codes_);
    // A hole is in no group, so any value is harmless there.
    for (const Index hole : rules_.holes) {
      std::fill_n(codes_ + hole * stack, stack, 1);
      std::fill_n(given_codes_ + hole * stack, stack, 0);
    }
    if (has_givens_) check_givens(given_codes_, first, true);
    count_cells();
    // Where the screen finds repeats, only a count of them is worth comparing those groups.
    bool is_screened = false;
    if constexpr (sizeof(Code) == 1) {
      if (has_screen_)
        vector_kernels().screen_stack(rules_, codes_, true, codes_, scratch_, statuses);
      is_screened = has_screen_ && (!counts_violations_ ||
                                    std::count(statuses, statuses + stack, Status::invalid) == 0);
    }
    if (!is_screened || !rules_.only_forbids_repeats) count_groups(is_screened);
    for (Index i = 0; i < stack; ++i) {
      const bool is_invalid = violations[i] > 0 || (is_screened && statuses[i] == Status::invalid);
      statuses[i] =
          is_invalid ? Status::invalid : (blanks[i] > 0 ? Status::partial : Status::complete);
    }
  }

  // Of the last stack.
  Status statuses[stack];
  Index violations[stack];
  Index blanks[stack];

 private:
  void screen(Index first, Index count) {
    const bool lines_up = cells_.is_board_fastest();
    const auto read = [&](const StackReader<Code>& reader, Code* buffer) -> const Code* {
      if (!lines_up) return reader.read(first, count, buffer);
      reader.line_up(first, count, buffer_, buffer);
      return buffer;
    };
    const Code* codes = read(cells_, codes_);
    if (has_givens_) {
      const Code* const givens = read(givens_, given_codes_);
      apply_givens(codes, givens, stack * rules_.cells, static_cast<Code>(rules_.values),
                   givens_.stack_bytes(), codes_);
      check_givens(givens, first, lines_up);
      codes = codes_;
    }
    vector_kernels().screen_stack(rules_, codes, lines_up, cells_.next(first, codes), scratch_,
                                  statuses);
  }

  void check_givens(const Code* givens, Index first, bool are_lined_up) const {
    const Index cells = rules_.cells;
    const Index i = find_stray(givens, stack * cells, rules_.values);
    const Tile& tile = workspace_.cells.blocks[0].givens;
    if (i == stack * cells || !is_stray_given(tile.alphabet, static_cast<Index>(givens[i]))) return;
    Point cell = workspace_.grid.region().point(are_lined_up ? i / stack : i % cells);
    cell[0] = first + (are_lined_up ? i % stack : i / cells);
    refuse_given(workspace_.space(), tile, workspace_.grid.extent, cell);
  }

  void count_cells() {
    std::fill_n(violations, stack, 0);
    std::fill_n(blanks, stack, 0);
    vectorized([&, values = static_cast<Code>(rules_.values), all = codes_,
                all_givens = given_codes_](auto) {
      constexpr Index most = 127;  // Twice that fits a byte.
      for (Index first = 0; first < rules_.cells; first += most) {
        Code blank[stack] = {};
        Code wrong[stack] = {};
        for (Index cell = first; cell < lesser(first + most, rules_.cells); ++cell) {
          const Code* const codes = all + cell * stack;
          const Code* const givens = all_givens + cell * stack;
          for (Index i = 0; i < stack; ++i) blank[i] += codes[i] == 0 ? 1 : 0;
          for (Index i = 0; i < stack; ++i) wrong[i] += codes[i] > values ? 1 : 0;
          if (!has_givens_) continue;
          for (Index i = 0; i < stack; ++i)
            wrong[i] += (is_value(givens[i], values) ? givens[i] : codes[i]) != codes[i] ? 1 : 0;
        }
        for (Index i = 0; i < stack; ++i) blanks[i] += static_cast<Index>(blank[i]);
        for (Index i = 0; i < stack; ++i) violations[i] += static_cast<Index>(wrong[i]);
      }
    });
  }

  /// Compares the sums in their own width. Returns false if it cannot, as where there is a stray.
  bool count_wrong_sums(const LaneTotals<Code, stack>& totals, const BoardRules::Group& group,
                        std::uint32_t* __restrict counts) const {
    typename LaneTotals<Code, stack>::Sum above = 0;
    if (__builtin_sub_overflow(*group.sum, group.size * first_value_, &above)) return false;
    Code strays = 0;
    for (Index i = 0; i < stack; ++i)
      strays |= (totals.filled[i] ^ static_cast<Code>(group.size)) & totals.is_full[i];
    if (strays != 0) return false;
    for (Index i = 0; i < stack; ++i)
      counts[i] += static_cast<std::uint32_t>(totals.above[i] != above) & totals.is_full[i];
    return true;
  }

  void count_groups(bool is_screened) {
    vectorized([&, values = rules_.values, codes = codes_](auto bytes) {
      LaneTotals<Code, stack> totals;
      Index found[stack] = {};
      std::uint32_t narrow[stack] = {};
      for (const BoardRules::Group& group : rules_.groups) {
        if (is_screened && group.only_forbids_repeats) continue;
        const auto member = [codes, cells = rules_.members.data() + group.first](int j) {
          return codes + cells[j] * stack;
        };
        totals.template compare<bytes>(member, group.size, stack, values, group.bounds,
                                       group.sum.has_value());
        for (Index i = 0; i < stack; ++i)
          narrow[i] += static_cast<std::uint32_t>(totals.too_many[i]);
        if (group.bounds.at_least > 0) {
          for (Index i = 0; i < stack; ++i) found[i] += totals.too_few(i, values);
        }
        if (!group.sum) continue;
        totals.template add_up<bytes>(member, group.size, stack, values);
        if (count_wrong_sums(totals, group, narrow)) continue;
        for (Index i = 0, sum = *group.sum; i < stack; ++i)
          found[i] += Index{totals.is_full[i] != 0} & Index{totals.sum(i, first_value_) != sum};
      }
      for (Index i = 0; i < stack; ++i) violations[i] += found[i] + narrow[i];
    });
  }

  const Workspace& workspace_;
  const BoardRules& rules_;
  std::int64_t first_value_;
  bool has_givens_;
  StackReader<Code> cells_;
  StackReader<Code> givens_;
  bool counts_violations_;
  bool has_screen_;
  bool only_screens_;
  Code* buffer_ = nullptr;
  Code* codes_ = nullptr;
  Code* given_codes_ = nullptr;
  Code* scratch_ = nullptr;
};

/// A fixed `count` makes all of this a few vector instructions.
template <class Checker, class Count>
void store(const Checker& checker, Count count, const BoardResults& results, Index at,
           Tally& tally) {
  std::uint8_t partial = 0;
  std::uint8_t complete = 0;
  for (Index i = 0; i < count; ++i) {
    partial += static_cast<std::uint8_t>(checker.statuses[i]) & 1U;
    complete += static_cast<std::uint8_t>(checker.statuses[i]) >> 1U;
  }
  tally.partial += partial;
  tally.complete += complete;
  if (results.statuses != nullptr)
    std::copy_n(checker.statuses, Index{count}, results.statuses + at);
  if (results.violations != nullptr)
    std::copy_n(checker.violations, Index{count}, results.violations + at);
  if (results.blanks != nullptr) std::copy_n(checker.blanks, Index{count}, results.blanks + at);
}

}  // namespace

Tally check_boards(Workspace& workspace, const Region& boards, const BoardResults& results) {
  const std::string label = std::string("gridcheck::boards::") + name_of(instruction_set());
  const StackSizes sizes{workspace.grid.cell_count(), workspace.grid.alphabet().size};
  const auto workers = static_cast<int>(
      lesser(workspace.space().threads(), workspace.plan.memory.kernels / sizes.total()));
  assert(workers > 0);
  const Arena::Frame frame(workspace.arena);
  auto* const memory = workspace.arena.take<std::byte>(workers * sizes.total());
  std::atomic<Index> partial{0};
  std::atomic<Index> complete{0};
  workspace.space().share(
      label, divide_up(boards.extent[0], stack), workers, [&](int worker, Index begin, Index end) {
        with_unsigned(code_bytes(sizes.values), [&](auto code) {
          StackChecker<decltype(code)> checker(workspace, results, memory + worker * sizes.total());
          Tally tally;
          for (Index at = begin * stack; at < end * stack; at += stack) {
            const Index count = lesser(stack, boards.extent[0] - at);
            checker.check(boards.offset[0] + at, count);
            count == stack
                ? store(checker, std::integral_constant<Index, stack>(), results, at, tally)
                : store(checker, count, results, at, tally);
          }
          partial += tally.partial;
          complete += tally.complete;
        });
      });
  return {boards.extent[0] - partial - complete, partial, complete};
}

}  // namespace gridcheck::detail::host
