// The screens for IDs on a device. Each queues a kernel that leaves the bucket of any ID that may
// be repeated suspect.
#pragma once

#include "comm/records.hpp"
#include "exec/arena.hpp"
#include "keys/host_screens.hpp"

namespace gridcheck::detail::device {

/// This one waits for its answer.
IdCensus screen_census(Arena& arena, const IdList& list);

/// As on the host, with one bitmap.
void mark_ids(const Space& space, const IdList& list, const Bitmaps& bitmaps,
              const Buckets& buckets);

/// Only finds the repeats between the bitmaps, and leaves them as they are.
void merge_bitmaps(const Space& space, const Bitmaps& bitmaps, const Buckets& buckets);

/// A hash table of 32 bits of each ID's hash, for the IDs of one slice. It starts as zeros.
struct Tags {
  std::uint32_t* slots = nullptr;
  Index size = 0;
  HashSlice slice;
};

void tag_ids(const Space& space, const IdList& list, const Tags& tags, const Buckets& buckets);

/// The same for records from suspect_ids().
void tag_records(const Space& space, const Record* records, Index count, const Tags& tags,
                 const Buckets& buckets);

}  // namespace gridcheck::detail::device
