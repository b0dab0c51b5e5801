#pragma once

#include "comm/distributor.hpp"
#include "comm/records.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// Feeds a RecordSource's records to a Distributor a batch at a time, so that memory is bounded
/// even if all go to one rank.
class RecordStream {
 public:
  /// Gets a batch, and returns whether to go on.
  using Take = FunctionRef<bool(const Record* records, Index count)>;

  /// All ranks give the same `batch`. Throws Error if the memory cannot be had.
  RecordStream(const Space& space, const Comm& comm, Index batch);

  /// Made, sorted and received records, the rank and place of each, and a counter per rank.
  static Index bytes(Index batch, int ranks) {
    constexpr Index record = sizeof(Record);
    if (ranks == 1) return batch * record + 8 * Arena::alignment;
    return batch * (3 * record + 12) + ranks * (record + 8) + 8 * Arena::alignment;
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

  const Comm& comm_;
  Index batch_;
  Arena arena_;
  Distributor distributor_;
  Record* made_;
  Index* size_;
  Record* sorted_ = nullptr;  ///< This and the rest only with several ranks.
  Record* received_ = nullptr;
  int* ranks_ = nullptr;
  Index* places_ = nullptr;
};

}  // namespace gridcheck::detail
