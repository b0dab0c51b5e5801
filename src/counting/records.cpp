#include "counting/records.hpp"

#include <algorithm>

#include "counting/rows.hpp"

namespace gridcheck::detail::counting {

RecordSpace::RecordSpace(const Context& context)
    : context_(context), distributor_(context.comm()), cursors_(context.comm().size()) {
  distributor_.reserve();
  peers_.reserve(cursors_.size());
  senders_.reserve(cursors_.size());
}

void RecordSpace::plan(Index allowed, Index useful, Index least) {
  const std::uint64_t limit = context_.options.memory_limit;
  allowed_ = limit == 0 ? allowed : capped(max_size, limit);
  // A rank must be able to get one record from each other.
  least_ = 16384 + least + 1024 * Index{comm().size()};
  useful_ = least_ + useful;
  // Without a limit, speed comes before the allowance where the other arrays have used that up.
  if (limit == 0) least_ = greater(least_, lesser(useful_, allowed / 16));
}

bool RecordSpace::can_spare(Index bytes) const {
  const Index others = context_.budget().used - (arena_ ? held_ : 0);
  return others + bytes + Arena::cost(context_.space(), least_) + 2048 <= allowed_;
}

Arena& RecordSpace::arena() {
  if (arena_) return *arena_;
  Budget& budget = context_.budget();
  const Index copies = Arena::cost(context_.space(), 1);
  budget.require(copies * round_up(least_, Arena::alignment));
  const Index most = is_modest_ ? std::clamp(Arena::reused_bytes, least_, useful_) : useful_;
  const Index bytes = std::clamp((allowed_ - budget.used - 1024) / copies, least_, most);
  const Index aligned = bytes / Arena::alignment * Arena::alignment;
  held_ = copies * aligned;
  return arena_.emplace(budget, aligned, copies > 1 ? Arena::Mirror::pageable : Arena::Mirror::no);
}

void RecordSpace::for_each_slice(SliceWork work, bool is_collective, const HashSlice& slice) {
  const Index parts = [&] {
    const Frame frame(*this);
    return work(slice);
  }();
  if (parts <= 1) return;
  if (slice.span == 0) is_collective ? context_.agree([&] { refuse(); }) : refuse();
  slice.for_each_part(parts,
                      [&](const HashSlice& part) { for_each_slice(work, is_collective, part); });
}

void RecordSpace::refuse() const {
  throw LimitTooLow(context_.budget().used, 2 * context_.budget().used);
}

void RecordSpace::rewind() {
  Index first = 0;
  for (const Distributor::Peer& peer : peers_) {
    cursors_[peer.rank] = first;
    first += peer.count;
  }
}

/// Sorts copies of the records by rank, and returns 1; or else how many parts they need.
Index RecordSpace::pack(const Records& mine, Addresses addresses) {
  std::fill(cursors_.begin(), cursors_.end(), 0);
  Index size = 0;
  for (const Word* record : mine) {
    addresses(record, [&](int rank) {
      cursors_[rank] += record[0];
      size += record[0];
    });
  }
  if (size > room() / 2) return RowList::parts_for(size, room() / 2);
  sent_ = take_on_host<Word>(size);
  for (int rank = 0; rank < comm().size(); ++rank) {
    if (cursors_[rank] > 0) peers_.push_back({rank, cursors_[rank]});
  }
  rewind();
  for (const Word* record : mine) {
    addresses(record, [&](int rank) {
      std::copy_n(record, record[0], sent_ + cursors_[rank]);
      cursors_[rank] += record[0];
    });
  }
  distributor_.assign(peers_, {});
  return mine.parts;
}

Records RecordSpace::exchange(const Records& mine, Addresses addresses, Index spare) {
  peers_.clear();
  distributor_.assign({}, {});
  const Index own_parts = comm().attempt([&] { return pack(mine, addresses); });
  distributor_.connect();
  const Index size = distributor_.received();
  Index parts[] = {comm().attempt(
      [&] { return greater(own_parts, RowList::parts_for(size * (1 + spare), room())); })};
  comm().vote(parts);
  if (parts[0] > 1) return {nullptr, 0, parts[0]};
  Word* const received = take_on_host<Word>(size);
  distributor_.move(sent_, received, sizeof(Word));
  return {received, size};
}

void RecordSpace::reply(const Records& received, const Records& mine, Addresses addresses,
                        Index words) {
  senders_ = distributor_.receives();
  const Word* next = received.words;
  Word* kept = received.words;
  for (Distributor::Peer& sender : senders_) {
    for (const Word* const end = next + std::exchange(sender.count, 0); next != end;
         sender.count += words) {
      const Word* const record = std::exchange(next, next + *next);
      kept = std::copy(record + 1, record + 1 + words, kept);
    }
  }
  const auto home_of = [&](const Word* record) {
    int home = 0;
    addresses(record, [&](int rank) { home = rank; });
    return home;
  };
  for (const Distributor::Peer& peer : peers_) cursors_[peer.rank] = 0;
  for (const Word* record : mine) cursors_[home_of(record)] += words;
  for (Distributor::Peer& peer : peers_) peer.count = cursors_[peer.rank];
  distributor_.assign(senders_, peers_);
  distributor_.move(received.words, sent_, sizeof(Word));
  if (comm().has_failed()) return;
  rewind();
  for (Word* const record : mine) {
    Index& cursor = cursors_[home_of(record)];
    std::copy_n(sent_ + cursor, words, record + 1);
    cursor += words;
  }
}

}  // namespace gridcheck::detail::counting
