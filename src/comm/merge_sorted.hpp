#pragma once

#include "comm/comm.hpp"

namespace gridcheck::detail {

/// Rows of numbers, end to end and in lexicographic order. None starts with INT64_MAX.
struct SortedRows {
  const Index* numbers = nullptr;
  Index count = 0;
  Index width = 1;

  const Index* operator[](Index i) const { return numbers + i * width; }
};

/// Merges the ranks' rows, in bounded memory and messages. Calls `take` with each that is `wanted`,
/// in ascending order and alike on all ranks, until it has taken `count` or there are no more. A
/// row that is not wanted must never be wanted again, and neither function may throw. Collective.
void merge_sorted(const Comm& comm, const SortedRows& mine, Index count,
                  FunctionRef<bool(const Index*)> wanted, FunctionRef<void(const Index*)> take);

}  // namespace gridcheck::detail
