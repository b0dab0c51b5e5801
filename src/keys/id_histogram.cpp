#include "keys/id_histogram.hpp"

#include "comm/record_source.hpp"

namespace gridcheck::detail {

namespace {

/// Whether a slot holds an ID that counts, and then its key.
KOKKOS_INLINE_FUNCTION bool read_live(const IdList& list, Index slot, std::int64_t& key) {
  const std::int64_t bits = list.ids[slot];
  key = bits ^ list.order;
  return !list.ignored.is(bits) && list.in_range(key);
}

}  // namespace

IdCensus take_census(Arena& arena, const IdList& list) {
  static const std::string label = "gridcheck::histogram::id_census";
  const Arena::Frame frame(arena);
  auto* total = arena.take<IdCensus>(1);
  *arena.host(total) = {};
  arena.upload(total, 1);
  // Few threads, each striding over many IDs, keep the atomics few.
  const Index size = list.ids.size;
  const bool strided = arena.space().on_device();
  const Index lanes = strided ? lesser(size, Index{1} << 18) : size;
  for_runs(
      arena.space(), label, 0, lanes, KOKKOS_LAMBDA(Index begin, Index end) {
        IdCensus found;
        for (Index start = 0; start < size; start += lanes) {
          for (Index i = start + begin; i < lesser(start + end, size); ++i)
            found.add(list, list.ids[i]);
        }
        Kokkos::atomic_add(&total->live, found.live);
        Kokkos::atomic_add(&total->strays, found.strays);
        Kokkos::atomic_fetch_min(&total->lowest, found.lowest);
        Kokkos::atomic_fetch_max(&total->highest, found.highest);
      });
  return *arena.download(total, 1);
}

RecordSource suspect_ids(const Space& space, const IdList& list, const Buckets& buckets, int ranks,
                         bool merged) {
  return source_of(
      space, "gridcheck::histogram::suspect_ids", list.ids.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index slot = begin; slot < end; ++slot) {
          Record record;
          if (!read_live(list, slot, record.value) || !buckets.is_suspect(hash_id(record.value)))
            continue;
          record.cell = merged ? 0 : slot;
          for (; merged && slot + 1 < end && list.ids[slot + 1] == list.ids[slot]; ++slot)
            ++record.count;
          writer.put(owner(record, Key::group_value, ranks), record);
        }
      });
}

RecordSource stray_ids(const Space& space, const IdList& list) {
  return source_of(
      space, "gridcheck::histogram::stray_ids", list.ids.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index slot = begin; slot < end; ++slot) {
          const std::int64_t key = list.ids[slot] ^ list.order;
          if (!list.ignored.is(list.ids[slot]) && !list.in_range(key))
            writer.put(0, {0, key, slot});
        }
      });
}

RecordSource ids_by_range(const Space& space, const IdList& list, std::int64_t first,
                          Index per_rank, int ranks) {
  return source_of(
      space, "gridcheck::histogram::ids_by_range", list.ids.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index slot = begin; slot < end; ++slot) {
          std::int64_t key = 0;
          if (!read_live(list, slot, key) || key < first || key - first >= per_rank * ranks)
            continue;
          writer.put(static_cast<int>((key - first) / per_rank), {0, (key - first) % per_rank});
        }
      });
}

void mark_values(const Space& space, const Record* records, Index count, std::uint32_t* bits) {
  static const std::string label = "gridcheck::histogram::mark_values";
  for_runs(
      space, label, 0, count, KOKKOS_LAMBDA(Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          Kokkos::atomic_fetch_or(&bits[records[i].value / 32], 1U << records[i].value % 32);
        }
      });
}

}  // namespace gridcheck::detail
