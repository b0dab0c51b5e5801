#include "keys/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "comm/record_stream.hpp"
#include "core/fail.hpp"
#include "core/tuning.hpp"
#include "grid/plan/sizes.hpp"

namespace gridcheck::detail {

namespace {

constexpr Index least_batch = 16;
constexpr Index least_tables = 2 * KeyPlan::least_slots * KeyPlan::slot_bytes;

/// One thread for this many IDs or more.
int workers(const KeyRankInfo& info) {
  return static_cast<int>(lesser(info.threads, 1 + info.count / 8192));
}

BinPlan bins_for(const KeyPlan& plan, Index passes) {
  // A bin's table stays in the second-level cache, and so do the ends of all bins while dealing.
  constexpr Index ids_per_bin = 32768;
  constexpr Index most_bins = 2048;
  const int ranks = plan.ranks();
  const Index wanted = std::clamp<Index>(plan.first(ranks) / passes / ids_per_bin, 1, most_bins);
  BinPlan bins;
  bins.passes = passes;
  bins.per_round = ranks == 1 ? wanted : std::clamp<Index>(wanted / ranks, 1, 16);
  bins.rounds = divide_up(wanted, bins.per_round * ranks);
  bins.segments.resize(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    const int count = workers(plan.info(rank));
    const Index mean = divide_up(plan.info(rank).count, count * bins.bins() * passes);
    // What does not fit a segment is suspect. That costs a pass, so it must be rare.
    const auto spread = static_cast<Index>(6 * std::sqrt(static_cast<double>(mean)));
    // An odd number of cache lines spreads the ends of the bins over the cache's sets.
    bins.segments[rank] = {count, 8 * (divide_up(mean + spread + 8, 8) | 1)};
    bins.gathered_words += bins.bin_words(rank);
  }
  for (bins.table_slots = 16; bins.table_slots < 3 * bins.gathered_words;) bins.table_slots *= 2;
  return bins;
}

}  // namespace

KeyPlan::KeyPlan(std::vector<KeyRankInfo> infos, int streams)
    : infos_(std::move(infos)), firsts_{0}, streams_(streams) {
  for (const KeyRankInfo& info : infos_) {
    firsts_.push_back(firsts_.back() + info.count);
    average_work_ += info.work;
  }
  average_work_ = divide_up(average_work_, ranks());

  // A device wants few launches, the host a batch that stays in its cache, and many ranks large
  // messages.
  batch_ = lesser(greater(Index{1} << (infos_[0].on_device ? 20 : 16), Index{4096} * ranks()),
                  tuning().max_message_bytes / record_bytes - ranks());
  for (int rank = 0; rank < ranks(); ++rank) {
    const Index least = overhead(rank, least_batch) + least_tables;
    if (budget(rank) < least) {
      fail("the memory limit of {} bytes is too low: this needs at least {} bytes", budget(rank),
           least);
    }
    const Index per_record = overhead(rank, 1) - overhead(rank, 0);
    batch_ = lesser(batch_, least_batch + (budget(rank) - least) / 4 / per_record);
  }
  batch_ = greater(2, lesser(batch_, least_batch + 2 * average_work_));
}

int KeyPlan::rank_of(Index number) const {
  return static_cast<int>(std::upper_bound(firsts_.begin(), firsts_.end(), number) -
                          firsts_.begin()) -
         1;
}

Index KeyPlan::budget(int rank) const {
  const KeyRankInfo& info = infos_[rank];
  if (info.limit != 0) return static_cast<Index>(std::min<std::uint64_t>(info.limit, max_size));
  return 64'000'000 + 16 * greater(info.work, average_work_);
}

Index KeyPlan::overhead(int rank, Index batch) const {
  return (infos_[rank].limit != 0 ? infos_[rank].taken : 0) +
         (small_bytes + streams_ * RecordStream::bytes(batch, ranks())) *
             copies_of_scratch(infos_[rank].on_device);
}

Index KeyPlan::screen_room(int rank) const {
  return table_room(rank) / copies_of_scratch(infos_[rank].on_device) - 8 * cache_line;
}

Index KeyPlan::table_room(int rank) const { return budget(rank) - overhead(rank, batch_); }

BitmapPlan plan_bitmap(const KeyPlan& plan, const IdCensus& all, int rank) {
  const auto last =
      static_cast<std::uint64_t>(all.highest) - static_cast<std::uint64_t>(all.lowest);
  // No larger than a rank's share of the IDs themselves.
  if (last / 64 > static_cast<std::uint64_t>(plan.average_work())) return {};
  BitmapPlan bitmap{round_up(static_cast<Index>(last / 64) + 1, plan.ranks())};
  if (plan.ranks() > 1 && 8 * bitmap.words > tuning().max_message_bytes) return {};
  for (int other = 0; other < plan.ranks(); ++other) {
    if (bitmap.bytes(plan.ranks()) > plan.screen_room(other)) return {};
  }
  if (plan.info(rank).on_device) return bitmap;
  const Index spare = (plan.screen_room(rank) - bitmap.bytes(plan.ranks())) / (8 * bitmap.words);
  const Index worthwhile = plan.info(rank).count / bitmap.words;
  bitmap.copies = static_cast<int>(lesser(workers(plan.info(rank)), 1 + lesser(spare, worthwhile)));
  return bitmap;
}

Index BinPlan::bytes(int rank) const {
  const Index received = segments.size() > 1 ? per_round * gathered_words : 0;
  return 8 * (bins() * bin_words(rank) + received) +
         segments[rank].count * (8 * bins() + 4 * table_slots);
}

TagPlan plan_tags(const KeyPlan& plan) {
  // Half full, on average.
  const Index wanted = 2 * plan.average_work() + 64;
  Index room = lesser(wanted, Index{1} << 31);
  for (int rank = 0; rank < plan.ranks(); ++rank)
    room = lesser(room, plan.table_room(rank) / 4 - 8 * cache_line);
  TagPlan tags{1, greater(room, 1)};
  while (tags.passes * tags.slots < wanted) tags.passes *= 2;
  return tags;
}

BinPlan plan_bins(const KeyPlan& plan) {
  for (Index passes = 1; passes <= 256; passes *= 2) {
    BinPlan bins = bins_for(plan, passes);
    bool fits = true;
    for (int rank = 0; rank < plan.ranks(); ++rank) {
      const Index words = greater(plan.ranks() * bins.bin_words(rank), bins.gathered_words);
      fits = fits && bins.bytes(rank) <= plan.screen_room(rank) &&
             (plan.ranks() == 1 || 8 * bins.per_round * words <= tuning().max_message_bytes);
    }
    if (fits) return bins;
  }
  return {};
}

}  // namespace gridcheck::detail
