#include "comm/record_stream.hpp"

#include <algorithm>

#include "exec/launch.hpp"

namespace gridcheck::detail {

namespace {

void place_records(const Space& space, const Record* records, const Index* places, Index count,
                   Record* sorted) {
  static const std::string label = "gridcheck::stream::sort";
  for_each_index(
      space, label, count, KOKKOS_LAMBDA(Index i) { sorted[places[i]] = records[i]; });
}

}  // namespace

RecordStream::RecordStream(const Space& space, const Comm& comm, Index batch)
    : comm_(comm),
      batch_(batch),
      arena_(space, bytes(batch, comm.size())),
      distributor_(comm),
      made_(arena_.take<Record>(batch)),
      size_(arena_.take<Index>(1)) {
  if (comm.size() == 1) return;
  sorted_ = arena_.take<Record>(batch);
  received_ = arena_.take<Record>(batch + comm.size());
  ranks_ = arena_.take<int>(batch);
  places_ = arena_.take<Index>(batch);
}

Index RecordStream::fill(const RecordSource& source, const Filter& filter, Index& next) {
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

bool RecordStream::collect(const RecordSource& source, Take take, const Filter& filter) {
  for (Index next = 0; next < source.count;) {
    if (!take(made_, fill(source, filter, next))) return false;
  }
  return true;
}

void RecordStream::read(const RecordSource& source, FunctionRef<void(const Record&)> take) {
  collect(source, [&](const Record* /*records*/, Index count) {
    std::for_each_n(arena_.download(made_, count), count, take);
    return true;
  });
}

void RecordStream::sort_by_rank(Index count) {
  distributor_.route(arena_, ranks_, count, places_);
  place_records(arena_.space(), made_, places_, count, sorted_);
  arena_.to_mpi(sorted_, count);
}

bool RecordStream::deliver(FunctionRef<RecordSource()> make, Take take, const Filter& filter,
                           bool take_communicates) {
  const RecordSource source = comm_.attempt(make);
  if (comm_.size() == 1) return collect(source, take, filter);
  bool going = true;
  for (Index next = 0;;) {
    const bool had_more = going && next < source.count;
    comm_.attempt([&] { sort_by_rank(had_more ? fill(source, filter, next) : 0); });
    distributor_.connect();
    Index votes[] = {going ? 0 : 1, had_more ? 1 : 0, divide_up(distributor_.received(), batch_),
                     comm_.has_failed() ? 1 : 0};
    comm_.max(votes, 4);
    const auto [stopped, any_had_more, parts, failed] = votes;
    if (failed != 0) comm_.agree([] {});
    if (stopped != 0 || any_had_more == 0) return stopped == 0;
    for (Index part = 0; part < parts; ++part) {
      const Index count = distributor_.move(arena_.for_mpi(sorted_), arena_.for_mpi(received_),
                                            sizeof(Record), part, parts);
      comm_.attempt([&] { arena_.from_mpi(received_, count); });
      const auto hand_over = [&] { return take(received_, count); };
      going = going && (take_communicates ? hand_over() : comm_.attempt(hand_over));
    }
  }
}

}  // namespace gridcheck::detail
