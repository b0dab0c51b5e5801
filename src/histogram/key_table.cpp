#include "histogram/key_table.hpp"

#include "histogram/launch.hpp"
#include "plan/keys.hpp"

namespace gridcheck::detail {

namespace kernels {

/// Gives the i-th item a slot if its key has none, and says whether it did. There must be room.
KOKKOS_INLINE_FUNCTION bool claim(const Slots& slots, const Item* batch, Index i) {
  const Item& item = batch[i];
  for (Index slot = slots.first(item);; slot = slots.next(slot)) {
    const std::uint32_t state =
        Kokkos::atomic_compare_exchange(&slots.states[slot], std::uint32_t{Slots::empty},
                                        static_cast<std::uint32_t>(Slots::claimed + i));
    if (state == Slots::empty) {
      slots.items[slot] = item;
      return true;
    }
    const Item& there = state == Slots::taken ? slots.items[slot] : batch[state - Slots::claimed];
    if (same_key(there, item, slots.key)) return false;
  }
}

void add_items(const Space& space, const Slots& slots, const Item* batch, Index count,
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
          Item* item = slots.find(batch[i]);
          std::uint32_t& state = slots.states[item - slots.items];
          if (state == Slots::claimed + i) {
            state = Slots::taken;  // Its count came with it.
          } else {
            Kokkos::atomic_add(&item->count, batch[i].count);
          }
        }
      });
}

Source items_of(const Space& space, const Slots& slots, Index least, bool once) {
  return source_of(
      space, "gridcheck::histogram::judge_keys", slots.size, 1,
      KOKKOS_LAMBDA(Index begin, Index end, Outbox & outbox) {
        for (Index slot = begin; slot < end; ++slot) {
          if (slots.states[slot] == Slots::empty || slots.items[slot].count < least) continue;
          Item item = slots.items[slot];
          if (once) item.count = 1;
          outbox.put(0, item);
        }
      });
}

}  // namespace kernels

namespace {

/// Slots are numbered in 32 bits, and both arrays must fill whole cache lines.
Index usable(Index slots) { return lesser(slots, Index{1} << 31) / 16 * 16; }

}  // namespace

KeyTable::KeyTable(Scratch& counters, Index slots, Key key)
    : counters_(counters),
      memory_(counters.space(), usable(slots) * KeyPlan::slot_bytes, Scratch::Twin::no),
      slots_{memory_.take_zeros<std::uint32_t>(usable(slots)), memory_.take<Item>(usable(slots)),
             usable(slots), key} {}

bool KeyTable::add(const Item* items, Index count) {
  const Scratch::Frame frame(counters_);
  auto* added = counters_.take<Index>(1);
  while (count > 0) {
    if (used_ > slots_.size / 4 * 3) return false;
    // Even if all of them are new, the table does not fill up.
    const Index part = lesser(count, slots_.size / 8 * 7 - used_);
    memory_.space().zero(added, sizeof *added);
    kernels::add_items(memory_.space(), slots_, items, part, added);
    used_ += *counters_.download(added, 1);
    items += part;
    count -= part;
  }
  return true;
}

void KeyTable::clear() {
  if (used_ > 0) memory_.space().zero(slots_.states, slots_.size * Index{sizeof *slots_.states});
  used_ = 0;
}

Source KeyTable::items(Index least, bool once) const {
  Source source = kernels::items_of(memory_.space(), slots_, least, once);
  if (used_ == 0) source.count = 0;
  return source;
}

}  // namespace gridcheck::detail
