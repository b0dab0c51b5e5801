// The check of batches. Each rank checks its own boards alone, and only the tallies meet.
#include <algorithm>
#include <optional>

#include <gridcheck/validate.hpp>

#include "checks/grid/access.hpp"
#include "checks/grid/device/kernels.hpp"
#include "checks/grid/histogram/group_histogram.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/local.hpp"
#include "checks/grid/local_block.hpp"
#include "checks/grid/setup.hpp"
#include "core/column.hpp"
#include "core/fail.hpp"
#include "driver/check.hpp"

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

Request request_for(const CompiledRules& grid, const LocalCells& cells, const Space& space,
                    const Options& options) {
  Request request;
  request.boards = cells.blocks[0].cells.region.extent[0];
  describe_rank(grid, cells, space, options, request);
  return request;
}

/// One rank's boards.
class LocalBatch {
 public:
  LocalBatch(const Context& context, const Batch& batch, const Results& results)
      : grid_(GridAccess::grid(batch.rules())),
        block_(cells_.blocks.emplace_back(local_block(batch))),
        statuses_(GridAccess::statuses(results), "statuses", block_),
        violations_(GridAccess::violation_counts(results), "violation counts", block_),
        blanks_(GridAccess::blank_counts(results), "blank counts", block_),
        space_(context.space()),
        request_(request_for(grid_, cells_, space_, context.options)) {
    if (violations_.data != nullptr && violations_.data == blanks_.data)
      fail("the blank counts would overwrite the violation counts: give each its own array");
    request_.kernel_writes_results = statuses_.is_writable_from(space_) &&
                                     violations_.is_writable_from(space_) &&
                                     blanks_.is_writable_from(space_);
    request_.counts_violations = violations_.data != nullptr;
    plan_ = make_plan(grid_, request_);
    if (!plan_.stacks_suffice) {
      cells_.index({});
      cells_.upload(space_);
    }
    workspace_.emplace(context.budget(), grid_, request_, plan_, cells_);
  }

  Tally check() {
    const Region& all = block_.cells.region;
    if (all.empty()) return {};
    if (plan_.stacks_suffice)
      return check_stacks(all, {statuses_.data, violations_.data, blanks_.data});
    Tally tally;
    for (Index first = 0; first < all.end(0); first += plan_.memory.slots)
      check(all.along(0, first, lesser(first + plan_.memory.slots, all.end(0))), tally);
    return tally;
  }

 private:
  Tally check_stacks(const Region& boards, const host::BoardResults& results) {
    if (!space_.on_device()) return host::check_boards(*workspace_, boards, results);
    return device::screen_boards(workspace_->arena, *grid_.board_rules(), block_, boards,
                                 results.statuses, results.blanks);
  }

  /// The long way, for as many boards as there are slots.
  void check(const Region& boards, Tally& tally) {
    Arena& arena = workspace_->arena;
    const Arena::Frame frame(arena);
    const Index count = boards.extent[0];
    auto* const screened = arena.take<Status>(count);
    Status* const statuses = arena.host(screened);
    Index* const blanks = arena.host(arena.take<Index>(count));
    Index* const violations = arena.host(arena.take<Index>(count));
    std::fill_n(statuses, count, Status::complete);
    std::fill_n(blanks, count, 0);
    std::fill_n(violations, count, 0);
    Collector collector(boards.offset[0], violations, blanks);

    if (plan_.takes_stacks && !space_.on_device()) {
      static_cast<void>(check_stacks(boards, {statuses, violations, blanks}));
    } else if (plan_.takes_stacks) {
      static_cast<void>(check_stacks(boards, {screened, nullptr, nullptr}));
      count_after_screen(boards, arena.download(screened, count), collector);
    } else {
      count_all(boards, collector);
    }

    for (Index i = 0; i < count; ++i) {
      const bool invalid = violations[i] > 0 || statuses[i] == Status::invalid;
      statuses[i] = blanks[i] > 0 ? Status::partial : Status::complete;
      if (invalid) statuses[i] = Status::invalid;
      ++(invalid ? tally.invalid : blanks[i] > 0 ? tally.partial : tally.complete);
    }
    statuses_.store(space_, boards, statuses);
    violations_.store(space_, boards, violations);
    blanks_.store(space_, boards, blanks);
    space_.fence();
  }

  Region anchors_of(int family, Index first_board, Index end_board) const {
    return Region{{}, grid_.family(family).lattice}.along(0, first_board, end_board);
  }

  void count_after_screen(const Region& boards, const Status* statuses, Collector& collector) {
    check_cells(*workspace_, boards, collector);
    const Comm alone;
    for (int f = 0; f < grid_.family_count(); ++f) {
      const bool is_cleared = grid_.family(f).only_forbids_repeats();
      GroupHistogram histogram(*workspace_, alone, f, {cells_.own()}, collector);
      for (Index i = 0; i < boards.extent[0]; ++i) {
        if (statuses[i] == Status::invalid ? request_.counts_violations : !is_cleared)
          histogram.add_all(anchors_of(f, boards.offset[0] + i, boards.offset[0] + i + 1));
      }
      histogram.flush();
    }
  }

  void count_all(const Region& boards, Collector& collector) {
    check_cells(*workspace_, boards, collector);
    for (int f = 0; f < grid_.family_count(); ++f) {
      const Region anchors = anchors_of(f, boards.offset[0], boards.end(0));
      if (!anchors.empty()) check_groups(*workspace_, f, {cells_.own()}, {&anchors, 1}, collector);
    }
  }

  const CompiledRules& grid_;
  LocalCells cells_;
  const LocalBlock& block_;
  Target<Status> statuses_;
  Target<Index> violations_;
  Target<Index> blanks_;
  const Space& space_;
  Request request_;
  Plan plan_;
  std::optional<Workspace> workspace_;
};

class BatchCheck {
 public:
  BatchCheck(Context& context, const Batch& batch, const Results& results) : context_(context) {
    context.begin(
        Operation::batch, [&] { return Access::array(GridAccess::cells(batch)).on_device; },
        same_rules(GridAccess::grid(batch.rules())));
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
  detail::LocalCells cells;
  const detail::Space space({}, cells.blocks.emplace_back(detail::local_block(batch)).on_device);
  const detail::CompiledRules& grid = detail::GridAccess::grid(batch.rules());
  return detail::Arena::cost(
      space, make_plan(grid, detail::request_for(grid, cells, space, options)).memory.total());
}

Tally validate_local(const Batch& batch, const Results& results, const Options& options) {
  return detail::validate({}, batch, results, std::nullopt, options);
}

}  // namespace gridcheck
