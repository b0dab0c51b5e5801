// The check of batches. Each rank checks its own boards alone, and only the tallies meet.
#include <algorithm>
#include <optional>

#include <gridcheck/validate.hpp>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/local_block.hpp"
#include "driver/check.hpp"
#include "grid/histogram/cells.hpp"
#include "grid/local.hpp"
#include "grid/setup.hpp"
#include "grid/suspects.hpp"

namespace gridcheck {

namespace detail {

namespace {

/// One of the caller's arrays of results, or nothing.
template <class T>
struct Target {
  Target(const std::optional<Output<T>>& output, const char* what, const LocalBlock& block) {
    if (!output) return;
    const Array& array = Access::array(*output);
    const Index length = checked_length(array, what);
    if (length != block.cells.region.extent[0]) {
      fail("the batch has {} boards, but there is room for {} {}", block.cells.region.extent[0],
           length, what);
    }
    data = static_cast<T*>(const_cast<void*>(array.data));
    on_device = array.on_device;
    if (on_device) Space::require_device();
  }

  /// Takes the results of some boards from the host.
  void store(const Space& space, const Region& boards, const T* results) const {
    if (data == nullptr) return;
    space.copy(data + boards.offset[0], on_device, results, false,
               boards.extent[0] * static_cast<Index>(sizeof(T)));
  }

  bool is_writable_from(const Space& space) const {
    return data == nullptr || on_device == space.on_device();
  }

  T* data = nullptr;
  bool on_device = false;
};

Plan plan_batch(const CompiledRules& grid, const LocalBlock& block, const Space& space,
                const Options& options, bool screen_writes_results) {
  Request request = request_for(grid, block, space, options);
  request.screen_writes_results = screen_writes_results;
  request.boards = block.cells.region.extent[0];
  return make_plan(grid, request);
}

/// One rank's boards.
class LocalBatch {
 public:
  LocalBatch(const Context& context, const Batch& batch, const Results& results)
      : grid_(Access::grid(batch.rules())),
        block_(local_block(batch)),
        statuses_(Access::statuses(results), "statuses", block_),
        violations_(Access::violation_counts(results), "violation counts", block_),
        blanks_(Access::blank_counts(results), "blank counts", block_),
        space_(context.space()),
        workspace_(space_, grid_,
                   plan_batch(grid_, block_, space_, context.options, screen_writes_results())) {
    if (workspace_.plan.screens_boards) rules_.emplace(grid_);
  }

  Tally check() {
    const Region& all = block_.cells.region;
    if (workspace_.plan.board_screen_suffices) return screen(all, statuses_.data, blanks_.data);
    Tally tally;
    const Index most = workspace_.plan.memory.slots;
    for (Index first = 0; first < all.end(0); first += most) {
      check(all.along(0, first, lesser(first + most, all.end(0))), tally);
    }
    return tally;
  }

 private:
  /// Whether a board that the screen passes has no violation in this family.
  bool screen_clears(const GroupSet& family) const {
    return rules_ && family.only_forbids_repeats(grid_.alphabet().size);
  }

  bool screen_writes_results() const {
    return violations_.data == nullptr && statuses_.is_writable_from(space_) &&
           blanks_.is_writable_from(space_);
  }

  Tally screen(const Region& boards, Status* statuses, Index* blanks) {
    return screen_boards(workspace_.arena, workspace_.plan.memory.screen, *rules_, block_, boards,
                         statuses, blanks);
  }

  /// The long way, for as many boards as there are slots.
  void check(const Region& boards, Tally& tally) {
    Arena& arena = workspace_.arena;
    const Arena::Frame frame(arena);
    const Index count = boards.extent[0];
    auto* const screened = arena.take<Status>(count);
    auto* const screened_blanks = arena.take<Index>(count);
    Status* const statuses = arena.host(screened);
    Index* const blanks = arena.host(screened_blanks);
    Index* const violations = arena.host(arena.take<Index>(count));
    std::fill_n(violations, count, 0);
    ViolationCollector collector(boards.offset[0], violations, blanks);

    if (rules_) {
      screen(boards, screened, screened_blanks);
      arena.download(screened, count);
      arena.download(screened_blanks, count);
      count_after_screen(boards, statuses, collector);
    } else {
      count_all(boards, blanks, collector);
    }

    for (Index i = 0; i < count; ++i) {
      const bool invalid = violations[i] > 0 || (rules_ && statuses[i] == Status::invalid);
      statuses[i] = blanks[i] > 0 ? Status::partial : Status::complete;
      if (invalid) statuses[i] = Status::invalid;
      ++(invalid ? tally.invalid : blanks[i] > 0 ? tally.partial : tally.complete);
    }
    statuses_.store(space_, boards, statuses);
    violations_.store(space_, boards, violations);
    blanks_.store(space_, boards, blanks);
    space_.fence();
  }

