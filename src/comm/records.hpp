// IDs and colours have too many possible values for a table with a column each. Their histogram is
// a hash table instead, which a stream of records fills.
#pragma once

#include <cstdint>
#include <functional>

#include "core/compiled_rules.hpp"

namespace gridcheck::detail {

/// "This cell of this group has this value", `count` times. Other messages borrow the fields.
struct Record {
  std::int64_t group = 0;
  std::int64_t value = 0;
  std::int64_t cell = 0;
  Index count = 1;
};

/// Which of a record's fields, from the first on, tell it from others.
enum class Key { group, group_value, all };

GRIDCHECK_INLINE bool same_key(const Record& a, const Record& b, Key key) {
  return a.group == b.group && (key == Key::group || a.value == b.value) &&
         (key != Key::all || a.cell == b.cell);
}

/// Each use of a hash has its own salt, so that rank, slice and slot do not depend on each other.
GRIDCHECK_INLINE std::uint64_t hash(const Record& record, Key key, std::uint64_t salt) {
  std::uint64_t digest = mix(salt * 0x2545f4914f6cdd1dU, record.group);
  if (key != Key::group) digest = mix(digest, record.value);
  return key == Key::all ? mix(digest, record.cell) : digest;
}

/// A hash as a number below n, which is below 2^32.
GRIDCHECK_INLINE Index scale(std::uint64_t hash, Index n) {
  return static_cast<Index>((hash >> 32U) * static_cast<std::uint64_t>(n) >> 32U);
}

GRIDCHECK_INLINE int owner(const Record& record, Key key, int ranks) {
  return static_cast<int>(scale(hash(record, key, 1), ranks));
}

/// One of a power of two of parts of all records, for when they do not fit a table together.
struct HashSlice {
  std::uint64_t parts = 1;
  std::uint64_t part = 0;

  GRIDCHECK_INLINE bool has(const Record& record, Key key) const {
    return parts == 1 || (hash(record, key, key == Key::all ? 2 : 3) & (parts - 1)) == part;
  }
};

/// Calls `attempt(slice)`, and while that returns false does the same for both halves.
template <class Attempt>
void for_each_slice(const Attempt& attempt, HashSlice slice = {}) {
  if (attempt(slice)) return;
  for_each_slice(attempt, {2 * slice.parts, slice.part});
  for_each_slice(attempt, {2 * slice.parts, slice.part + slice.parts});
}

struct Filter {
  HashSlice by_group_value;
  HashSlice by_all;
};

/// Where a kernel puts records, each for some rank. Without `records`, it only counts them.
struct RecordWriter {
  Filter filter;
  Record* records = nullptr;
  int* ranks = nullptr;
  Index size = 0;

  GRIDCHECK_INLINE void put(int rank, const Record& record) {
    if (!filter.by_group_value.has(record, Key::group_value) ||
        !filter.by_all.has(record, Key::all))
      return;
    if (records != nullptr) records[size] = record;
    if (ranks != nullptr) ranks[size] = rank;
    ++size;
  }
};

/// Records that a kernel makes on demand from `0..count`, so that they are never all in memory.
struct RecordSource {
  Index count = 0;
  Index most_per_index = 1;
  /// Queues the kernel for `begin..end`. It appends to the writer at `*size`, and adds to that.
  std::function<void(Index begin, Index end, const RecordWriter& writer, Index* size)> launch;
};

}  // namespace gridcheck::detail
