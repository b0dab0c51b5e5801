#include "halo/directory.hpp"

#include <algorithm>
#include <string>

#include "comm/distributor.hpp"
#include "core/text.hpp"
#include "core/tuning.hpp"
#include "counting/keys.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::halo::directory";
  return text;
}

[[noreturn]] void refuse_repeat(const Names& names, std::int64_t id, int rank, int other) {
  throw Error("the ID " + decimal(id, names.order != 0) + " is given twice, on ranks " +
              std::to_string(rank) + " and " + std::to_string(other));
}

struct MakingBitmap {
  IdTable own;
  std::int64_t first;
  std::uint64_t* words;

  KOKKOS_FUNCTION void operator()(Index word) const {
    words[word] = own.word(static_cast<std::uint64_t>(first) + 64 * word);
  }
};

/// Bit k of the words is for the k-th ID from `first` on.
void make_bitmap(const Space& space, const IdTable& own, std::int64_t first, Index count,
                 std::uint64_t* words) {
  for_each_index(space, label(), count, MakingBitmap{own, first, words});
}

struct HashingToRanks {
  Column ids;
  int ranks;
  int* destinations;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const std::int64_t id = ids[i];
    destinations[i] = static_cast<int>(counting::spread({&id}, 1, counting::for_ranks, ranks));
  }
};

void hash_to_ranks(const Space& space, const Column& ids, int ranks, int* destinations) {
  for_each_index(space, label(), ids.size, HashingToRanks{ids, ranks, destinations});
}

struct PlacingIds {
  Column ids;
  const Index* places;
  std::int64_t* sorted;

  KOKKOS_FUNCTION void operator()(Index i) const { sorted[places[i]] = ids[i]; }
};

void place_ids(const Space& space, const Column& ids, const Index* places, std::int64_t* sorted) {
  for_each_index(space, label(), ids.size, PlacingIds{ids, places, sorted});
}

struct FindingOwners {
  IdTable table;
  const int* ranks;
  Column ids;
  int* answers;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Index place = table.find(ids[i]);
    answers[i] = place < 0 ? -1 : ranks[place];
  }
};

void look_up(const Space& space, const IdTable& table, const int* ranks, const Column& ids,
             int* answers) {
  for_each_index(space, label(), ids.size, FindingOwners{table, ranks, ids, answers});
}

/// IDs on their way to the ranks that own their hashes.
struct HashedIds {
  /// Collective. The ranks must agree before they send().
  HashedIds(const Context& context, const Column& ids) : distributor(context.comm()) {
    Budget& budget = context.budget();
    context.comm().attempt([&] {
      budget.require(Buffer<Index>::bytes(budget, 4 * ids.size));
      Buffer<int> ranks;
      hash_to_ranks(context.space(), ids, context.comm().size(),
                    ranks.allocate(budget, ids.size, Arena::Mirror::no));
      distributor.route(context.small(), ranks.data(), ids.size, places.allocate(budget, ids.size));
      place_ids(context.space(), ids, places.data(), sorted.allocate(budget, ids.size));
    });
    distributor.connect();
    context.comm().attempt([&] { received.allocate(budget, distributor.received()); });
  }

  void send() {
    distributor.forward(sorted, received);
    sorted.release();
  }

  Distributor distributor;
  Buffer<Index> places;
  Buffer<std::int64_t> sorted;
  Buffer<std::int64_t> received;
};

}  // namespace

void Directory::open(Names& names, IdIndex& index) {
  const Comm& comm = context_.comm();
  if (names.given) {
    comm.attempt([&] {
      const auto twice = index.build(context_.budget(), context_.small(), names.ids, names.order);
      if (twice) refuse_repeat(names, *twice, comm.rank(), comm.rank());
    });
  }
  comm.gather(
      Range{index.range().lowest, index.range().highest, comm.has_failed() ? -1 : names.count},
      ranges_.data());
  // Else the others would miss a failed rank's IDs, and give that as the cause.
  if (std::any_of(ranges_.begin(), ranges_.end(), [](const Range& r) { return r.count < 0; }))
    comm.agree([] {});
  Index first = 0;
  for (int rank = 0; rank < comm.size(); ++rank) {
    Range& range = ranges_[rank];
    if (rank == comm.rank()) names.first = first;
    if (!names.given) range = {first, first + range.count - 1, range.count};
    if (range.lowest <= range.highest) by_range_.push_back(rank);
    first += range.count;
  }
  std::sort(by_range_.begin(), by_range_.end(),
            [&](int a, int b) { return ranges_[a].lowest < ranges_[b].lowest; });
  names_ = names;
  own_ = index.table();
}

bool Directory::has_top_bits() const {
  return std::any_of(by_range_.begin(), by_range_.end(), [&](int rank) {
    return (ranges_[rank].lowest ^ names_.order) < 0 || (ranges_[rank].highest ^ names_.order) < 0;
  });
}

