// The kernels that read IDs for the definition. An Item's value is a key, and its cell a slot.
#pragma once

#include "histogram/items.hpp"
#include "rules/id_list.hpp"
#include "runtime/scratch.hpp"

namespace gridcheck::detail {

IdCensus take_census(Scratch& scratch, const IdList& list);

/// The live IDs of suspect buckets, each for the rank that owns its hash. With `merged`, equal
/// neighbours are one item and slots are left out.
Source suspect_ids(const Space& space, const IdList& list, const Buckets& buckets, int ranks,
                   bool merged);

Source stray_ids(const Space& space, const IdList& list);

/// The live IDs from key `first` on, `per_rank` keys for each rank, with values from 0 on each.
Source ids_by_range(const Space& space, const IdList& list, std::int64_t first, Index per_rank,
                    int ranks);

/// Queues the setting of bit `value` for each item.
void mark_values(const Space& space, const Item* items, Index count, std::uint32_t* bits);

}  // namespace gridcheck::detail
