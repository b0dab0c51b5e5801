#include "screens/ids.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "histogram/items.hpp"
#include "plan/pieces.hpp"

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

/// Runs `work(k)` for each k below `count`, on as many threads.
template <class Work>
void on_threads(const Space& space, const std::string& label, int count, const Work& work) {
  space.share(label, count, count, [&](int /*worker*/, Index begin, Index end) {
    for (Index k = begin; k < end; ++k) work(k);
  });
}

/// The table holds 32 bits of each hash. Two that agree in those by chance are only suspect.
void search_tray(const std::uint64_t* tray, std::uint32_t* table, std::uint64_t mask,
                 Buckets buckets) {
  for (const std::uint64_t *hash = tray + 1, *end = hash + tray[0]; hash != end; ++hash) {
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
  constexpr Index part = 65536;
  IdCensus total;
  std::mutex adding;
  const auto work = [&](int /*worker*/, Index begin, Index end) {
    IdCensus found;
    for_each_id(list.ids, begin * part, lesser(end * part, list.ids.size),
                [&found, list](std::int64_t bits) { found.add(list, bits); });
    const std::lock_guard<std::mutex> lock(adding);
    total.add(found);
  };
  space.share(label, divide_up(list.ids.size, part), space.threads(), work);
  return total;
}

void mark_ids(const Space& space, const IdList& list, const Bitmaps& bitmaps,
              const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bitmap";
  on_threads(space, label, bitmaps.count, [&](Index k) {
    std::uint64_t* const words = bitmaps.words + k * bitmaps.size;
    std::fill_n(words, bitmaps.size, 0);
    for_each_key(list, k, bitmaps.count, [=, first = bitmaps.first](std::int64_t key) {
      const auto place = static_cast<std::uint64_t>(key - first);
      const std::uint64_t bit = std::uint64_t{1} << place % 64;
      if ((words[place / 64] & bit) != 0) suspect(buckets, hash_id(key));
      words[place / 64] |= bit;
    });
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

void deal_ids(const Space& space, const IdList& list, const BinPlan& plan, int rank, Index pass,
              std::uint64_t* trays, std::uint64_t** cursors, const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bins::deal";
  const Index bins = plan.bins();
  const Index all_bins = bins * plan.passes;
  const Index bin_words = plan.bin_words(rank);
  const Index tray_words = plan.trays[rank].words;
  on_threads(space, label, plan.trays[rank].count, [&](Index k) {
    std::uint64_t* const first = trays + k * tray_words;
    std::uint64_t** const ends = cursors + k * bins;
    for (Index bin = 0; bin < bins; ++bin) ends[bin] = first + bin * bin_words + 1;
    for_each_key(list, k, plan.trays[rank].count, [=](std::int64_t key) {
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

void search_bins(const Space& space, const BinPlan& plan, int rank, const std::uint64_t* trays,
                 std::uint32_t* tables, const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::id_bins::search";
  space.share(label, plan.per_round, plan.trays[rank].count,
              [&](int worker, Index begin, Index end) {
                std::uint32_t* const table = tables + worker * plan.table_slots;
                for (Index bin = begin; bin < end; ++bin) {
                  std::fill_n(table, plan.table_slots, 0);
                  const std::uint64_t* from = trays;
                  for (const BinPlan::Trays& sender : plan.trays) {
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
