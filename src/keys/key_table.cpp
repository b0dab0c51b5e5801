#include "keys/key_table.hpp"

#include "comm/record_source.hpp"
#include "keys/plan.hpp"

namespace gridcheck::detail {

namespace kernels {

/// Gives the i-th record a slot if its key has none, and says whether it did. There must be room.
KOKKOS_INLINE_FUNCTION bool claim(const Slots& slots, const Record* batch, Index i) {
  const Record& record = batch[i];
  for (Index slot = slots.first(record);; slot = slots.next(slot)) {
    const std::uint32_t state =
        Kokkos::atomic_compare_exchange(&slots.states[slot], std::uint32_t{Slots::empty},
                                        static_cast<std::uint32_t>(Slots::claimed + i));
    if (state == Slots::empty) {
      slots.records[slot] = record;
      return true;
    }
    const Record& there =
        state == Slots::taken ? slots.records[slot] : batch[state - Slots::claimed];
    if (same_key(there, record, slots.key)) return false;
  }
}

void add_records(const Space& space, const Slots& slots, const Record* batch, Index count,
                 Index* added) {
  static const std::string claiming = "gridcheck::histogram::claim_keys";
  static const std::string counting = "gridcheck::histogram::count_keys";
  for_runs(
      space, claiming, 0, count, KOKKOS_LAMBDA(Index begin, Index end) {
        Index mine = 0;
        for (Index i = begin; i < end; ++i) mine += claim(slots, batch, i) ? 1 : 0;
        if (mine != 0) Kokkos::atomic_add(added, mine);
      });
  for_runs(
      space, counting, 0, count, KOKKOS_LAMBDA(Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          Record* record = slots.find(batch[i]);
          std::uint32_t& state = slots.states[record - slots.records];
          if (state == Slots::claimed + i) {
            state = Slots::taken;  // Its count came with it.
          } else {
            Kokkos::atomic_add(&record->count, batch[i].count);
          }
        }
      });
}

RecordSource records_of(const Space& space, const Slots& slots, Index least, bool once) {
  return source_of(
      space, "gridcheck::histogram::judge_keys", slots.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, RecordWriter & writer) {
        for (Index slot = begin; slot < end; ++slot) {
          if (slots.states[slot] == Slots::empty || slots.records[slot].count < least) continue;
          Record record = slots.records[slot];
          if (once) record.count = 1;
          writer.put(0, record);
        }
      });
}

}  // namespace kernels

namespace {

/// Slots are numbered in 32 bits, and both arrays must fill whole cache lines.
Index usable(Index slots) { return lesser(slots, Index{1} << 31) / 16 * 16; }

}  // namespace

KeyTable::KeyTable(Arena& counters, Index slots, Key key)
    : counters_(counters),
      memory_(counters.space(), usable(slots) * KeyPlan::slot_bytes, Arena::Mirror::no),
      slots_{memory_.take_zeros<std::uint32_t>(usable(slots)), memory_.take<Record>(usable(slots)),
             usable(slots), key} {}

bool KeyTable::add(const Record* records, Index count) {
  const Arena::Frame frame(counters_);
  auto* added = counters_.take<Index>(1);
  while (count > 0) {
    if (used_ > slots_.size / 4 * 3) return false;
    // Even if all of them are new, the table does not fill up.
    const Index part = lesser(count, slots_.size / 8 * 7 - used_);
    memory_.space().zero(added, sizeof *added);
    kernels::add_records(memory_.space(), slots_, records, part, added);
    used_ += *counters_.download(added, 1);
    records += part;
    count -= part;
  }
  return true;
}

void KeyTable::clear() {
  if (used_ > 0) memory_.space().zero(slots_.states, slots_.size * Index{sizeof *slots_.states});
  used_ = 0;
}

RecordSource KeyTable::records(Index least, bool once) const {
  RecordSource source = kernels::records_of(memory_.space(), slots_, least, once);
  if (used_ == 0) source.count = 0;
  return source;
}

}  // namespace gridcheck::detail
