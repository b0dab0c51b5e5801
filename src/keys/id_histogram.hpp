// The kernels that read IDs for the definition. A Record's value is a key, and its cell a slot.
#pragma once

#include "comm/records.hpp"
#include "exec/arena.hpp"
#include "keys/id_list.hpp"

namespace gridcheck::detail {

IdCensus take_census(Arena& arena, const IdList& list);

/// The live IDs of suspect buckets, each for the rank that owns its hash. With `merged`, equal
/// neighbours are one record and slots are left out.
RecordSource suspect_ids(const Space& space, const IdList& list, const Buckets& buckets, int ranks,
                         bool merged);

RecordSource stray_ids(const Space& space, const IdList& list);

/// The live IDs from key `first` on, `per_rank` keys for each rank, with values from 0 on each.
RecordSource ids_by_range(const Space& space, const IdList& list, std::int64_t first,
                          Index per_rank, int ranks);

/// Queues the setting of bit `value` for each record.
void mark_values(const Space& space, const Record* records, Index count, std::uint32_t* bits);

}  // namespace gridcheck::detail
