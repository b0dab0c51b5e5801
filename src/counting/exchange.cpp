#include "counting/exchange.hpp"

#include "core/tuning.hpp"
#include "counting/counter.hpp"
#include "counting/scan.hpp"
#include "counting/survey.hpp"

namespace gridcheck::detail::counting {

namespace {

Input input_of(const Query& query, const WordRange& range, const HashSlice& slice) {
  const auto part = [&](const KeySource* source, Side side) {
    return Part{source, side, range, source != nullptr ? source->zone_map : nullptr};
  };
  return {query.width, {part(query.first, Side::first), part(query.second, Side::second)}, slice};
}

struct CopyingKeys {
  int width;

  KOKKOS_FUNCTION void operator()(const Key& key, Index /*item*/, const RowWriter& out) const {
    key.copy_to(out.next(), width);
  }
};

void copy_keys(KeyWorkspace& workspace, const Input& input, Sink sink) {
  static const std::string label = "gridcheck::exchange::collect";
  const int width = input.width;
  scan(workspace, label, input, width, CopyingKeys{width}, sink);
}

struct FindingHomes {
  Owners owners;
  Rows rows;
  int width;
  int* ranks;

  KOKKOS_FUNCTION void operator()(Index i) const { ranks[i] = owners.of({rows[i]}, width); }
};

struct PlacingRows {
  Rows rows;
  const Index* places;
  Rows sorted;

