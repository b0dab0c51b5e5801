#include "counting/selection.hpp"

#include <array>
#include <cstring>

#include "counting/counter.hpp"
#include "counting/scan.hpp"

namespace gridcheck::detail::counting {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::count::select";
  return text;
}

template <class Write>
struct Numbering {
  using value_type = Index;
  const std::uint8_t* flags;
  Write write;

  KOKKOS_FUNCTION void operator()(Index i, Index& place, bool is_final) const {
    if (flags[i] == 0) return;
    if (is_final) write(i, place);
    ++place;
  }
};

/// Queues `write(i, place)` for the flags that are set, which keep their order.
template <class Write>
void number_flagged(const Space& space, const std::uint8_t* flags, Index count,
                    const Write& write) {
  if (count == 0) return;
  on(space, count, [&](const auto& exec) {
    parallel_scan(label(), range(exec, count), Numbering<Write>{flags, write});
  });
}

struct NotingRows {
  const Word* copies;
  std::uint8_t* flags;
  std::uint32_t* rows;

  KOKKOS_FUNCTION void operator()(Index i) const {
    flags[copies[copy_words * i]] = 1;
    rows[copies[copy_words * i]] = static_cast<std::uint32_t>(copies[copy_words * i + 1]);
  }
};

struct MovingRow {
  const std::uint32_t* from;
  std::uint32_t* to;

  KOKKOS_FUNCTION void operator()(Index i, Index place) const { to[place] = from[i]; }
};

struct MovingKey {
  Rows from;
  Rows to;
  int width;

  KOKKOS_FUNCTION void operator()(Index i, Index place) const {
    Key{from[i]}.copy_to(to[place], width);
  }
};

struct FlaggedRows {
  Rows rows;
  const std::uint8_t* flags;

  Index size() const { return rows.count; }
  static const Word* contiguous() { return nullptr; }

  KOKKOS_FUNCTION bool read(const Items& items, const KeyBuffer& out) const {
    for (Index i = 0; i < items.count; ++i) out.live[i] = flags[items[i]];
    return !rows.read(items, out);
  }
};

/// Hands over the copies of the keys that a shipment has sent and that have a flag.
void locate_sent(KeyWorkspace& workspace, const Shipment& shipment, int side, std::uint8_t* flags,
                 const Locator& wanted) {
  const Index count = shipment.sent.count;
  if (std::memchr(workspace.arena().download(flags, count), 1, count) == nullptr) return;
  if (shipment.route)
    return shipment.route->for_each_flagged(flags, 0, wanted.with_keys, *wanted.copies[side]);
  const SourceOf<FlaggedRows> flagged({shipment.sent, flags});
  Input input = shipment.away;
  for (const int p : {0, 1}) {
    input.parts[p].side = Side::second;
    if (!wanted.copies[p]) input.parts[p] = {};
  }
  input.parts[2] = {&flagged};
  input.parts[2].share = input.slice.share();
  count_keys(workspace, input, on_first_side, no_rows, wanted);
}

struct ListingItems {
  int width;

  KOKKOS_FUNCTION void operator()(const Key& key, Index item, const RowWriter& out) const {
    Word* const copy = out.next();
    copy[0] = copy[1] = item;
    key.copy_to(copy + copy_words, width);
  }
};

struct MarkingItems {
  const Word* copies;
  int width;
  std::uint8_t* marks;

  KOKKOS_FUNCTION void operator()(Index i) const { marks[copies[i * width]] = 1; }
};

}  // namespace

void list_items(KeyWorkspace& workspace, const KeySource& source, int width, Sink copies) {
  static const std::string label = "gridcheck::count::list";
  scan(workspace, label, {width, {{&source}}}, copy_words + width, ListingItems{width}, copies);
}

void mark_copies(const Space& space, const Word* copies, Index count, int width,
                 std::uint8_t* marks) {
  for_rows(space, label(), count, MarkingItems{copies, width, marks});
}

