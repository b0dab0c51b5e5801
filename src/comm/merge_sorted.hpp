#pragma once

#include <vector>

#include "comm/comm.hpp"

namespace gridcheck::detail {

/// Merges the ranks' sorted tuples, in bounded memory and messages. Calls
/// `take` with each that is `wanted`, in ascending order and alike on all ranks, until it has taken
/// `count` or there are no more. A tuple that is not wanted must never be wanted again, and
/// neither function may throw. Collective.
void merge_sorted(const Comm& comm, const std::vector<Comm::Tuple>& mine, Index count,
                  FunctionRef<bool(const Comm::Tuple&)> wanted,
                  FunctionRef<void(const Comm::Tuple&)> take);

}  // namespace gridcheck::detail