  KOKKOS_FUNCTION void operator()(Index i) const {
    Key{rows[i]}.copy_to(sorted[places[i]], rows.width);
  }
};

void sort_by_owner(Arena& arena, Distributor& distributor, const Owners& owners, int width,
                   const Rows& rows, const Rows& sorted) {
  static const std::string label = "gridcheck::exchange::sort";
  int* const ranks = arena.take<int>(rows.count);
  auto* const places = arena.take<Index>(rows.count);
  for_each_index(arena.space(), label, rows.count, FindingHomes{owners, rows, width, ranks});
  distributor.route(arena, ranks, rows.count, places);
  for_each_index(arena.space(), label, rows.count, PlacingRows{rows, places, sorted});
}

}  // namespace

KeyExchange::KeyExchange(KeyWorkspace& workspace)
    : workspace_(workspace),
      homes_(workspace),
      distributors_{Distributor(workspace.comm()), Distributor(workspace.comm())} {
  for (Distributor& distributor : distributors_) distributor.reserve();
}

/// Counting before sending pays if keys repeat or cancel out, and for few keys per rank it saves a
/// collective.
bool KeyExchange::is_combining_futile(const Query& query) const {
  if (query.repeats)
    return copies_per_key(workspace_, query.width, *query.first, *query.first) < 1.5;
  if (query.second == nullptr ||
      query.first->size() + query.second->size() <
          lesser(16 * tuning().least_sampled_keys, 512 * Index{workspace_.comm().size()}))
    return false;
  const bool cancels = query.criterion.cancels;
  const KeySource& other = cancels ? *query.second : *query.first;
  return copies_per_key(workspace_, query.width, *query.first, other) < (cancels ? 0.5 : 4);
}

/// Leaves the rows to send, or their route, on top of the arena, and returns 1; or else how many
/// parts they need.
Index KeyExchange::prepare(const Query& query, const HashSlice& slice, int side,
                           Shipment& shipment) {
  Arena& arena = workspace_.arena();
  shipment.away = input_of(query, homes_.home().complement(), slice);
  if (!combines_) shipment.away.parts[1 - side] = {};
  const Input away = combines_ ? shipment.away : shipment.away.only(side);
  const int width = query.width + (combines_ ? count_words : 0);
  if (!combines_ && !homes_.by_range() && !workspace_.space().on_device()) {
    shipment.sent = {nullptr, shipment.route.emplace(workspace_, away, distributors_[side]).size(),
                     width};
    return 1;
  }
  // They must be sorted now, and later leave room for as many to arrive and to be counted.
  const Index room = greater(0, workspace_.room() - 24 * Index{workspace_.comm().size()});
  const Index capacity = lesser(away.size(), room / greater(16 * width + 12, 32 * width - 16));
  Rows sorted{arena.take<Word>(capacity * width), 0, width};
  const RowList list(arena, capacity, width);
  if (!combines_) {
    copy_keys(workspace_, away, list);
  } else {
    Criterion wanted = query.criterion;
    wanted.any = !wanted.cancels;
    count_keys(workspace_, away, wanted, list);
  }
  if (list.parts() == 1) {
    sort_by_owner(arena, distributors_[side], homes_.owners(arena), query.width, list.rows(),
                  sorted);
    sorted.count = list.rows().count;
  }
  arena.shrink(sorted.words, sorted.count * width);
  shipment.sent = sorted;
  return list.parts();
}

/// Returns 1 if it has moved the keys, or how many parts they need, or 0 to try again another way.
Index KeyExchange::exchange(const Query& query, Round& round) {
  const Phase phase("gridcheck::exchange");
  const Comm& comm = workspace_.comm();
  const HashSlice& slice = round.input.slice;
  const int sides = combines_ || query.second == nullptr ? 1 : 2;
  Index own_parts = 0;
  Index arriving = 0;
  Index unsorted = 0;
  for (int side = 0; side < sides; ++side) {
    Distributor& distributor = distributors_[side];
    distributor.assign({}, {});
    Shipment& shipment = round.shipments[side];
    own_parts =
        greater(own_parts, comm.attempt([&] { return prepare(query, slice, side, shipment); }));
    if (shipment.route) unsorted = greater(unsorted, shipment.sent.count);
    homes_.by_range() ? distributor.connect() : distributor.connect_all();
    arriving += distributor.received();
  }
  const int width = query.width + (combines_ ? count_words : 0);
  const Index room = workspace_.room() / 2 / (8 * width);
  const auto fair = static_cast<Index>(2 * slice.share() * static_cast<double>(homes_.share()));
  Index votes[] = {greater(own_parts, RowList::parts_for(greater(arriving, unsorted), room)),
                   arriving > fair + 1024 + comm.size() ? 1 : 0, arriving};
  comm.vote(votes);
  const auto [parts, is_uneven, most_arriving] = votes;
  // Neither slices nor a hash can divide the copies of one key.
  if (!combines_ && (is_uneven != 0 || (parts > 1 && !slice.is_whole()))) {
    combines_ = true;
    return 0;
  }
  if (is_uneven != 0 && homes_.by_range()) {
    homes_.use_hash();
    return 0;
  }
  if (parts > 1 || most_arriving == 0) return parts;

  for (int side = 0; side < sides; ++side) {
    Arena& arena = workspace_.arena();
    Shipment& shipment = round.shipments[side];
    Distributor* const distributor = shipment.distributor = distributors_ + side;
    shipment.received = {arena.take<Word>(distributor->received() * width), distributor->received(),
                         width};
    const Arena::Frame frame(arena);
    Rows sent = shipment.sent;
    if (shipment.route) {
      sent.words = arena.take<Word>(sent.count * width);
      comm.attempt([&] { shipment.route->sort(sent); });
    }
    distributor->forward(arena, sent.words, shipment.received.words, width);
  }
  return 1;
}

void KeyExchange::run(const Query& query, const HashSlice& slice,
                      FunctionRef<Index(const Round&)> work) {
  Index parts = 0;
  while (parts == 0) {
    Arena::Frame frame(workspace_.arena());
    Round round{input_of(query, homes_.home(), slice), {}, frame};
    parts = homes_.all_at_home() ? 1 : exchange(query, round);
    if (parts != 1) continue;
    const RowSource received[] = {RowSource(round.shipments[0].received),
                                  RowSource(round.shipments[1].received)};
    round.input.parts[2] = {received, combines_ ? Side::counted : Side::first};
    round.input.parts[3] = {received + 1, Side::second};
    round.input.parts[2].share = round.input.parts[3].share = slice.share();
    parts = work(round);
  }
  if (parts == 1) return;
  if (slice.span == 0) workspace_.comm().agree([&] { workspace_.refuse(); });
  slice.for_each_part(parts, [&](const HashSlice& part) { run(query, part, work); });
}

void KeyExchange::for_each_round(const Query& query, FunctionRef<Index(const Round&)> work) {
  const Phase phase("gridcheck::count");
  homes_.choose(input_of(query, {}, {}), [&] { return is_combining_futile(query); });
  combines_ = (query.repeats || query.second != nullptr) && !homes_.is_wished();
  run(query, {}, work);
}

Index KeyExchange::count(const Query& query, Sink selected) {
  Index distinct = 0;
  for_each_round(query, [&](const Round& round) {
    distinct += workspace_.comm().attempt(
        [&] { return count_keys(workspace_, round.input, query.criterion, selected); });
    return 1;
  });
  return distinct;
}

}  // namespace gridcheck::detail::counting
