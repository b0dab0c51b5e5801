// How host threads share regions: each is cut into blocks, which are handed out in order.
#pragma once

#include <atomic>
#include <string>

#include "checks/grid/tiling.hpp"
#include "exec/space.hpp"

namespace gridcheck::detail::host {

/// As many as are worth waking.
inline int workers_for(const Space& space, Index cells) {
  return static_cast<int>(lesser(space.threads(), 1 + cells / 32768));
}

class BlockQueue {
 public:
  /// The two functions must outlive it.
  BlockQueue(Index regions, FunctionRef<Region(Index)> region_of,
             FunctionRef<Point(const Region&)> shape_of, bool column_major, int workers)
      : regions_(regions),
        region_of_(region_of),
        shape_of_(shape_of),
        column_major_(column_major),
        workers_(workers) {
    for (Index i = 0; i < regions && workers > 1; ++i) blocks_ += tiling(i).size();
    if (workers == 1) blocks_ = regions > 0 ? INT64_MAX : 0;
  }

  /// Runs `work(worker)`, which should drain() the queue, on threads.
  void share(const Space& space, const std::string& label, FunctionRef<void(int)> work) {
    space.share(label, lesser(workers_, blocks_), workers_, [&](int worker, Index, Index) {
      if (next_ < blocks_) work(worker);
    });
  }

  /// Calls `visit(number of the region, block)` for blocks that no other thread has taken.
  void drain(FunctionRef<void(Index, const Region&)> visit) {
    Index region = -1;
    Index before = 0;
    Tiling blocks({}, unit_extent, false);
    // Shrinking portions: long streams for the prefetcher at first, an even finish at last.
    for (Index begin = next_; begin < blocks_; begin = next_) {
      const Index end =
          workers_ == 1 ? blocks_ : begin + divide_up(blocks_ - begin, 4 * Index{workers_});
      if (!next_.compare_exchange_weak(begin, end)) continue;
      for (Index n = begin; n < end; ++n) {
        while (n - before >= blocks.size()) {
          before += blocks.size();
          if (++region == regions_) return;
          blocks = tiling(region);
        }
        visit(region, blocks[n - before]);
      }
    }
  }

 private:
  Tiling tiling(Index i) const {
    const Region region = region_of_(i);
    return {region, region.empty() ? unit_extent : shape_of_(region), column_major_};
  }

  Index regions_;
  FunctionRef<Region(Index)> region_of_;
  FunctionRef<Point(const Region&)> shape_of_;
  bool column_major_;
  int workers_;
  Index blocks_ = 0;
  std::atomic<Index> next_{0};
};

}  // namespace gridcheck::detail::host
