// The check of IDs: census -> screen -> histogram of the suspect buckets -> report.
#include "keys/id_histogram.hpp"

#include <algorithm>

#include "core/access.hpp"
#include "driver/check.hpp"
#include "grid/plan/sizes.hpp"
#include "grid/screens/host/kernels.hpp"
#include "keys/device_screens.hpp"
#include "keys/host_screens.hpp"
#include "keys/screens.hpp"

namespace gridcheck::detail {

namespace {

class KeyCheck {
 public:
  KeyCheck(Context& context, const Ids& ids)
      : context_(context),
        collector_(context.options.max_violations),
        workspace_(begin(context, ids)),
        comm_(workspace_.comm),
        space_(workspace_.space()),
        first_(workspace_.plan->first(comm_.rank())),
        buckets_{workspace_.small->take<std::uint32_t>(Buckets::words)} {}

  Report execute() {
    const bool screens = workspace_.options.engine == Engine::automatic;
    comm_.attempt([&] { space_.zero(buckets_.suspect, 4 * Buckets::words); });
    const IdCensus mine = comm_.attempt([&] { return census(screens); });
    const IdCensus all = merged(mine);
    if (mine.strays > 0) comm_.attempt([&] { enter_strays(mine.strays); });

    const bool screened = all.live < 2 || (screens && screen_ids(workspace_, list_, all, buckets_));
    const Index surplus = count_suspects(all.live, share_suspects(screened));
    if (list_.exact) enter_missing(all.live - surplus);
    return report();
  }

 private:
  KeyWorkspace begin(Context& context, const Ids& ids) {
    std::vector<KeyRankInfo> infos;
    const auto inspect = [&] {
      list_ = list_of(ids);
      host::kernels();  // It may throw, and must do so before the ranks go ahead.
      infos.resize(context.comm().size());
      return list_.ids.on_device;
    };
    context.begin(Operation::ids, inspect, same_ids(ids), context.same_options());
    KeyRankInfo mine{list_.ids.size, list_.ids.size};
    mine.on_device = list_.ids.on_device;
    return {context, mine, std::move(infos), 1, collector_};
  }

  static Same same_ids(const Ids& ids) {
    const bool is_u64 = Access::type(Access::ids(ids)) == CellType::u64;
    return {mix(digest_of(ids), is_u64 ? 1 : 0),
            "the IDs differ between ranks in ignoring(), in exactly() or in being unsigned 64-bit"};
  }

  IdCensus census(bool screens) {
    if (!screens) return take_census(*workspace_.small, list_);
    return space_.on_device() ? device::screen_census(*workspace_.small, list_)
                              : screen_census(space_, list_);
  }

  IdCensus merged(const IdCensus& mine) const {
    const Index live = comm_.totals(mine.live)[0];
    Index ends[] = {~mine.lowest, mine.highest};
    comm_.max(ends, 2);
    return {live, 0, ~ends[0], ends[1]};
  }

  void enter_strays(Index count) {
    workspace_.collector.add_violations(0, count);
    if (workspace_.options.max_violations == 0) return;
    workspace_.stream->read(stray_ids(space_, list_), [&](const Record& record) {
      workspace_.collector.offer({Kind::out_of_range, -1, first_ + record.cell, record.value, 1});
    });
  }

  /// Makes a bucket suspect on all ranks if it is on any, or if no screen ran. Returns how many
  /// are.
  Index share_suspects(bool screened) {
    comm_.attempt([&] { workspace_.small->download(buckets_.suspect, Buckets::words); });
    std::uint32_t* const words = workspace_.small->host(buckets_.suspect);
    if (screened) {
      comm_.bit_or(words, Buckets::words);
    } else {
      std::fill_n(words, Buckets::words, ~0U);
    }
    comm_.attempt([&] { workspace_.small->upload(buckets_.suspect, Buckets::words); });
    Index count = 0;
    for (Index i = 0; i < Buckets::words; ++i) count += __builtin_popcount(words[i]);
    return count;
  }

