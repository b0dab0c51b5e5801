#pragma once

#include <atomic>
#include <cassert>
#include <string>

#include "checks/grid/host/blocks.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/host/table_counter.hpp"

namespace gridcheck::detail::host {

/// What the threads of one GroupJob have in common.
struct Team {
  explicit Team(const GroupJob& given)
      : job(given),
        family(job.workspace.grid.family(job.family)),
        column_major(job.workspace.request.column_major),
        sizes(
            WorkerSizes(family, job.workspace.plan.cells, column_major, job.workspace.request.marks)
                .within(job.workspace.plan.memory.kernels)) {
    Index anchors = 0;
    for (const Region& region : job.groups) anchors += region.size();
    const Index count = greater(1, family.per_board());
    const Index each =
        family.is_list() ? divide_up(family.offsets[family.per_board()], count) : family.largest;
    const Index bytes = job.workspace.plan.memory.kernels;
    const Index cells = lesser(anchors, Index{1} << 30) * lesser(each, 1 << 30);
    workers = static_cast<int>(
        lesser(lesser(workers_for(job.workspace.space(), cells), greater(anchors, 1)),
               bytes / sizes.least()));
    if (sizes.widest_strip() > 0) {
      // Fewer threads with strips beat more without.
      const Index narrowest = sizes.least() + 32 * sizes.strip_column_bytes();
      if (narrowest <= bytes) workers = static_cast<int>(lesser(workers, bytes / narrowest));
      const Index fitting = (bytes / workers - sizes.least()) / sizes.strip_column_bytes();
      strip_width = lesser(sizes.widest_strip(), fitting / 32 * 32);
    }
  }

  /// Gives each thread a Checker, which takes the blocks of groups. Returns whether all cells that
  /// they have read hold values.
  template <class Checker, class... Arguments>
  bool run(const std::string& label, FunctionRef<Point(const Region&)> shape_of,
           const Arguments&... arguments) {
    const Arena::Frame frame(job.workspace.arena);
    const Index bytes =
        (sizes.least() + strip_width * sizes.strip_column_bytes()) / cache_line * cache_line;
    assert(sizes.is_possible && workers > 0 &&
           workers * bytes <= job.workspace.plan.memory.kernels);
    auto* const memory = job.workspace.arena.take<std::byte>(workers * bytes);
    const auto region_of = [&](Index i) { return job.groups.first[i]; };
    BlockQueue queue(job.groups.size, region_of, shape_of, column_major, workers);
    queue.share(job.workspace.space(), label, [&](int id) {
      Checker checker(*this, memory + id * bytes, arguments...);
      queue.drain([&](Index, const Region& block) { checker.check(block); });
    });
    return are_all_values;
  }

  const GroupJob& job;
  const GroupSet& family;
  const bool column_major;
  const WorkerSizes sizes;
  int workers;
  Index strip_width = 0;
  std::mutex mutex;
  std::atomic<bool> are_all_values{job.workspace.watches_cells};
};

/// One thread's memory, and the two ways to check groups: by a table, or by comparing in lanes.
template <class Code>
class Worker {
 public:
  using CellOf = typename TableCounter<Code>::CellOf;
  using Take = typename TableCounter<Code>::Take;

  Worker(Team& team, std::byte* memory);

 protected:
  /// Groups of one size, with one in each lane.
  struct Lanes {
    int size;
    Index count;
    /// Writes the numbers of the groups in some lanes.
    FunctionRef<void(Index first, Index count, Index* numbers)> number;
    FunctionRef<Point(Index lane, Index member)> cell_of;
    Index lowest;                   ///< No number is below it.
    bool ascend;                    ///< Whether the numbers do.
    const Code* is_live = nullptr;  ///< If set, only the lanes where it is all ones have groups.
    /// If set, all members lie in `codes_`, and a repeat is marked at the same place here.
    std::uint8_t* marks = nullptr;
  };

  /// `members[j]` has the j-th code of each lane.
  void compare(const Code* const* members, const Lanes& lanes);

  /// Likewise where a lane's j-th code is `codes[anchors[lane] + pattern[j]]`. `step` is the
  /// constant distance of the anchors, which then start at 0; or 0 if there is none.
  void compare(const Code* codes, const std::uint32_t* anchors, Index step,
               const std::uint32_t* pattern, const Lanes& lanes);

  /// Writes the numbers of the k-th groups of some anchors of a region, in the order of memory.
  void number_anchors(const Region& anchors, Index k, Index first, Index count,
                      Index* numbers) const;

  /// Must be given all codes that are read.
  void note(const Code* codes, Index count) const {
    if (team_.are_all_values && !are_values(codes, count, family_.values))
      team_.are_all_values = false;
  }

  Team& team_;
  const Groups& family_;
  const Tiles& tiles_;
  const WorkerSizes& sizes_;
  Findings found_;
  Code* codes_;
  Code* spare_;
  Code* third_;
  std::uint32_t* places_;
  std::byte* rest_;  ///< What follows the table.
  TableCounter<Code> counter_;

 private:
  void mark_repeats(const Code* const* members, const Lanes& lanes, Index first, Index count,
                    const Code* too_many);
  void explain(const Code* const* members, const Lanes& lanes, Index lane, Index group);
};

}  // namespace gridcheck::detail::host
