#include "counting/exchange.hpp"

#include <optional>

#include "counting/counter.hpp"
#include "counting/scan.hpp"

namespace gridcheck::detail::counting {

namespace {

Input input_of(const Query& query, const WordRange& range, const HashSlice& slice) {
  const auto part = [&](const KeySource* source, Side side) {
    return Part{source, side, range, source != nullptr ? source->zone_map : nullptr};
  };
  return {query.width, {part(query.first, Side::first), part(query.second, Side::second)}, slice};
}

void copy_keys(KeyWorkspace& workspace, const Input& input, Sink sink) {
  static const std::string label = "gridcheck::exchange::collect";
  const int width = input.width;
  scan(
      workspace, label, input, width,
      KOKKOS_LAMBDA(const Key& key, Index, const RowWriter& out) {
        key.copy_to(out.next(), width);
      },
      sink);
}

void sort_by_owner(Arena& arena, Distributor& distributor, const Owners& owners, int width,
                   const Rows& rows, const Rows& sorted) {
  static const std::string label = "gridcheck::exchange::sort";
  int* const ranks = arena.take<int>(rows.count);
  auto* const places = arena.take<Index>(rows.count);
  for_each_index(
      arena.space(), label, rows.count,
      KOKKOS_LAMBDA(Index i) { ranks[i] = owners.of({rows[i]}, width); });
  distributor.route(arena, ranks, rows.count, places);
  for_each_index(
      arena.space(), label, rows.count,
      KOKKOS_LAMBDA(Index i) { Key{rows[i]}.copy_to(sorted[places[i]], rows.width); });
}

}  // namespace

KeyExchange::KeyExchange(KeyWorkspace& workspace)
    : workspace_(workspace), homes_(workspace), distributor_(workspace.comm()) {
  distributor_.reserve();
}

/// Leaves the rows to send on top of the arena, and returns 1; or else how many parts they need.
Index KeyExchange::prepare(const Query& query, const HashSlice& slice, Rows& sent) {
  Arena& arena = workspace_.arena();
  const Input away = input_of(query, homes_.home().complement(), slice);
  const int width = query.width + (combines_ ? count_words : 0);
  // They must be sorted now, and later leave room for as many to arrive and to be counted.
  const Index room = workspace_.room() - 24 * Index{workspace_.comm().size()};
  const Index capacity = lesser(away.size(), room / greater(16 * width + 12, 32 * width - 16));
  Rows sorted{arena.take<Word>(capacity * width), 0, width};
  const RowList list(arena, capacity, width);
  if (!combines_) {
    copy_keys(workspace_, away, list);
  } else {
    Criterion wanted = query.criterion;
    wanted.any = !query.cancels;
    count_keys(workspace_, away, wanted, list);
  }
  if (list.parts() == 1) {
    sort_by_owner(arena, distributor_, homes_.owners(arena), query.width, list.rows(), sorted);
    sorted.count = list.rows().count;
  }
  arena.shrink(sorted.words, sorted.count * width);
  sent = sorted;
  return list.parts();
}

/// Returns 1 if it has moved the keys, or how many parts they need, or 0 to try again another way.
Index KeyExchange::exchange(const Query& query, Round& round) {
  const Phase phase("gridcheck::exchange");
  const Comm& comm = workspace_.comm();
  const HashSlice& slice = round.input.slice;
  distributor_.assign({}, {});
  const Index own_parts = comm.attempt([&] { return prepare(query, slice, round.sent); });
  homes_.by_range() ? distributor_.connect() : distributor_.connect_all();

  const Index arriving = distributor_.received();
  const int width = query.width + (combines_ ? count_words : 0);
  const Index room = workspace_.room() / 2 / (8 * width);
  const auto fair = static_cast<Index>(2 * slice.share() * static_cast<double>(homes_.share()));
  Index votes[] = {greater(own_parts, RowList::parts_for(arriving, room)),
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

  round.received = {workspace_.arena().take<Word>(arriving * width), arriving, width};
  round.distributor = &distributor_;
  distributor_.forward(workspace_.arena(), round.sent.words, round.received.words, width);
  return 1;
}

void KeyExchange::run(const Query& query, const HashSlice& slice,
                      FunctionRef<Index(const Round&)> work) {
  Index parts = 0;
  while (parts == 0) {
    Arena::Frame frame(workspace_.arena());
    Round round{input_of(query, homes_.home(), slice), {}, {}, nullptr, frame};
    parts = homes_.all_at_home() ? 1 : exchange(query, round);
    if (parts != 1) continue;
    const RowSource received(round.received);
    round.input.parts[2] = {&received, combines_ ? Side::counted : Side::first};
    parts = work(round);
  }
  if (parts == 1) return;
  if (slice.span == 0) workspace_.comm().agree([&] { workspace_.refuse(); });
  slice.for_each_part(parts, [&](const HashSlice& part) { run(query, part, work); });
}

void KeyExchange::for_each_round(const Query& query, FunctionRef<Index(const Round&)> work) {
  const Phase phase("gridcheck::count");
  homes_.choose(input_of(query, {}, {}));
  combines_ = query.combines || query.second != nullptr;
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
