#pragma once

#include <cstdint>

#include "core/hash.hpp"
#include "counting/blocks.hpp"
#include "counting/rows.hpp"

namespace gridcheck::detail::counting {

/// A copy is a row of two words: an item of a source, and the row of its key in a list.
inline constexpr int copy_words = 2;

/// Finds keys in a list of rows. It lives in the arena, and kernels can take it.
class KeyIndex {
 public:
  static constexpr Index most_rows = Index{1} << 27;

  static Index least_bytes(Index rows) { return 8 * rows + 3 * Arena::alignment; }

  KeyIndex() = default;
  /// Takes least_bytes(), or up to `spare` more, with which a miss is quicker.
  KeyIndex(KeyWorkspace& workspace, const Rows& rows, int width, Index spare);

  GRIDCHECK_INLINE auto holding(const Key& key) const {
    return
        [this, key](std::uint32_t entry, Index) { return key.equals({rows_[entry - 1]}, width_); };
  }

  /// One of the rows with this key, or -1.
  GRIDCHECK_INLINE Index find(const Key& key) const {
    return table.size == 0 ? -1 : find(key, filter_bit(key) / 8);
  }
  GRIDCHECK_INLINE Index find(const Key& key, Index slot) const {
    return Index{table.slots[table.find(slot, holding(key))]} - 1;
  }

  /// Hands over a copy for each item whose key is in the list, and with `with_keys` the key after
  /// it.
  void for_each_copy(KeyWorkspace& workspace, const KeySource& source, bool with_keys,
                     Sink copies) const;

  // For the kernels that fill it.
  /// An eighth of it is the key's first slot.
  GRIDCHECK_INLINE Index filter_bit(const Key& key) const {
    return spread(key, width_, for_slots, 8 * table.size);
  }
  HashTable<std::uint32_t> table;  ///< Of rows plus 1.

 private:
  void look_up(const KeyBlock& block, int key_words, Word* rows, Sink copies) const;

  Rows rows_;
  int width_ = 1;
  /// A bit for the hash of each key. It tells most other keys at once, and fits a cache for longer.
  std::uint32_t* filter_ = nullptr;
  WordRange range_ = WordRange{}.complement();
};

}  // namespace gridcheck::detail::counting
