#pragma once

#include <gridcheck/ids.hpp>

#include "core/column.hpp"
#include "core/compiled_rules.hpp"

namespace gridcheck::detail {

/// One rank's Ids as kernels see them. An ID's key is its bits XOR `order`, and compares as it
/// does.
struct IdList {
  Column ids;
  std::int64_t order = 0;
  Sentinel ignored;
  bool exact = false;  ///< Whether each key of the range must occur.
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  GRIDCHECK_INLINE bool in_range(std::int64_t key) const { return key >= low && key <= high; }
};

/// Throws Error.
IdList list_of(const Ids& ids);

/// Of all that the ranks must share.
std::uint64_t digest_of(const Ids& ids);

/// What a pass over some IDs finds.
struct IdCensus {
  Index live = 0;  ///< Neither ignored nor out of range.
  Index strays = 0;
  std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
  std::int64_t highest = std::numeric_limits<std::int64_t>::min();

  GRIDCHECK_INLINE void add(const IdList& list, std::int64_t bits) {
    if (list.ignored.is(bits)) return;
    const std::int64_t key = bits ^ list.order;
    if (!list.in_range(key)) {
      ++strays;
      return;
    }
    ++live;
    lowest = lesser(lowest, key);
    highest = greater(highest, key);
  }

  void add(const IdCensus& other) {
    *this = {live + other.live, strays + other.strays, lesser(lowest, other.lowest),
             greater(highest, other.highest)};
  }
};

/// Different keys have different hashes, in which every bit depends on all of theirs.
GRIDCHECK_INLINE std::uint64_t hash_id(std::int64_t key) { return mix(0x5851f42d4c957f2dU, key); }

/// IDs fall into buckets by their hash. A screen clears buckets, and one bit each says which it has
/// not.
struct Buckets {
  static constexpr Index count = 1 << 16;
  static constexpr Index words = count / 32;

  std::uint32_t* suspect = nullptr;  ///< Null if all are.

  GRIDCHECK_INLINE std::uint32_t& word(std::uint64_t hash) const {
    return suspect[hash / 32 % words];
  }
  GRIDCHECK_INLINE static std::uint32_t bit(std::uint64_t hash) { return 1U << hash % 32; }
  GRIDCHECK_INLINE bool is_suspect(std::uint64_t hash) const {
    return suspect == nullptr || (word(hash) & bit(hash)) != 0;
  }
};

}  // namespace gridcheck::detail
