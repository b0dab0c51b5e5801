// The histogram as a hash table: a parallel_for over items adds atomically to the count of each
// key.
#pragma once

#include <cstdint>

#include "histogram/items.hpp"
#include "runtime/scratch.hpp"

namespace gridcheck::detail {

/// A KeyTable as kernels see it.
struct Slots {
  /// While a batch is added, a state from `claimed` on names the item of the batch that took a
  /// slot: other threads compare with that, and need not wait for the slot to be written.
  static constexpr std::uint32_t empty = 0;
  static constexpr std::uint32_t taken = 1;
  static constexpr std::uint32_t claimed = 2;

  std::uint32_t* states = nullptr;
  Item* items = nullptr;
  Index size = 0;
  Key key = Key::group;

  GRIDCHECK_INLINE Index first(const Item& item) const { return scale(hash(item, key, 4), size); }
  GRIDCHECK_INLINE Index next(Index slot) const { return slot + 1 < size ? slot + 1 : 0; }

  /// The table's item with this key, or null.
  GRIDCHECK_INLINE Item* find(const Item& item) const {
    for (Index slot = first(item); states[slot] != empty; slot = next(slot)) {
      if (same_key(items[slot], item, key)) return &items[slot];
    }
    return nullptr;
  }
};

class KeyTable {
 public:
  /// Empty. Throws Error if the memory cannot be had.
  KeyTable(Scratch& counters, Index slots, Key key);

  /// Keeps the first item of each key, and sums their counts. Returns false if the table has become
  /// too full, and is then incomplete.
  bool add(const Item* items, Index count);
  void clear();

  const Slots& slots() const { return slots_; }

  /// The items with at least this count. With `once`, their counts become 1.
  Source items(Index least, bool once = false) const;

 private:
  Scratch& counters_;
  Scratch memory_;
  Slots slots_;
  Index used_ = 0;
};

}  // namespace gridcheck::detail
