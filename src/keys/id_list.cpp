#include "keys/id_list.hpp"

#include "core/access.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

IdList list_of(const Ids& ids) {
  IdList list;
  list.ids = column_of(Access::ids(ids), "IDs");
  const bool is_u64 = list.ids.type == CellType::u64;
  list.order = is_u64 ? unsigned_order : 0;
  list.ignored = sentinel_of(Access::sentinel(ids), list.ids.type);
  const auto& range = Access::range(ids);
  if (!range) return list;

  list.exact = true;
  const auto& [first, last] = *range;
  // One past the end may wrap only as 0..n - 1 does for a size_t n of 0.
  const bool follows =
      static_cast<std::uint64_t>(last.bits) + 1 == static_cast<std::uint64_t>(first.bits);
  if (follows && (first.bits != std::numeric_limits<std::int64_t>::min() || first.huge)) {
    list.low = 1;
    list.high = 0;
    return list;
  }
  for (const Literal& end : {first, last}) {
    if (end.bits < 0 && end.huge != is_u64) fail("the type of the IDs cannot hold their range");
  }
  list.low = first.bits ^ list.order;
  list.high = last.bits ^ list.order;
  if (list.high < list.low) fail("the range of the IDs ends before it starts");
  if (static_cast<std::uint64_t>(list.high) - static_cast<std::uint64_t>(list.low) >= max_size) {
    fail("the range has more than 2^62 IDs");
  }
  if (list.ignored.exists && list.in_range(list.ignored.bits ^ list.order)) {
    fail("the ID to ignore is in the range that must occur");
  }
  return list;
}

std::uint64_t digest_of(const Ids& ids) {
  const auto& range = Access::range(ids);
  const std::uint64_t digest = digest_of(Access::sentinel(ids));
  return range ? mix(mix(digest, digest_of(range->first)), digest_of(range->second)) : digest;
}

}  // namespace gridcheck::detail
