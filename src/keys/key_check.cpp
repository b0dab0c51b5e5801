// The check of IDs: census -> screen -> histogram of the suspect buckets -> report.
#include "keys/id_histogram.hpp"

#include <algorithm>

#include "core/access.hpp"
#include "grid/plan/sizes.hpp"
#include "keys/device_screens.hpp"
#include "keys/host_screens.hpp"
#include "keys/screens.hpp"

namespace gridcheck::detail {

namespace {

class KeyCheck {
 public:
  KeyCheck(SpaceRef space, const Ids& ids, Ranks ranks, const Options& options)
      : call_(space, ranks, options, Operation::ids, same_ids(ids), 1,
              [&] {
                list_ = list_of(ids);
                KeyRankInfo info{list_.ids.size, list_.ids.size};
                info.on_device = list_.ids.on_device;
                return info;
              }),
        comm_(call_.comm),
        space_(*call_.space),
        first_(call_.plan->first(comm_.rank())),
        buckets_{call_.small->take_zeros<std::uint32_t>(Buckets::words)} {}

  Report run() {
    const bool screens = call_.options.engine == Engine::automatic;
    const IdCensus mine = census(screens);
    const IdCensus all = merged(mine);
    if (mine.strays > 0) enter_strays(mine.strays);

    const bool screened = all.live < 2 || (screens && screen_ids(call_, list_, all, buckets_));
    const Index surplus = count_suspects(all.live, share_suspects(screened));
    if (list_.exact) enter_missing(all.live - surplus);
    return report();
  }

 private:
  static Same same_ids(const Ids& ids) {
    const bool is_u64 = Access::type(Access::ids(ids)) == CellType::u64;
    return {mix(digest_of(ids), is_u64 ? 1 : 0),
            "the IDs differ between ranks in ignoring(), in exactly() or in being unsigned 64-bit"};
  }

  IdCensus census(bool screens) {
    if (!screens) return take_census(*call_.small, list_);
    return space_.on_device() ? device::screen_census(*call_.small, list_)
                              : screen_census(space_, list_);
  }

  IdCensus merged(const IdCensus& mine) const {
    Index live = mine.live;
    Index ends[] = {~mine.lowest, mine.highest};
    comm_.sum(&live, 1);
    comm_.max(ends, 2);
    return {live, 0, ~ends[0], ends[1]};
  }

  void enter_strays(Index count) {
    call_.collector.add_violations(0, count);
    if (call_.options.max_violations == 0) return;
    call_.distributor->read(stray_ids(space_, list_), [&](const Record& record) {
      call_.collector.offer({Kind::out_of_range, -1, first_ + record.cell, record.value, 1});
    });
  }

  /// Makes a bucket suspect on all ranks if it is on any, or if no screen ran. Returns how many
  /// are.
  Index share_suspects(bool screened) {
    std::uint32_t* words = call_.small->download(buckets_.suspect, Buckets::words);
    if (screened) {
      comm_.bit_or(words, Buckets::words);
    } else {
      std::fill_n(words, Buckets::words, ~0U);
    }
    call_.small->upload(buckets_.suspect, Buckets::words);
    Index count = 0;
    for (Index i = 0; i < Buckets::words; ++i) count += __builtin_popcount(words[i]);
    return count;
  }

  /// Returns how many IDs all ranks have beyond the first of each.
  Index count_suspects(Index live, Index buckets) {
    if (buckets == 0) return 0;
    const Index expected = divide_up(live, Buckets::count) * buckets / comm_.size();
    std::optional<KeyTable> table;
    call_.make_table(table, KeyPlan::slots_for(lesser(live, 2 * expected + 1000)),
                     call_.plan->table_room(comm_.rank()), Key::group_value);
    const RecordSource source = suspect_ids(space_, list_, buckets_, comm_.size(), true);
    Index surplus = 0;
    for_each_slice([&](const HashSlice& slice) {
      if (!call_.fill(*table, source, {slice, {}})) return false;
      surplus += call_.enter_repeats(*table);
      return true;
    });
    comm_.sum(&surplus, 1);
    return surplus;
  }

  void enter_missing(Index distinct) {
    const Index missing = list_.high - list_.low + 1 - distinct;
    if (comm_.rank() == 0) call_.collector.add_violations(0, missing);
    auto wanted =
        static_cast<Index>(std::min<std::uint64_t>(missing, call_.options.max_violations));
    if (wanted == 0) return;

    // The lowest missing IDs are among these, however large the range is.
    const Index span = distinct + wanted;
    Index per_rank = round_up(divide_up(span, comm_.size()), 512);
    for (int rank = 0; rank < comm_.size(); ++rank) {
      const Index bytes =
          call_.plan->table_room(rank) / copies_of_scratch(call_.plan->info(rank).on_device);
      per_rank = lesser(per_rank, lesser(bytes, Index{1} << 40) / cache_line * 512);
    }
    std::optional<Arena> arena;
    comm_.agree([&] { arena.emplace(space_, per_rank / 8); });
    for (Index done = 0; done < span && wanted > 0; done += per_rank * comm_.size()) {
      Index found = list_missing(*arena, done, per_rank, span);
      comm_.sum(&found, 1);
      wanted -= found;
    }
  }

  /// Each rank takes `per_rank` keys of the range, from its `done`-th on, and offers those that no
  /// rank has. Returns how many the collector took.
  Index list_missing(Arena& arena, Index done, Index per_rank, Index span) {
    const Arena::Frame frame(arena);
    auto* const bits = arena.take_zeros<std::uint32_t>(per_rank / 32);
    call_.distributor->deliver(
        ids_by_range(space_, list_, list_.low + done, per_rank, comm_.size()),
        [&](const Record* records, Index count) {
          mark_values(space_, records, count, bits);
          return true;
        });
    const std::uint32_t* present = arena.download(bits, per_rank / 32);
    const Index first = done + per_rank * comm_.rank();
    Index found = 0;
    for (Index i = 0; i < lesser(per_rank, span - first); ++i) {
      if ((present[i / 32] >> i % 32 & 1U) != 0) continue;
      if (!call_.collector.offer({Kind::too_few, 0, 0, list_.low + (first + i), 0})) break;
      ++found;
    }
    return found;
  }

  Report report() {
    std::vector<Violation> listed = call_.list(
        [&](auto& /*violations*/) { return suspect_ids(space_, list_, buckets_, 1, false); },
        first_);
    for (Violation& violation : listed) {
      violation.value ^= list_.order;
      for (const Index cell : violation.cells) {
        const int rank = call_.plan->rank_of(cell);
        violation.places.push_back({rank, cell - call_.plan->first(rank)});
      }
    }
    return Access::report(0, call_.violations, std::move(listed));
  }

  IdList list_;
  KeyCall call_;
  const Comm& comm_;
  const Space& space_;
  Index first_;  ///< The number of this rank's first slot among all.
  Buckets buckets_;
};

}  // namespace

Report validate(SpaceRef space, const Ids& ids, Ranks ranks, const Options& options) {
  return KeyCheck(space, ids, ranks, options).run();
}

}  // namespace gridcheck::detail
