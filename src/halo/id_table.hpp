// Finding an ID's place in an array of them.
#pragma once

#include <cstdint>
#include <optional>

#include "core/column.hpp"
#include "counting/keys.hpp"
#include "exec/buffer.hpp"

namespace gridcheck::detail {

/// Global IDs: given, or consecutive from `first`.
struct Names {
  bool given = false;
  Column ids;
  Index count = 0;
  Index first = 0;
  std::int64_t order = 0;  ///< An ID XOR this is its key, which compares as it does.
  Index origin = 0;        ///< What the caller adds to consecutive IDs.

  GRIDCHECK_INLINE std::int64_t operator[](Index i) const { return given ? ids[i] : first + i; }

  /// An ID as the caller knows it.
  GRIDCHECK_INLINE std::int64_t shown(std::int64_t id) const {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(id) + origin);
  }
};

/// Stands for a place or an index of 32 bits that does not exist.
inline constexpr std::uint32_t absent = UINT32_MAX;

/// As kernels see it. Both kinds of slot hold a place plus 1, or 0. Above that a hashed one has
/// some bits of the ID's hash, which spare reading the IDs that it is not.
struct IdTable {
  Column ids;
  std::uint32_t* direct =
      nullptr;  ///< For IDs that fill their range well: one for each from `low` on.
  std::int64_t low = 0;
  Index size = 0;                ///< Of `direct`.
  HashTable<Index> hashed = {};  ///< For other IDs.

  static constexpr Index place_bits = (Index{1} << 44) - 1;

  GRIDCHECK_INLINE static Index entry_for(std::int64_t id, Index place) {
    return (static_cast<Index>(id * 0xd6e8feb86659fd93U) & ~place_bits) | (place + 1);
  }
  GRIDCHECK_INLINE static Index place_of(Index entry) { return (entry & place_bits) - 1; }
  GRIDCHECK_INLINE auto holding(std::int64_t id) const {
    return [this, id, tag = entry_for(id, -1)](Index entry, Index) {
      return (entry & ~place_bits) == tag && ids[place_of(entry)] == id;
    };
  }

  /// Among the `size` IDs from `low` on, or -1.
  GRIDCHECK_INLINE Index slot_of(std::int64_t id) const {
    const std::uint64_t slot = static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(low);
    return slot < static_cast<std::uint64_t>(size) ? static_cast<Index>(slot) : -1;
  }

  /// -1 if it is not there. A table without slots of either kind has all of those IDs, in order.
  GRIDCHECK_INLINE Index find(std::int64_t id) const {
    if (hashed.size == 0) {
      const Index slot = slot_of(id);
      return direct != nullptr && slot >= 0 ? Index{direct[slot]} - 1 : slot;
    }
    return place_of(hashed.slots[hashed.find(hashed.start(id), holding(id))]);
  }

  /// Bit k tells whether `first + k` is there.
  GRIDCHECK_INLINE std::uint64_t word(std::uint64_t first) const {
    const auto slot = static_cast<Index>(first - low);
    std::uint8_t there[64];
    if (direct != nullptr && slot >= 0 && slot <= size - 64) {
      for (int k = 0; k < 64; ++k) there[k] = direct[slot + k] != 0 ? 1 : 0;
    } else {
      for (int k = 0; k < 64; ++k)
        there[k] = find(static_cast<std::int64_t>(first + k)) >= 0 ? 1 : 0;
    }
    std::uint64_t bits = 0;
    for (int k = 0; k < 64; k += 8) {  // The product gathers the lowest bits of eight bytes.
      std::uint64_t eight = 0;
      __builtin_memcpy(&eight, there + k, 8);
      bits |= eight * 0x0102040810204080U >> 56U << k;
    }
    return bits;
  }
};

/// Sets `places[i]` to `first` plus the place of `ids[i]`, which must fit, or to `absent`. Returns
/// how many are absent.
Index find_all(Arena& small, const IdTable& table, const Column& ids, Index first,
               std::uint32_t* places);

/// Of the IDs XOR their order.
counting::Extremes range_of(Arena& small, const Column& ids, std::int64_t order);

/// Makes and owns an IdTable.
class IdIndex {
 public:
  /// Returns an ID that occurs twice, if one does. `order` is as for Names. `small` is for
  /// counters.
  std::optional<std::int64_t> build(Budget& budget, Arena& small, const Column& ids,
                                    std::int64_t order);

  /// The same, but returns how many different IDs there are.
  Index enter(Budget& budget, Arena& small, const Column& ids, std::int64_t order);

  /// Writes each of those once. On the host.
  void list(std::int64_t* ids) const;

  /// Makes the table direct and empty, for a caller that fills it.
  std::uint32_t* take_slots(Budget& budget, const counting::Extremes& range, std::int64_t order);

  const IdTable& table() const { return table_; }
  const counting::Extremes& range() const { return range_; }

 private:
  IdTable table_;
  counting::Extremes range_;
  Buffer<std::uint32_t> direct_;
  Buffer<Index> hashed_;
};

template <class T>
Column column_of(const Buffer<T>& numbers) {
  return {numbers.data(), cell_type<T>(), 1, numbers.size()};
}

}  // namespace gridcheck::detail
