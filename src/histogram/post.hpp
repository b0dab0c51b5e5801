#pragma once

#include <vector>

#include "comm/comm.hpp"
#include "histogram/items.hpp"
#include "runtime/scratch.hpp"

namespace gridcheck::detail {

/// Moves a Source's items a batch at a time, so that memory is bounded even if all go to one rank.
class Post {
 public:
  /// Gets a batch, and returns whether to go on.
  using Take = FunctionRef<bool(const Item* items, Index count)>;

  /// All ranks give the same `batch`. Throws Error if the memory cannot be had.
  Post(const Space& space, const Comm& comm, Index batch);

  /// Hands this rank's own items to `take`, in the space's memory. Returns whether all were taken.
  bool collect(const Source& source, Take take, const Filter& filter = {});

  /// The same, one at a time on the host.
  void read(const Source& source, FunctionRef<void(const Item&)> take);

  /// Hands each item to `take` on its rank. Collective: `take` is called equally often on all
  /// ranks, until it has returned false on any. Returns, alike on all, whether it never has.
  bool deliver(const Source& source, Take take, const Filter& filter = {});

 private:
  Index fill(const Source& source, const Filter& filter, Index& next);
  void sort_by_rank(Index count);
  Index exchange(Index part, Index parts);

  const Comm& comm_;
  Index batch_;
  Scratch scratch_;
  Item* made_;
  Item* sorted_;
  Item* received_;
  int* ranks_;
  Index* size_;
  int* cursors_;
  std::vector<Index> outgoing_;
  std::vector<Index> incoming_;
  Parcels sent_;
  Parcels arrived_;
};

}  // namespace gridcheck::detail