Index Selection::find(KeyWorkspace& workspace, const Round& round, const Criterion& criterion,
                      Index bytes_per_owned, Index bytes_per_moved) {
  const Comm& comm = workspace.comm();
  Arena& arena = workspace.arena();
  const Space& space = workspace.space();
  const int width = round.input.width;
  const Shipment& shipment = round.shipments[0];
  const Index sent = shipment.sent.count;
  const Index received = shipment.received.count;
  *this = {};
  keys.width = width + count_words;
  const Index kept = shipment.route ? 0 : sent;
  Index capacity = 0;
  std::uint8_t* received_flags = nullptr;
  std::uint32_t* all_rows = nullptr;

  const auto select = [&] {
    if (const Index needed = 2 * sent + 10 * received; needed > workspace.room())
      return RowList::parts_for(needed, workspace.room());
    sent_flags = arena.take<std::uint8_t>(sent);
    received_flags = arena.take_zeros<std::uint8_t>(received);
    all_rows = arena.take<std::uint32_t>(received);
    capacity = lesser(lesser(round.input.size() + kept, KeyIndex::most_rows),
                      workspace.room() / 2 / (8 * keys.width));
    const RowList list(arena, capacity, keys.width);
    const auto note = [&](const Word* copies, Index count) {
      for_rows(space, label(), count, NotingRows{copies, received_flags, all_rows});
    };
    count_keys(workspace, round.input, criterion, list, {{{}, {}, note}, false, list});
    // As many of the keys that it has sent will come back selected.
    if (list.parts() > 1)
      return RowList::parts_for((sent > 0 ? 2 : 1) * list.rows().count, capacity);
    keys = list.rows();
    rows = owned_count = keys.count;
    return Index{1};
  };
  Index first_votes[] = {comm.attempt(select), 0};
  first_votes[1] = owned_count;
  comm.vote(first_votes);
  if (first_votes[0] > 1 || first_votes[1] == 0) return first_votes[0];

  distributor = shipment.distributor;
  if (distributor != nullptr) distributor->reverse(arena, received_flags, sent_flags, 1);
  const auto add_sent = [&] {
    if (distributor != nullptr) {
      distributor->keep(arena.download(sent_flags, sent), arena.download(received_flags, received));
      rows += distributor->sent();
      received_count = distributor->received();
      if (rows > owned_count) route = shipment.route;
    }
    if (!route) keys.count = rows;
    if (keys.count > capacity) return RowList::parts_for(keys.count, capacity);
    arena.shrink(keys.words, keys.count * keys.width);
    if (rows + received_count == 0) return Index{1};
    // A rank without a home has sent all its keys, if only to itself.
    const Index first = round.input.parts[0].range.is_empty() ? owned_count : 0;
    index = {{keys[first], keys.count - first, keys.width}, width, first};
    // What is left must do for locating the listed keys.
    const Index room = workspace.room() - 1024 - 64 * keys.width;
    const Index needed = KeyIndex::least_bytes(index.rows.count) + 4 * received_count +
                         bytes_per_owned * owned_count +
                         bytes_per_moved * (rows - owned_count + received_count);
    if (needed > room) return lesser(RowList::parts_for(needed, room), 64);
    received_rows = arena.take<std::uint32_t>(received_count);
    number_flagged(space, received_flags, received, MovingRow{all_rows, received_rows});
    number_flagged(space, sent_flags, kept,
                   MovingKey{shipment.sent, {keys[owned_count], 0, keys.width}, width});
    return Index{1};
  };
  Index second_votes[] = {comm.attempt(add_sent)};
  comm.vote(second_votes);
  return second_votes[0];
}

void Selection::for_each_copy(KeyWorkspace& workspace, const KeySource& source, Sink copies) const {
  route ? route->for_each_flagged(sent_flags, owned_count, false, copies)
        : index.for_each_copy(workspace, source, false, copies);
}

Index select_with_copies(KeyExchange& exchange, const Query& query, Sink selected,
                         const Locator& wanted) {
  KeyWorkspace& workspace = exchange.workspace();
  const Comm& comm = workspace.comm();
  Index distinct = 0;
  exchange.for_each_round(query, [&](const Round& round) {
    Arena& arena = workspace.arena();
    const Shipment* const shipments = round.shipments;
    const int sides = shipments[0].distributor == nullptr                        ? 0
                      : shipments[1].distributor == nullptr || !wanted.copies[1] ? 1
                                                                                 : 2;
    std::uint8_t* sent_flags[2] = {};
    std::uint8_t* received_flags[2] = {};
    std::atomic<Index> has_flags{0};
    const auto flagging = [&](int side) {
      return [&, side](const Word* copies, Index count) {
        mark_copies(workspace.space(), copies, count,
                    copy_words + (wanted.with_keys ? query.width : 0), received_flags[side]);
        has_flags = 1;
      };
    };
    comm.attempt([&] {
      const std::array sinks{flagging(0), flagging(1)};
      Locator locator = wanted;
      for (int side = 0; side < sides; ++side) {
        sent_flags[side] = arena.take<std::uint8_t>(shipments[side].sent.count);
        received_flags[side] = arena.take_zeros<std::uint8_t>(shipments[side].received.count);
        locator.copies[2 + side] = sinks[side];
      }
      distinct += count_keys(workspace, round.input, query.criterion, selected, locator);
    });
    if (sides == 0 || comm.totals(has_flags)[0] == 0) return 1;
    for (int side = 0; side < sides; ++side)
      shipments[side].distributor->reverse(arena, received_flags[side], sent_flags[side], 1);
    for (int side = 0; side < sides; ++side)
      comm.attempt(
          [&] { locate_sent(workspace, shipments[side], side, sent_flags[side], wanted); });
    return 1;
  });
  return distinct;
}

}  // namespace gridcheck::detail::counting