void Directory::find(const Buffer<std::int64_t>& ids, const Buffer<int>& owners) {
  Range all;
  bool overlap = false;
  for (const int rank : by_range_) {
    const Range& range = ranges_[rank];
    overlap = overlap || (all.count > 0 && range.lowest <= all.highest);
    all = {lesser(all.lowest, range.lowest), greater(all.highest, range.highest),
           all.count + range.count};
  }
  if (!overlap) return context_.comm().attempt([&] { find_by_range(ids, owners); });

  // All the bitmaps together must be no larger than a rank's share of the IDs.
  const Index ranks = context_.comm().size();
  const std::uint64_t words = (static_cast<std::uint64_t>(all.highest) - all.lowest) / 64 + 1;
  const bool are_small = words <= static_cast<std::uint64_t>(all.count / ranks / ranks) &&
                         8 * words <= static_cast<std::uint64_t>(tuning().max_message_bytes);
  are_small ? find_by_bitmap(all, ids, owners) : find_by_hash(ids, owners);
}

void Directory::find_by_range(const Buffer<std::int64_t>& ids, const Buffer<int>& owners) const {
  const std::int64_t* const wanted = ids.download();
  for (Index i = 0; i < ids.size(); ++i) {
    const std::int64_t key = wanted[i] ^ names_.order;
    const auto rank = std::partition_point(by_range_.begin(), by_range_.end(),
                                           [&](int r) { return ranges_[r].highest < key; });
    owners.host()[i] = rank != by_range_.end() && ranges_[*rank].lowest <= key ? *rank : -1;
  }
}

void Directory::find_by_bitmap(const Range& all, const Buffer<std::int64_t>& ids,
                               const Buffer<int>& owners) const {
  const Comm& comm = context_.comm();
  const auto first = static_cast<std::uint64_t>(all.lowest ^ names_.order);
  const auto words =
      static_cast<Index>((static_cast<std::uint64_t>(all.highest) - all.lowest) / 64 + 1);
  Buffer<std::uint64_t> mine;
  Buffer<std::uint64_t> bitmaps;
  comm.agree([&] {
    bitmaps.allocate(context_.budget(), words * comm.size());
    make_bitmap(context_.space(), own_, static_cast<std::int64_t>(first), words,
                mine.allocate(context_.budget(), words));
    mine.download();
  });
  comm.gather_bytes(mine.host(), bitmaps.host(), static_cast<int>(8 * words));

  const std::uint64_t* const bits = bitmaps.host();
  const auto next_owner = [&](std::uint64_t bit, int rank) {
    while (rank < comm.size() && (bits[rank * words + bit / 64] >> bit % 64 & 1U) == 0) ++rank;
    return rank < comm.size() ? rank : -1;
  };
  comm.attempt([&] {
    for (Index word = 0; word < words; ++word) {
      std::uint64_t seen = 0;
      std::uint64_t twice = 0;
      for (int rank = 0; rank < comm.size(); ++rank) {
        twice |= seen & bits[rank * words + word];
        seen |= bits[rank * words + word];
      }
      if (twice == 0) continue;
      const std::uint64_t bit = 64 * word + __builtin_ctzll(twice);
      const int rank = next_owner(bit, 0);
      refuse_repeat(names_, static_cast<std::int64_t>(first + bit), rank,
                    next_owner(bit, rank + 1));
    }
    const std::int64_t* const wanted = ids.download();
    for (Index i = 0; i < ids.size(); ++i) {
      const std::uint64_t bit = wanted[i] - first;
      owners.host()[i] = bit / 64 < static_cast<std::uint64_t>(words) ? next_owner(bit, 0) : -1;
    }
  });
}

void Directory::find_by_hash(const Buffer<std::int64_t>& ids, const Buffer<int>& owners) const {
  const Comm& comm = context_.comm();
  Budget& budget = context_.budget();
  HashedIds entered(context_, names_.ids);
  entered.places.release();
  HashedIds asked(context_, column_of(ids));
  comm.agree([] {});
  entered.send();
  asked.send();

  IdIndex index;
  Buffer<int> ranks;
  Buffer<int> answers;
  Buffer<int> replies;
  comm.agree([&] {
    ranks.allocate(budget, entered.received.size());
    int* next = ranks.host();
    for (const auto& peer : entered.distributor.receives())
      next = std::fill_n(next, peer.count, peer.rank);
    ranks.upload();
    if (const auto twice =
            index.build(budget, context_.small(), column_of(entered.received), names_.order)) {
      const std::int64_t* const all = entered.received.download();
      const auto* const one = std::find(all, all + ranks.size(), *twice);
      refuse_repeat(names_, *twice, ranks.host()[one - all],
                    ranks.host()[std::find(one + 1, all + ranks.size(), *twice) - all]);
    }
    replies.allocate(budget, ids.size());
    look_up(context_.space(), index.table(), ranks.data(), column_of(asked.received),
            answers.allocate(budget, asked.received.size()));
  });
  asked.distributor.reverse(answers, replies);
  comm.attempt([&] {
    const Index* const places = asked.places.download();
    const int* const replied = replies.download();
    for (Index i = 0; i < ids.size(); ++i) owners.host()[i] = replied[places[i]];
  });
}

}  // namespace gridcheck::detail
