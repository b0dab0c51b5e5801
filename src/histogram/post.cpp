#include "histogram/post.hpp"

#include <algorithm>
#include <numeric>

#include "histogram/launch.hpp"
#include "plan/keys.hpp"
#include "plan/pieces.hpp"

namespace gridcheck::detail {

static_assert(sizeof(Item) == KeyPlan::item_bytes);

namespace kernels {

/// Advances each item's rank's cursor and, with `sorted`, puts the item there.
void place_by_rank(const Space& space, const Item* items, const int* ranks, Index count,
                   int* cursors, Item* sorted) {
  static const std::string label = "gridcheck::post::sort";
  // Host threads would fight over the few cursors, so one of them does it all.
  const Index threads = space.on_device() ? count : 1;
  const Index length = divide_up(count, greater(threads, 1));
  for_runs(
      space, label, 0, threads, KOKKOS_LAMBDA(Index first, Index last) {
        for (Index i = first * length; i < lesser(last * length, count); ++i) {
          const int place = Kokkos::atomic_fetch_add(&cursors[ranks[i]], 1);
          if (sorted != nullptr) sorted[place] = items[i];
        }
      });
}

}  // namespace kernels

Post::Post(const Space& space, const Comm& comm, Index batch)
    : comm_(comm),
      batch_(batch),
      scratch_(space, KeyPlan::post_bytes(batch, comm.size())),
      made_(scratch_.take<Item>(batch)),
      sorted_(scratch_.take<Item>(batch)),
      received_(scratch_.take<Item>(batch + comm.size())),
      ranks_(scratch_.take<int>(batch)),
      size_(scratch_.take<Index>(1)),
      cursors_(scratch_.take<int>(comm.size())),
      outgoing_(comm.size()),
      incoming_(comm.size()),
      sent_(comm.size()),
      arrived_(comm.size()) {}

Index Post::fill(const Source& source, const Filter& filter, Index& next) {
  scratch_.space().zero(size_, sizeof *size_);
  Index size = 0;
  while (next < source.count && 2 * size < batch_) {
    const Index end = lesser(source.count, next + (batch_ - size) / source.most_per_index);
    if (end == next) break;
    source.launch(next, end, {filter, made_, ranks_}, size_);
    size = *scratch_.download(size_, 1);
    next = end;
  }
  return size;
}

bool Post::collect(const Source& source, Take take, const Filter& filter) {
  for (Index next = 0; next < source.count;) {
    if (!take(made_, fill(source, filter, next))) return false;
  }
  return true;
}

void Post::read(const Source& source, FunctionRef<void(const Item&)> take) {
  collect(source, [&](const Item* /*items*/, Index count) {
    std::for_each_n(scratch_.download(made_, count), count, take);
    return true;
  });
}

void Post::sort_by_rank(Index count) {
  const Space& space = scratch_.space();
  space.zero(cursors_, comm_.size() * Index{sizeof *cursors_});
  kernels::place_by_rank(space, made_, ranks_, count, cursors_, nullptr);
  int* counts = scratch_.download(cursors_, comm_.size());
  std::copy_n(counts, comm_.size(), outgoing_.begin());
  std::exclusive_scan(outgoing_.begin(), outgoing_.end(), counts, Index{0});
  scratch_.upload(cursors_, comm_.size());
  kernels::place_by_rank(space, made_, ranks_, count, cursors_, sorted_);
}

/// Moves one of `parts` of what each rank has for each, and returns how many items have come.
Index Post::exchange(Index part, Index parts) {
  const auto bytes_before = [&](Index items, Index k) {
    return static_cast<int>(fraction(items, k, parts) * KeyPlan::item_bytes);
  };
  int out = 0;
  int in = 0;
  for (int rank = 0; rank < comm_.size(); ++rank) {
    sent_.offsets[rank] = out + bytes_before(outgoing_[rank], part);
    sent_.bytes[rank] = out + bytes_before(outgoing_[rank], part + 1) - sent_.offsets[rank];
    out += bytes_before(outgoing_[rank], parts);
    arrived_.offsets[rank] = in;
    arrived_.bytes[rank] =
        bytes_before(incoming_[rank], part + 1) - bytes_before(incoming_[rank], part);
    in += arrived_.bytes[rank];
  }
  comm_.exchange(scratch_.to_mpi(sorted_, out / KeyPlan::item_bytes), sent_,
                 scratch_.to_mpi(received_, 0), arrived_);
  scratch_.from_mpi(received_, in / KeyPlan::item_bytes);
  return in / KeyPlan::item_bytes;
}

bool Post::deliver(const Source& source, Take take, const Filter& filter) {
  if (comm_.size() == 1) return collect(source, take, filter);
  bool going = true;
  for (Index next = 0;;) {
    const bool had_more = going && next < source.count;
    sort_by_rank(had_more ? fill(source, filter, next) : 0);
    comm_.swap_counts(outgoing_.data(), incoming_.data());
    const Index arriving = std::accumulate(incoming_.begin(), incoming_.end(), Index{0});
    Index votes[] = {going ? 0 : 1, had_more ? 1 : 0, divide_up(arriving, batch_)};
    comm_.max(votes, 3);
    const auto [stopped, any_had_more, parts] = votes;
    if (stopped != 0 || any_had_more == 0) return stopped == 0;
    for (Index part = 0; part < parts; ++part) {
      const Index count = exchange(part, parts);
      going = going && take(received_, count);
    }
  }
}

}  // namespace gridcheck::detail
