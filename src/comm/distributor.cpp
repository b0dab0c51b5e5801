#include "comm/distributor.hpp"

#include <algorithm>
#include <numeric>

#include "core/pieces.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

namespace kernels {

/// Advances each record's rank's cursor and, with `sorted`, puts the record there.
void place_by_rank(const Space& space, const Record* records, const int* ranks, Index count,
                   int* cursors, Record* sorted) {
  static const std::string label = "gridcheck::distributor::sort";
  // Host threads would fight over the few cursors, so one of them does it all.
  const Index threads = space.on_device() ? count : 1;
  const Index length = divide_up(count, greater(threads, 1));
  for_runs(
      space, label, 0, threads, KOKKOS_LAMBDA(Index first, Index last) {
        for (Index i = first * length; i < lesser(last * length, count); ++i) {
          const int place = Kokkos::atomic_fetch_add(&cursors[ranks[i]], 1);
          if (sorted != nullptr) sorted[place] = records[i];
        }
      });
}

}  // namespace kernels

Distributor::Distributor(const Space& space, const Comm& comm, Index batch)
    : comm_(comm),
      batch_(batch),
      arena_(space, bytes(batch, comm.size())),
      made_(arena_.take<Record>(batch)),
      sorted_(arena_.take<Record>(batch)),
      received_(arena_.take<Record>(batch + comm.size())),
      ranks_(arena_.take<int>(batch)),
      size_(arena_.take<Index>(1)),
      cursors_(arena_.take<int>(comm.size())),
      outgoing_(comm.size()),
      incoming_(comm.size()),
      sent_(comm.size()),
      arrived_(comm.size()) {}

Index Distributor::fill(const RecordSource& source, const Filter& filter, Index& next) {
  arena_.space().zero(size_, sizeof *size_);
  Index size = 0;
  while (next < source.count && 2 * size < batch_) {
    const Index end = lesser(source.count, next + (batch_ - size) / source.most_per_index);
    if (end == next) break;
    source.launch(next, end, {filter, made_, ranks_}, size_);
    size = *arena_.download(size_, 1);
    next = end;
  }
  return size;
}

bool Distributor::collect(const RecordSource& source, Take take, const Filter& filter) {
  for (Index next = 0; next < source.count;) {
    if (!take(made_, fill(source, filter, next))) return false;
  }
  return true;
}

void Distributor::read(const RecordSource& source, FunctionRef<void(const Record&)> take) {
  collect(source, [&](const Record* /*records*/, Index count) {
    std::for_each_n(arena_.download(made_, count), count, take);
    return true;
  });
}

void Distributor::sort_by_rank(Index count) {
  const Space& space = arena_.space();
  space.zero(cursors_, comm_.size() * Index{sizeof *cursors_});
  kernels::place_by_rank(space, made_, ranks_, count, cursors_, nullptr);
  int* counts = arena_.download(cursors_, comm_.size());
  std::copy_n(counts, comm_.size(), outgoing_.begin());
  std::exclusive_scan(outgoing_.begin(), outgoing_.end(), counts, Index{0});
  arena_.upload(cursors_, comm_.size());
  kernels::place_by_rank(space, made_, ranks_, count, cursors_, sorted_);
  arena_.to_mpi(sorted_, count);
}

/// Moves one of `parts` of what each rank has for each, and returns how many records have come.
Index Distributor::exchange(Index part, Index parts) {
  const auto bytes_before = [&](Index records, Index k) {
    return static_cast<int>(fraction(records, k, parts) * Index{sizeof(Record)});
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
  comm_.exchange(arena_.for_mpi(sorted_), sent_, arena_.for_mpi(received_), arrived_);
  comm_.attempt([&] { arena_.from_mpi(received_, in / Index{sizeof(Record)}); });
  return in / Index{sizeof(Record)};
}

bool Distributor::deliver(FunctionRef<RecordSource()> make, Take take, const Filter& filter,
                          bool take_communicates) {
  const RecordSource source = comm_.attempt(make);
  if (comm_.size() == 1) return collect(source, take, filter);
  bool going = true;
  for (Index next = 0;;) {
    const bool had_more = going && next < source.count;
    comm_.attempt([&] { sort_by_rank(had_more ? fill(source, filter, next) : 0); });
    comm_.swap_counts(outgoing_.data(), incoming_.data());
    const Index arriving = std::accumulate(incoming_.begin(), incoming_.end(), Index{0});
    Index votes[] = {going ? 0 : 1, had_more ? 1 : 0, divide_up(arriving, batch_),
                     comm_.has_failed() ? 1 : 0};
    comm_.max(votes, 4);
    const auto [stopped, any_had_more, parts, failed] = votes;
    if (failed != 0) comm_.agree([] {});
    if (stopped != 0 || any_had_more == 0) return stopped == 0;
    for (Index part = 0; part < parts; ++part) {
      const Index count = exchange(part, parts);
      const auto hand_over = [&] { return take(received_, count); };
      going = going && (take_communicates ? hand_over() : comm_.attempt(hand_over));
    }
  }
}

}  // namespace gridcheck::detail
