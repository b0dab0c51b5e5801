// The host's screens for IDs. Each leaves the bucket of any ID that may be repeated suspect.
#pragma once

#include <cstdint>

#include "exec/space.hpp"
#include "keys/plan.hpp"

namespace gridcheck::detail {

IdCensus screen_census(const Space& space, const IdList& list);

/// Bitmaps of the keys from `first` on, one after another.
struct Bitmaps {
  std::uint64_t* words = nullptr;
  Index size = 0;  ///< The words of each.
  int count = 1;
  std::int64_t first = 0;
};

/// Clears the bitmaps, and sets the bit of each live ID in one of them.
void mark_ids(const Space& space, const IdList& list, const Bitmaps& bitmaps,
              const Buckets& buckets);

/// ORs the bitmaps into the first.
void merge_bitmaps(const Space& space, const Bitmaps& bitmaps, const Buckets& buckets);

/// Deals the hashes of this rank's live IDs of one pass into its segments: [bin][segment][word].
/// `cursors` has room for one a bin and segment.
void partition_ids(const Space& space, const IdList& list, const BinPlan& plan, int rank,
                   Index pass, std::uint64_t* segments, std::uint64_t** cursors,
                   const Buckets& buckets);

/// Looks for repeats in each of a round's bins: [rank][bin][segment][word]. `tables` has room for
/// one for each of this rank's segments.
void search_bins(const Space& space, const BinPlan& plan, int rank, const std::uint64_t* segments,
                 std::uint32_t* tables, const Buckets& buckets);

}  // namespace gridcheck::detail
