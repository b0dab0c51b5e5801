#pragma once

#include <vector>

#include "comm/comm.hpp"
#include "comm/records.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// Moves a RecordSource's records a batch at a time, so that memory is bounded even if all go to
/// one rank.
class Distributor {
 public:
  /// Gets a batch, and returns whether to go on.
  using Take = FunctionRef<bool(const Record* records, Index count)>;

  /// All ranks give the same `batch`. Throws Error if the memory cannot be had.
  Distributor(const Space& space, const Comm& comm, Index batch);

  /// Made, sorted and received records, the rank of each, and two counters per rank.
  static Index bytes(Index batch, int ranks) {
    constexpr Index record = sizeof(Record);
    return batch * (3 * record + 4) + ranks * (record + 16) + 8 * Arena::alignment;
  }

  /// Hands this rank's own records to `take`, in the space's memory. Returns whether all were
  /// taken.
  bool collect(const RecordSource& source, Take take, const Filter& filter = {});

  /// The same, one at a time on the host.
  void read(const RecordSource& source, FunctionRef<void(const Record&)> take);

  /// Hands each record to `take` on its rank. Collective: `take` is called equally often on all
  /// ranks, until it has returned false on any. Returns, alike on all, whether it never has.
  bool deliver(FunctionRef<RecordSource()> make, Take take, const Filter& filter = {},
               bool take_communicates = false);

 private:
  Index fill(const RecordSource& source, const Filter& filter, Index& next);
  void sort_by_rank(Index count);
  Index exchange(Index part, Index parts);

  const Comm& comm_;
  Index batch_;
  Arena arena_;
  Record* made_;
  Record* sorted_;
  Record* received_;
  int* ranks_;
  Index* size_;
  int* cursors_;
  std::vector<Index> outgoing_;
  std::vector<Index> incoming_;
  MessageLayout sent_;
  MessageLayout arrived_;
};

}  // namespace gridcheck::detail
