// The road for batches. Each rank checks its own boards alone, and only the tallies meet.
#include <algorithm>
#include <optional>

#include <gridcheck/validate.hpp>

#include "histogram/cells.hpp"
#include "rules/access.hpp"
#include "rules/fail.hpp"
#include "rules/held.hpp"
#include "validate/call.hpp"
#include "validate/local.hpp"
#include "validate/suspects.hpp"

namespace gridcheck {

namespace detail {

namespace {

/// One of the caller's arrays of results, or nothing.
template <class T>
struct Target {
  Target(const std::optional<Output<T>>& output, const char* what, const Held& held) {
    if (!output) return;
    const Array& array = Access::array(*output);
    const Index length = checked_length(array, what);
    if (length != held.cells.region.extent[0]) {
      fail("the batch has {} boards, but there is room for {} {}", held.cells.region.extent[0],
           length, what);
    }
    data = static_cast<T*>(const_cast<void*>(array.data));
    on_device = array.on_device;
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

Plan plan_batch(const Grid& grid, const Held& held, const Space& space, const Options& options,
                bool screen_writes_results) {
  Request request;
  request.screen_writes_results = screen_writes_results;
  request.engine = options.engine;
  request.boards = held.cells.region.extent[0];
  request.threads = space.threads();
  request.on_device = space.on_device();
  request.streams = is_worth_streaming(space, held.cells, 1);
  const Index bytes = held.cells.region.size() * size_of(held.cells.type);
  request.budget = memory_budget(grid, options.memory_limit, bytes, space.on_device());
  request.common_budget = request.budget;
  return make_plan(grid, request);
}

class BatchRoad {
 public:
  BatchRoad(SpaceRef given, const Batch& batch, const Results& results, const Options& options)
      : grid_(Access::grid(batch.rules())),
        held_(hold(batch)),
        statuses_(Access::statuses(results), "statuses", held_),
        violations_(Access::violation_counts(results), "violation counts", held_),
        blanks_(Access::blank_counts(results), "blank counts", held_),
        space_(given, held_.on_device),
        shop_(space_, grid_, plan_batch(grid_, held_, space_, options, screen_writes_results())) {
    if (shop_.plan.screens_boards) rules_.emplace(grid_);
  }

  Tally run() {
    const Region& all = held_.cells.region;
    if (shop_.plan.board_screen_suffices) return screen(all, statuses_.data, blanks_.data);
    Tally tally;
    const Index most = shop_.plan.memory.slots;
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
    return screen_boards(shop_.scratch, shop_.plan.memory.screen, *rules_, held_, boards, statuses,
                         blanks);
  }

  /// The long way, for as many boards as there are slots.
  void check(const Region& boards, Tally& tally) {
    Scratch& scratch = shop_.scratch;
    const Scratch::Frame frame(scratch);
    const Index count = boards.extent[0];
    auto* const screened = scratch.take<Status>(count);
    auto* const screened_blanks = scratch.take<Index>(count);
    Status* const statuses = scratch.host(screened);
    Index* const blanks = scratch.host(screened_blanks);
    Index* const violations = scratch.host(scratch.take<Index>(count));
    std::fill_n(violations, count, 0);
    Ledger ledger(boards.offset[0], violations, blanks, 0);

    if (rules_) {
      screen(boards, screened, screened_blanks);
      scratch.download(screened, count);
      scratch.download(screened_blanks, count);
      count_after_screen(boards, statuses, ledger);
    } else {
      count_all(boards, blanks, ledger);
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

  void count_after_screen(const Region& boards, const Status* statuses, Ledger& ledger) {
    const auto needs_counts = [&](Index i) {
      return violations_.data != nullptr && statuses[i] == Status::invalid;
    };
    count_cell_faults(boards, needs_counts, ledger);
    const Comm alone;
    for (int f = 0; f < grid_.family_count(); ++f) {
      const Region lattice{{}, grid_.family(f).lattice};
      const bool cleared = screen_clears(grid_.family(f));
      Suspects suspects(shop_, alone, f, held_.cells, boards, ledger);
      for (Index i = 0; i < boards.extent[0]; ++i) {
        if (!needs_counts(i) && (cleared || statuses[i] == Status::invalid)) continue;
        suspects.add_all(lattice.along(0, boards.offset[0] + i, boards.offset[0] + i + 1));
      }
      suspects.flush();
    }
  }

  void count_all(const Region& boards, Index* blanks, Ledger& ledger) {
    const Index count = boards.extent[0];
    if (shop_.plan.screens_cells) {
      const Scratch::Frame frame(shop_.scratch);
      Seen* screened = shop_.scratch.take<Seen>(count);
      screen_cells(space_, held_, boards, 0, count, screened);
      const Seen* seen = shop_.scratch.download(screened, count);
      for (Index i = 0; i < count; ++i) blanks[i] = seen[i].blanks;
      count_cell_faults(
          boards, [&](Index i) { return seen[i].faults > 0; }, ledger);
    } else {
      count_cell_faults(
          boards, [](Index) { return true; }, ledger, blanks);
    }
    for (int f = 0; f < grid_.family_count(); ++f) {
      const Region lattice{{}, grid_.family(f).lattice};
      check_groups(shop_, f, held_.cells, lattice.along(0, boards.offset[0], boards.end(0)),
                   ledger);
    }
  }

  /// The exact census of the chosen boards. Sets their `blanks`, if given.
  void count_cell_faults(const Region& boards, FunctionRef<bool(Index)> chosen, Ledger& ledger,
                         Index* blanks = nullptr) {
    Scratch& scratch = shop_.scratch;
    const Index most = shop_.plan.memory.table / static_cast<Index>(sizeof(Census) + sizeof(Index));
    for (Index i = 0; i < boards.extent[0];) {
      const Scratch::Frame frame(scratch);
      auto* const ids = scratch.take<Index>(most);
      Index* const board = scratch.host(ids);
      Index slots = 0;
      for (; i < boards.extent[0] && slots < most; ++i) {
        if (chosen(i)) board[slots++] = boards.offset[0] + i;
      }
      if (slots == 0) return;
      scratch.upload(ids, slots);
      const Census* census = take_census(scratch, {shop_.covered(), ids, slots, boards}, held_);
      for (Index slot = 0; slot < slots; ++slot) {
        ledger.add_violations(board[slot], census[slot].strays + census[slot].changed);
        if (blanks != nullptr) blanks[board[slot] - boards.offset[0]] = census[slot].blanks;
      }
    }
  }

  const Grid& grid_;
  Held held_;
  Target<Status> statuses_;
  Target<Index> violations_;
  Target<Index> blanks_;
  Space space_;
  Workshop shop_;
  std::optional<BoardRules> rules_;
};

}  // namespace

Tally validate(SpaceRef space, const Batch& batch, const Results& results, Ranks ranks,
               const Options& options) {
  const Comm comm(ranks, Comm::Use::borrow);
  std::optional<BatchRoad> road;
  comm.agree([&] { road.emplace(space, batch, results, options); },
             {same_purpose(Purpose::batch), same_rules(Access::grid(batch.rules()))});
  const Tally mine = road->run();
  Index totals[] = {mine.invalid, mine.partial, mine.complete};
  comm.sum(totals, 3);
  return {totals[0], totals[1], totals[2]};
}

}  // namespace detail

Tally validate(const Batch& batch, const Results& results, MPI_Comm comm, const Options& options) {
  return detail::validate({}, batch, results, comm, options);
}

std::uint64_t scratch_bytes(const Batch& batch, const Options& options) {
  const detail::Held held = detail::hold(batch);
  const detail::Space space({}, held.on_device);
  return scratch_bytes(
      detail::plan_batch(detail::Access::grid(batch.rules()), held, space, options, false),
      space.on_device());
}

Tally validate_local(const Batch& batch, const Results& results, const Options& options) {
  return detail::validate({}, batch, results, std::nullopt, options);
}

}  // namespace gridcheck