  void count_after_screen(const Region& boards, const Status* statuses,
                          ViolationCollector& collector) {
    const auto needs_counts = [&](Index i) {
      return violations_.data != nullptr && statuses[i] == Status::invalid;
    };
    count_cell_faults(boards, needs_counts, collector);
    const Comm alone;
    for (int f = 0; f < grid_.family_count(); ++f) {
      const Region lattice{{}, grid_.family(f).lattice};
      const bool cleared = screen_clears(grid_.family(f));
      Suspects suspects(workspace_, alone, f, block_.cells, boards, collector);
      for (Index i = 0; i < boards.extent[0]; ++i) {
        if (!needs_counts(i) && (cleared || statuses[i] == Status::invalid)) continue;
        suspects.add_all(lattice.along(0, boards.offset[0] + i, boards.offset[0] + i + 1));
      }
      suspects.flush();
    }
  }

  void count_all(const Region& boards, Index* blanks, ViolationCollector& collector) {
    const Index count = boards.extent[0];
    if (workspace_.plan.screens_cells) {
      const Arena::Frame frame(workspace_.arena);
      Seen* screened = workspace_.arena.take<Seen>(count);
      screen_cells(space_, block_, boards, 0, count, screened);
      const Seen* seen = workspace_.arena.download(screened, count);
      for (Index i = 0; i < count; ++i) blanks[i] = seen[i].blanks;
      count_cell_faults(
          boards, [&](Index i) { return seen[i].faults > 0; }, collector);
    } else {
      count_cell_faults(
          boards, [](Index) { return true; }, collector, blanks);
    }
    for (int f = 0; f < grid_.family_count(); ++f) {
      const Region lattice{{}, grid_.family(f).lattice};
      check_groups(workspace_, f, block_.cells, lattice.along(0, boards.offset[0], boards.end(0)),
                   collector);
    }
  }

  /// Counts the faulty cells of the chosen boards exactly. Sets their `blanks`, if given.
  void count_cell_faults(const Region& boards, FunctionRef<bool(Index)> chosen,
                         ViolationCollector& collector, Index* blanks = nullptr) {
    Arena& arena = workspace_.arena;
    const Index most =
        workspace_.plan.memory.table / static_cast<Index>(sizeof(CellCounts) + sizeof(Index));
    for (Index i = 0; i < boards.extent[0];) {
      const Arena::Frame frame(arena);
      auto* const ids = arena.take<Index>(most);
      Index* const board = arena.host(ids);
      Index slots = 0;
      for (; i < boards.extent[0] && slots < most; ++i) {
        if (chosen(i)) board[slots++] = boards.offset[0] + i;
      }
      if (slots == 0) return;
      arena.upload(ids, slots);
      const CellCounts* counts =
          count_cells(arena, {workspace_.covered(), ids, slots, boards}, block_);
      for (Index slot = 0; slot < slots; ++slot) {
        collector.add_violations(board[slot], counts[slot].strays + counts[slot].changed);
        if (blanks != nullptr) blanks[board[slot] - boards.offset[0]] = counts[slot].blanks;
      }
    }
  }

  const CompiledRules& grid_;
  LocalBlock block_;
  Target<Status> statuses_;
  Target<Index> violations_;
  Target<Index> blanks_;
  const Space& space_;
  Workspace workspace_;
  std::optional<BoardRules> rules_;
};

class BatchCheck {
 public:
  BatchCheck(Context& context, const Batch& batch, const Results& results) : context_(context) {
    context.begin(
        Operation::batch, [&] { return Access::array(Access::cells(batch)).on_device; },
        same_rules(Access::grid(batch.rules())));
    context.agree([&] { mine_.emplace(context, batch, results); });
  }

  Tally execute() {
    const Tally mine = context_.attempt([&] { return mine_->check(); });
    const auto [invalid, partial, complete] =
        context_.comm().totals(mine.invalid, mine.partial, mine.complete);
    return {invalid, partial, complete};
  }

 private:
  const Context& context_;
  std::optional<LocalBatch> mine_;
};

}  // namespace

Tally validate(SpaceRef space, const Batch& batch, const Results& results, Ranks ranks,
               const Options& options) {
  return run_once<BatchCheck>(space, ranks, options, batch, results);
}

}  // namespace detail

Tally validate(const Batch& batch, const Results& results, MPI_Comm comm, const Options& options) {
  return detail::validate({}, batch, results, comm, options);
}

std::uint64_t scratch_bytes(const Batch& batch, const Options& options) {
  const detail::LocalBlock block = detail::local_block(batch);
  const detail::Space space({}, block.on_device);
  return scratch_bytes(
      detail::plan_batch(detail::Access::grid(batch.rules()), block, space, options, false),
      space.on_device());
}

Tally validate_local(const Batch& batch, const Results& results, const Options& options) {
  return detail::validate({}, batch, results, std::nullopt, options);
}

}  // namespace gridcheck
