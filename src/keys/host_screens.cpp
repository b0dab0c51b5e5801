#include "keys/host_screens.hpp"

#include <algorithm>
#include <mutex>

#include "comm/records.hpp"
#include "core/pieces.hpp"
#include "grid/screens/host/kernels.hpp"

namespace gridcheck::detail {

namespace {

template <class T, class Visit>
void visit_as(const Column& ids, Index begin, Index end, const Visit& visit) {
  const T* data = static_cast<const T*>(ids.data);
  const Index stride = ids.stride;
  for (Index slot = begin; slot < end; ++slot)
    visit(static_cast<std::int64_t>(data[slot * stride]));
}

/// Calls `visit(bits)` for some slots, in a loop that knows their type.
template <class Visit>
void for_each_id(const Column& ids, Index begin, Index end, const Visit& visit) {
  switch (ids.type) {
    case CellType::u64:
    case CellType::i64:
      return visit_as<std::int64_t>(ids, begin, end, visit);
    case CellType::u32:
      return visit_as<std::uint32_t>(ids, begin, end, visit);
    case CellType::i32:
      return visit_as<std::int32_t>(ids, begin, end, visit);
    default:
      for (Index slot = begin; slot < end; ++slot) visit(ids[slot]);
  }
}

/// Calls `visit(key)` for the live IDs of the k-th of n equal parts.
template <class Visit>
void for_each_key(const IdList list, Index k, Index n, const Visit& visit) {
  const Index size = list.ids.size;
  for_each_id(list.ids, fraction(size, k, n), fraction(size, k + 1, n), [=](std::int64_t bits) {
    if (!list.ignored.is(bits) && list.in_range(bits ^ list.order)) visit(bits ^ list.order);
  });
}

[[gnu::cold, gnu::noinline]] void suspect(Buckets buckets, std::uint64_t hash) {
  std::uint32_t* word = &buckets.word(hash);
  if ((__atomic_load_n(word, __ATOMIC_RELAXED) & Buckets::bit(hash)) != 0) return;
  __atomic_fetch_or(word, Buckets::bit(hash), __ATOMIC_RELAXED);
}

IdCensus census_of(const IdList list, Index begin, Index end) {
  if (size_of(list.ids.type) == 8 && list.ids.stride == 1) {
    const auto* ids = static_cast<const std::int64_t*>(list.ids.data);
    const auto [lowest, highest] =
        host::kernels().id_extremes(ids + begin, end - begin, list.order);
    const IdCensus all{end - begin, 0, lowest, highest};
    const std::int64_t ignored = list.ignored.bits ^ list.order;
    const bool none_ignored = !list.ignored.exists || ignored < all.lowest || ignored > all.highest;
    if (none_ignored && list.in_range(all.lowest) && list.in_range(all.highest)) return all;
  }
  IdCensus found;
  for_each_id(list.ids, begin, end, [&](std::int64_t bits) { found.add(list, bits); });
  return found;
}

/// Runs `work(k)` for each k below `count`, on as many threads.
template <class Work>
void on_threads(const Space& space, const std::string& label, int count, const Work& work) {
  space.share(label, count, count, [&](int /*worker*/, Index begin, Index end) {
    for (Index k = begin; k < end; ++k) work(k);
  });
}

/// The table holds 32 bits of each hash. Two that agree in those by chance are only suspect.
void search_tray(const std::uint64_t* segment, std::uint32_t* table, std::uint64_t mask,
                 Buckets buckets) {
  for (const std::uint64_t *hash = segment + 1, *end = hash + segment[0]; hash != end; ++hash) {
    const auto tag = static_cast<std::uint32_t>(*hash >> 20U) | 1U;
    std::uint64_t slot = *hash & mask;
    for (; table[slot] != 0; slot = (slot + 1) & mask) {
      if (table[slot] != tag) continue;
      suspect(buckets, *hash);
      break;
    }
    table[slot] = tag;
  }
}

}  // namespace

IdCensus screen_census(const Space& space, const IdList& list) {
  static const std::string label = "gridcheck::screen::id_census";
  constexpr Index part = 2048;
  const Index size = list.ids.size;
  IdCensus total;
  std::mutex adding;
  const auto work = [&](int /*worker*/, Index begin, Index end) {
    IdCensus found;
    for (Index k = begin; k < end; ++k)
      found.add(census_of(list, k * part, lesser((k + 1) * part, size)));
    const std::lock_guard<std::mutex> lock(adding);
    total.add(found);
  };
  space.share(label, divide_up(size, part), size < 65536 ? 1 : space.threads(), work);
  return total;
}

void mark_ids(const Space& space, const IdList& list, const Bitmaps& bitmaps,
              const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bitmap";
  on_threads(space, label, bitmaps.count, [&](Index k) {
    std::uint64_t* const words = bitmaps.words + k * bitmaps.size;
    std::fill_n(words, bitmaps.size, 0);
    const std::int64_t first = bitmaps.first;
    // Each bit is set some IDs after its word was prefetched, so that many misses overlap.
    constexpr Index delay = 64;
    std::uint64_t waiting[delay];
    Index count = 0;
    const auto set = [=](std::uint64_t place) {
      const std::uint64_t bit = std::uint64_t{1} << place % 64;
      if ((words[place / 64] & bit) != 0)
        suspect(buckets, hash_id(first + static_cast<Index>(place)));
      words[place / 64] |= bit;
    };
    for_each_key(list, k, bitmaps.count, [&, words, first](std::int64_t key) {
      const auto place = static_cast<std::uint64_t>(key - first);
      __builtin_prefetch(words + place / 64, 1);
      std::uint64_t& slot = waiting[count & (delay - 1)];
      if (count++ >= delay) set(slot);
      slot = place;
    });
    std::for_each_n(waiting, lesser(count, delay), set);
  });
}

void merge_bitmaps(const Space& space, const Bitmaps& bitmaps, const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bitmap::merge";
  if (bitmaps.count == 1) return;
  space.share(label, bitmaps.size, space.threads(), [&](int /*worker*/, Index begin, Index end) {
    for (int k = 1; k < bitmaps.count; ++k) {
      const std::uint64_t* other = bitmaps.words + k * bitmaps.size;
      for (Index i = begin; i < end; ++i) {
        for (std::uint64_t both = bitmaps.words[i] & other[i]; both != 0; both &= both - 1) {
          suspect(buckets, hash_id(bitmaps.first + (64 * i + __builtin_ctzll(both))));
        }
        bitmaps.words[i] |= other[i];
      }
    }
  });
}

void partition_ids(const Space& space, const IdList& list, const BinPlan& plan, int rank,
                   Index pass, std::uint64_t* segments, std::uint64_t** cursors,
                   const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bins::deal";
  const Index bins = plan.bins();
  const Index all_bins = bins * plan.passes;
  const Index bin_words = plan.bin_words(rank);
  const Index tray_words = plan.segments[rank].words;
  on_threads(space, label, plan.segments[rank].count, [&](Index k) {
    std::uint64_t* const first = segments + k * tray_words;
    std::uint64_t** const ends = cursors + k * bins;
    for (Index bin = 0; bin < bins; ++bin) ends[bin] = first + bin * bin_words + 1;
    for_each_key(list, k, plan.segments[rank].count, [=](std::int64_t key) {
      const std::uint64_t hash = hash_id(key);
      const Index bin = scale(hash, all_bins) - pass * bins;
      if (bin < 0 || bin >= bins) return;
      std::uint64_t* const end = ends[bin];
      if (end == first + bin * bin_words + tray_words) return suspect(buckets, hash);
      __builtin_prefetch(end + 8,
                         1);  // The hardware follows far fewer streams than there are bins.
      *end = hash;
      ends[bin] = end + 1;
    });
    for (Index bin = 0; bin < bins; ++bin) {
      first[bin * bin_words] = ends[bin] - (first + bin * bin_words + 1);
    }
  });
}

void search_bins(const Space& space, const BinPlan& plan, int rank, const std::uint64_t* segments,
                 std::uint32_t* tables, const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bins::search";
  space.share(label, plan.per_round, plan.segments[rank].count,
              [&](int worker, Index begin, Index end) {
                std::uint32_t* const table = tables + worker * plan.table_slots;
                for (Index bin = begin; bin < end; ++bin) {
                  std::fill_n(table, plan.table_slots, 0);
                  const std::uint64_t* from = segments;
                  for (const BinPlan::Segments& sender : plan.segments) {
                    for (int k = 0; k < sender.count; ++k) {
                      search_tray(from + (bin * sender.count + k) * sender.words, table,
                                  plan.table_slots - 1, buckets);
                    }
                    from += plan.per_round * sender.count * sender.words;
                  }
                }
              });
}

}  // namespace gridcheck::detail
