#include "halo/id_table.hpp"

#include "core/prefetch.hpp"
#include "exec/atomics.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::halo::id_table";
  return text;
}

struct FindingRange {
  struct Ends {
    Minimum lowest;
    Maximum highest;
  };

  Column ids;
  std::int64_t order;
  Ends* ends;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    Index lowest = INT64_MAX;
    Index highest = INT64_MIN;
    with_type(ids.data, ids.type, [&](auto* typed) {
      for (Index i = first; i < last; i += step) {
        const Index key = static_cast<Index>(typed[i * ids.stride]) ^ order;
        lowest = lesser(lowest, key);
        highest = greater(highest, key);
      }
    });
    ends->lowest.add(Minimum::of(lowest), false);
    ends->highest.add(Maximum::of(highest), false);
  }
};

constexpr int run = 64;  ///< Of slots. They are counted in 32 bits, which suits vectors.

struct Entering {
  IdTable table;
  bool alone;

  KOKKOS_FUNCTION Index operator()(Index i) const {
    if (alone && i + 16 < table.ids.size)
      prefetch(table.hashed.slots, table.hashed.start(table.ids[i + 16]));
    const std::int64_t id = table.ids[i];
    Index at = table.hashed.start(id);
    return enter(table.hashed, at, IdTable::entry_for(id, i), table.holding(id), alone) ? 1 : 0;
  }
};

struct EnteringDirectly {
  IdTable table;

  KOKKOS_FUNCTION void operator()(Index i) const {
    store_shared(table.direct + (static_cast<std::uint64_t>(table.ids[i]) - table.low),
                 static_cast<std::uint32_t>(i + 1));
  }
};

struct CountingTaken {
  IdTable table;

  KOKKOS_FUNCTION Index operator()(Index k) const {
    int taken = 0;
    for (Index slot = run * k; slot < lesser(run * k + run, table.size); ++slot)
      taken += table.direct[slot] != 0 ? 1 : 0;
    return taken;
  }
};

/// Returns how many slots are taken.
Index fill(Arena& small, const IdTable& table) {
  if (table.direct == nullptr)
    return sum_of(small, label(), table.ids.size, Entering{table, works_alone(small.space())});
  for_each_index(small.space(), label(), table.ids.size, EnteringDirectly{table});
  return sum_of(small, label(), divide_up(table.size, run), CountingTaken{table});
}

struct FindingRepeats {
  IdTable table;
  std::int64_t order;
  Index* lowest;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (table.find(table.ids[i]) != i) Kokkos::atomic_fetch_min(lowest, table.ids[i] ^ order);
  }
};

/// Lowers `lowest` to the keys that the table has at another place.
void find_repeats(const Space& space, const IdTable& table, std::int64_t order, Index* lowest) {
  for_each_index(space, label(), table.ids.size, FindingRepeats{table, order, lowest});
}

struct Finding {
  IdTable table;
  Column ids;
  std::uint32_t first;
  std::uint32_t* places;

  static constexpr int block = 512;

  KOKKOS_FUNCTION std::uint32_t result(Index place) const {
    return static_cast<std::uint32_t>((first + place) | place >> 63);
  }

  KOKKOS_FUNCTION Index operator()(Index i) const {
    places[i] = result(table.find(ids[i]));
    return places[i] == absent ? 1 : 0;
  }

  /// A host thread tries one slot for each ID of a block, and then the next for those that are
  /// left. No branch depends on a slot, so none is mispredicted, and the cache misses overlap.
  void probe(const std::int64_t* wanted, int count, std::uint32_t* __restrict found) const {
    Index at[block];
    Index entries[block];
    int left[block];
    for (int i = 0; i < count; ++i) at[i] = table.hashed.start(wanted[i]);
    for (int i = 0; i < count && table.hashed.size > 1 << 16; ++i)
      prefetch(table.hashed.slots, at[i]);
    for (int i = 0; i < count; ++i) entries[i] = load_shared(table.hashed.slots + at[i]);
    const auto is_another = [&](Index i) {
      const Index other = (entries[i] ^ IdTable::entry_for(wanted[i], -1)) & ~IdTable::place_bits;
      return (int{entries[i] != 0} & int{other != 0}) != 0;
    };
    int size = 0;
    for_each_where(count, is_another, [&](Index i) { left[size++] = static_cast<int>(i); });
    while (size > 0) {
      for (int k = 0; k < size; ++k)
        entries[left[k]] = table.hashed.slots[at[left[k]] = table.hashed.next(at[left[k]])];
      for (int k = 0, end = std::exchange(size, 0); k < end; ++k)
        size += int{is_another(left[size] = left[k])};
    }
    const Column held = table.ids;
    for (int i = 0; i < count; ++i) at[i] = held[greater(IdTable::place_of(entries[i]), 0)];
    for (int i = 0; i < count; ++i) found[i] = result(IdTable::place_of(entries[i]));
    for_each_where(
        count, [&](Index i) { return (int{entries[i] != 0} & int{at[i] != wanted[i]}) != 0; },
        [&](Index i) { found[i] = result(table.find(wanted[i])); });
  }