  /// Returns how many IDs all ranks have beyond the first of each.
  Index count_suspects(Index live, Index buckets) {
    if (buckets == 0) return 0;
    const Index expected = divide_up(live, Buckets::count) * buckets / comm_.size();
    std::optional<KeyTable> table;
    workspace_.make_table(table, KeyPlan::slots_for(lesser(live, 2 * expected + 1000)),
                          workspace_.plan->table_room(comm_.rank()), Key::group_value);
    const auto source = [&] { return suspect_ids(space_, list_, buckets_, comm_.size(), true); };
    const Phase phase("gridcheck::count");
    Index surplus = 0;
    for_each_slice([&](const HashSlice& slice) {
      if (!workspace_.fill(*table, source, {slice, {}})) return false;
      surplus += workspace_.enter_repeats(*table);
      return true;
    });
    return comm_.totals(surplus)[0];
  }

  void enter_missing(Index distinct) {
    const Index missing = list_.high - list_.low + 1 - distinct;
    if (comm_.rank() == 0) workspace_.collector.add_violations(0, missing);
    auto wanted =
        static_cast<Index>(std::min<std::uint64_t>(missing, workspace_.options.max_violations));
    if (wanted == 0) return;

    // The lowest missing IDs are among these, however large the range is.
    const Index span = distinct + wanted;
    Index per_rank = round_up(divide_up(span, comm_.size()), 512);
    for (int rank = 0; rank < comm_.size(); ++rank) {
      const Index bytes = workspace_.plan->table_room(rank) /
                          copies_of_scratch(workspace_.plan->info(rank).on_device);
      per_rank = lesser(per_rank, lesser(bytes, Index{1} << 40) / cache_line * 512);
    }
    std::optional<Arena> arena;
    comm_.agree([&] { arena.emplace(space_, per_rank / 8); });
    for (Index done = 0; done < span && wanted > 0; done += per_rank * comm_.size()) {
      wanted -= comm_.totals(list_missing(*arena, done, per_rank, span))[0];
    }
  }

  /// Each rank takes `per_rank` keys of the range, from its `done`-th on, and offers those that no
  /// rank has. Returns how many the collector took.
  Index list_missing(Arena& arena, Index done, Index per_rank, Index span) {
    const Arena::Frame frame(arena);
    auto* const bits = arena.take<std::uint32_t>(per_rank / 32);
    comm_.attempt([&] { space_.zero(bits, per_rank / 8); });
    workspace_.stream->deliver(
        [&] { return ids_by_range(space_, list_, list_.low + done, per_rank, comm_.size()); },
        [&](const Record* records, Index count) {
          mark_values(space_, records, count, bits);
          return true;
        });
    return comm_.attempt([&] {
      const std::uint32_t* present = arena.download(bits, per_rank / 32);
      const Index first = done + per_rank * comm_.rank();
      Index found = 0;
      for (Index i = 0; i < lesser(per_rank, span - first); ++i) {
        if ((present[i / 32] >> i % 32 & 1U) != 0) continue;
        if (!workspace_.collector.offer({Kind::too_few, 0, 0, list_.low + (first + i), 0})) break;
        ++found;
      }
      return found;
    });
  }

  Report report() {
    const auto label = [&](std::vector<Violation>& listed, Labels& labels) {
      labels.value_noun = "ID";
      labels.unsigned_values.assign(listed.size(), list_.order != 0);
      for (Violation& violation : listed) {
        violation.value ^= list_.order;
        for (const Index cell : violation.cells) {
          const int rank = workspace_.plan->rank_of(cell);
          violation.places.push_back({rank, cell - workspace_.plan->first(rank)});
        }
      }
    };
    const auto locate = [&](const auto& listed, auto& found) {
      workspace_.locate(suspect_ids(space_, list_, buckets_, 1, false), first_, listed, found);
    };
    return build_report(context_, collector_, locate, label);
  }

  const Context& context_;
  IdList list_;
  ViolationCollector collector_;
  KeyWorkspace workspace_;
  const Comm& comm_;
  const Space& space_;
  Index first_;  ///< The number of this rank's first slot among all.
  Buckets buckets_;
};

}  // namespace

Report validate(SpaceRef space, const Ids& ids, Ranks ranks, const Options& options) {
  return run_once<KeyCheck>(space, ranks, options, ids);
}

}  // namespace gridcheck::detail
