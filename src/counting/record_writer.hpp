// Kernels that make records. For files that include Kokkos.
#pragma once

#include <string>

#include "counting/records.hpp"
#include "counting/rows.hpp"
#include "exec/flagged.hpp"

namespace gridcheck::detail::counting {

struct RecordWriter {
  Word* words;
  Index capacity;
  Index* size;
  bool alone;

  /// A record with its length set, or null if it does not fit.
  KOKKOS_FUNCTION Word* next(Index length) const {
    const Index first = advance(size, alone, length);
    if (first + length > capacity) return nullptr;
    words[first] = length;
    return words + first;
  }
};

template <class Write>
struct Writing {
  Write write;
  RecordWriter out;

  KOKKOS_FUNCTION void operator()(Index item, Sums& /*sums*/) const { write(item, out); }
};

/// Runs `write(item, writer)` for the items, and shows the host the records, in any order. They
/// stay in the arena.
template <class Write>
Records write_records(RecordSpace& space, const std::string& label, const Flagged& items,
                      Index capacity, const Write& write) {
  Arena& arena = space.arena();
  auto* const size = arena.take_zeros<Index>(1);
  Word* const words = arena.take<Word>(capacity);
  for_flagged(space.context().small(), label, items,
              Writing<Write>{write, {words, capacity, size, works_alone(arena.space())}});
  const Index wanted = *arena.download(size, 1);
  const Index kept = wanted <= capacity ? wanted : 0;
  arena.shrink(words, kept);
  return {arena.download(words, kept), kept, RowList::parts_for(wanted, capacity)};
}

/// The same for the next of the items, of up to `most` words of flags. There may be no records.
template <class Write>
Records write_portion(RecordSpace& space, const std::string& label, Flagged items, Cursor& cursor,
                      Index most, const Write& write) {
  // The host reads them while they are in its cache.
  const Index wanted = space.context().space().on_device() ? max_size : 32768;
  const Index capacity = space.room() / 2;
  items.begin += cursor.done;
  const Index left = items.end - items.begin;
  const Index step = lesser(lesser(cursor.step, most), left);
  items.end = items.begin + step;
  const Records records = write_records(space, label, items, capacity, write);
  if (records.parts > 1) {
    if (step == 1) space.refuse();
    cursor.step = greater(1, step / records.parts);
    return {};
  }
  cursor.step = records.size < lesser(wanted, capacity / 2) ? 2 * step : divide_up(step, 2);
  cursor.done += step;
  cursor.is_at_end = step == left;
  return records;
}

}  // namespace gridcheck::detail::counting
