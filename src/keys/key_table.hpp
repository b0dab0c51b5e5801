// The histogram as a hash table: a parallel_for over records adds atomically to the count of each
// key.
#pragma once

#include <cstdint>

#include "comm/records.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// A KeyTable as kernels see it.
struct Slots {
  /// While a batch is added, a state from `claimed` on names the record of the batch that took a
  /// slot: other threads compare with that, and need not wait for the slot to be written.
  static constexpr std::uint32_t empty = 0;
  static constexpr std::uint32_t taken = 1;
  static constexpr std::uint32_t claimed = 2;

  std::uint32_t* states = nullptr;
  Record* records = nullptr;
  Index size = 0;
  Key key = Key::group;

  GRIDCHECK_INLINE Index first(const Record& record) const {
    return scale(hash(record, key, 4), size);
  }
  GRIDCHECK_INLINE Index next(Index slot) const { return slot + 1 < size ? slot + 1 : 0; }

  /// The table's record with this key, or null.
  GRIDCHECK_INLINE Record* find(const Record& record) const {
    for (Index slot = first(record); states[slot] != empty; slot = next(slot)) {
      if (same_key(records[slot], record, key)) return &records[slot];
    }
    return nullptr;
  }
};

class KeyTable {
 public:
  /// Empty. Throws Error if the memory cannot be had.
  KeyTable(Arena& counters, Index slots, Key key);

  /// Keeps the first record of each key, and sums their counts. Returns false if the table has
  /// become too full, and is then incomplete.
  bool add(const Record* records, Index count);
  void clear();

  const Slots& slots() const { return slots_; }

  /// The records with at least this count. With `once`, their counts become 1.
  RecordSource records(Index least, bool once = false) const;

 private:
  Arena& counters_;
  Arena memory_;
  Slots slots_;
  Index used_ = 0;
};

}  // namespace gridcheck::detail