  Index on_host(Index begin, Index end) const {
    Index missing = 0;
    for (std::int64_t wanted[block]; begin < end; begin += block) {
      const auto count = static_cast<int>(lesser(block, end - begin));
      std::uint32_t* __restrict const found = places + begin;
      ids.read(begin, 1, count, wanted);
      if (table.hashed.size > 0) probe(wanted, count, found);
      for (int i = 0; i < count && table.hashed.size == 0; ++i) {
        wanted[i] = table.slot_of(wanted[i]);
        found[i] = result(wanted[i]);
      }
      for (int i = 0; i < count && table.direct != nullptr && table.size > 1 << 16; ++i)
        prefetch(table.direct, wanted[i]);
      for (int i = 0; i < count && table.direct != nullptr; ++i)
        found[i] = result((Index{load_shared(table.direct + greater(wanted[i], 0))} - 1) |
                          wanted[i] >> 63);
      int here = 0;
      for (int i = 0; i < count; ++i) here += found[i] == absent ? 1 : 0;
      missing += here;
    }
    return missing;
  }
};

}  // namespace

Index find_all(Arena& small, const IdTable& table, const Column& ids, Index first,
               std::uint32_t* places) {
  const Finding finding{table, ids, static_cast<std::uint32_t>(first), places};
  const Space& space = small.space();
  if (space.on_device()) return sum_of(small, label(), ids.size, finding);
  constexpr Index length = 4096;
  Index missing = 0;
  space.share(label(), divide_up(ids.size, length), space.threads(),
              [&](int, Index begin, Index end) {
                add_to_total(&missing, vectorized([=](auto) {
                  const Finding own = finding;
                  return own.on_host(begin * length, lesser(end * length, own.ids.size));
                }));
              });
  return missing;
}

counting::Extremes range_of(Arena& small, const Column& ids, std::int64_t order) {
  const Arena::Frame frame(small);
  auto* const ends = small.take_zeros<FindingRange::Ends>(1);
  for_long_runs(small.space(), label(), ids.size, FindingRange{ids, order, ends});
  const auto [lowest, highest] = *small.download(ends, 1);
  return {lowest.get(), highest.get()};
}

std::uint32_t* IdIndex::take_slots(Budget& budget, const counting::Extremes& range,
                                   std::int64_t order) {
  range_ = range;
  table_.low = range.lowest ^ order;
  table_.size = static_cast<Index>(range.span()) + 1;
  table_.direct = direct_.allocate(budget, table_.size, Arena::Mirror::no);
  direct_.zero();
  return table_.direct;
}

Index IdIndex::enter(Budget& budget, Arena& small, const Column& ids, std::int64_t order) {
  if (ids.size == 0) return 0;
  range_ = range_of(small, ids, order);
  table_ = {ids};
  if (range_.span() / 8 < static_cast<std::uint64_t>(ids.size) && ids.size < Index{UINT32_MAX}) {
    take_slots(budget, range_, order);
  } else {
    // While the table fits a cache, fewer collisions are worth twice the slots.
    const Index slots = (budget.limit == 0 && ids.size <= 1 << 14 ? 4 : 2) * ids.size + 1;
    table_.hashed = {hashed_.allocate(budget, slots, Arena::Mirror::no), slots};
    hashed_.zero();
  }
  return fill(small, table_);
}

std::optional<std::int64_t> IdIndex::build(Budget& budget, Arena& small, const Column& ids,
                                           std::int64_t order) {
  if (enter(budget, small, ids, order) == ids.size) return std::nullopt;
  const Arena::Frame frame(small);
  auto* const lowest = small.take<Index>(1);
  *small.host(lowest) = INT64_MAX;
  small.upload(lowest, 1);
  find_repeats(small.space(), table_, order, lowest);
  return *small.download(lowest, 1) ^ order;
}

void IdIndex::list(std::int64_t* ids) const {
  vectorized([ids, table = table_](auto) {
    std::int64_t* next = ids;
    for_each_where<std::uint32_t>(
        table.size, [&](Index i) { return table.direct[i] != 0; },
        [&](Index i) { *next++ = table.ids[table.direct[i] - 1]; });
    for_each_where(
        table.hashed.size, [&](Index i) { return table.hashed.slots[i] != 0; },
        [&](Index i) { *next++ = table.ids[IdTable::place_of(table.hashed.slots[i])]; });
  });
}

}  // namespace gridcheck::detail
