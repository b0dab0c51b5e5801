#include "checks/grid/shared_lists.hpp"

#include <algorithm>
#include <cassert>

#include "checks/grid/histogram/group_histogram.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/plan/ownership.hpp"
#include "checks/grid/plan/sizes.hpp"

namespace gridcheck::detail {

SharedLists::SharedLists(const Comm& comm, const Groups& lists, const Tiles& own, FamilyPlan& plan)
    : comm_(comm), code_(code_bytes(lists.values)), gathers_(plan.is_fast) {
  std::vector<std::uint64_t> bits;
  comm.agree([&] {
    bits.resize(divide_up(lists.per_board(), 64));
    plan.groups = lists_within(lists, own, bits);
  });
  comm.merge_bits(bits.data(), static_cast<Index>(bits.size()));
  comm.agree([&] {
    offsets_ = {0};
    for (Index word = 0; word < static_cast<Index>(bits.size()); ++word) {
      for (std::uint64_t rest = ~bits[word]; rest != 0; rest &= rest - 1) {
        const Index list = 64 * word + __builtin_ctzll(rest);
        if (list >= lists.per_board()) break;
        ids_.push_back(list);
        offsets_.push_back(offsets_.back() + lists.size(list));
      }
    }
  });
}

// Vectors may be read beyond the last code.
Index SharedLists::bytes(Index room) const {
  return gathers_ && !ids_.empty() ? lesser(room, round_up(offsets_.back() * code_, 64) + 128) : 0;
}

bool SharedLists::check(Workspace& workspace, int family, Collector& collector) const {
  if (ids_.empty()) return true;
  const Phase phase("gridcheck::exchange");
  const Index room = (bytes(workspace.plan.message_room) - 128) / code_;
  const auto count = static_cast<Index>(ids_.size());
  GroupHistogram histogram(workspace, comm_, family, {workspace.cells.own()}, collector);
  bool is_clear = true;
  for (Index begin = 0, end = 0; begin < count; begin = end) {
    end = std::upper_bound(offsets_.begin() + begin, offsets_.end(), offsets_[begin] + room) -
          offsets_.begin() - 1;
    if (end > begin) {
      is_clear = check_gathered(workspace, family, begin, end, collector) && is_clear;
    } else {
      histogram.add(ids_[begin]);
      end = begin + 1;
      is_clear = false;
    }
  }
  histogram.flush();
  return is_clear;
}

bool SharedLists::check_gathered(Workspace& workspace, int family, Index begin, Index end,
                                 Collector& collector) const {
  const host::GatheredLists lists{&ids_[begin], &offsets_[begin + 1], end - begin,
                                  workspace.exchange};
  auto* const words = reinterpret_cast<std::uint64_t*>(workspace.exchange);
  const Index used = divide_up((offsets_[end] - offsets_[begin]) * code_, 8);
  assert(8 * used + cache_line <= workspace.plan.memory.exchange);
  comm_.attempt([&] { host::gather_lists(workspace, family, lists); });
  comm_.merge_bits(words, used);

  return comm_.attempt([&] {
    const Tiles own{workspace.cells.own().on_host()};
    const Region all = Region{{}, unit_extent}.along(axes - 1, 0, lists.count);
    if (workspace.request.marks) {
      // Each rank marks its own cells, also in the lists that another counts.
      Collector ignored(0);
      host::check_lists({workspace, family, own, {&all, 1}, ignored}, &lists);
    }
    const Region mine = slab(all, axes - 1, comm_.size(), comm_.rank());
    return host::check_lists({workspace, family, own, {&mine, 1}, collector}, &lists);
  });
}

}  // namespace gridcheck::detail
