#pragma once

#include "keys/key_workspace.hpp"

namespace gridcheck::detail {

/// Clears what buckets it can of all ranks' IDs, whose census is `all`. Each rank marks its own
/// suspects. Returns false, alike on all ranks, if no screen suits. Collective.
bool screen_ids(KeyWorkspace& workspace, const IdList& list, const IdCensus& all,
                const Buckets& buckets);

}  // namespace gridcheck::detail
