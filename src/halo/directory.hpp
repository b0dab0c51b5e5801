#pragma once

#include <vector>

#include "driver/context.hpp"
#include "halo/id_table.hpp"

namespace gridcheck::detail {

/// Tells which rank owns an ID. Nothing travels if the ranks' IDs lie in separate ranges, as
/// consecutive ones do. A few ranks with dense IDs show each other bitmaps. Only otherwise is each
/// ID entered on the rank that owns its hash.
class Directory {
 public:
  /// Not collective; throws if memory runs out.
  explicit Directory(const Context& context) : context_(context), ranges_(context.comm().size()) {
    by_range_.reserve(ranges_.size());
  }

  /// Sets `names.first`, or makes `index` for this rank's given IDs. Collective.
  void open(Names& names, IdIndex& index);

  /// Whether any rank has an ID whose highest bit is set.
  bool has_top_bits() const;

  /// Sets `owners` to the rank of each ID, or -1, on the host. Also fails for an ID that two ranks
  /// have. Collective, once; a rank that has failed may have no buffers.
  void find(const Buffer<std::int64_t>& ids, const Buffer<int>& owners);

 private:
  /// Of a rank's keys.
  struct Range {
    std::int64_t lowest = INT64_MAX;
    std::int64_t highest = INT64_MIN;
    Index count = 0;
  };

  void find_by_range(const Buffer<std::int64_t>& ids, const Buffer<int>& owners) const;
  void find_by_bitmap(const Range& all, const Buffer<std::int64_t>& ids,
                      const Buffer<int>& owners) const;
  void find_by_hash(const Buffer<std::int64_t>& ids, const Buffer<int>& owners) const;

  const Context& context_;
  std::vector<Range> ranges_;
  std::vector<int> by_range_;  ///< The ranks that have IDs, by their lowest.
  Names names_;
  IdTable own_;
};

}  // namespace gridcheck::detail
