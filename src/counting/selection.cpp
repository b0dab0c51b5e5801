#include "counting/selection.hpp"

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

void flag_received(KeyWorkspace& workspace, const KeyIndex& index, const Rows& received,
                   std::uint8_t* flags, std::uint32_t* rows) {
  const Space& space = workspace.space();
  space.zero(flags, received.count);
  const auto flag = [&](const Word* copies, Index count) {
    mark_copies(space, copies, count, copy_words, flags);
  };
  index.for_each_copy(workspace, RowSource(received), false, flag);
  number_flagged(
      space, flags, received.count, KOKKOS_LAMBDA(Index i, Index place) {
        rows[place] = static_cast<std::uint32_t>(index.find({received[i]}));
      });
}

void append_sent(const Space& space, const Rows& sent, const std::uint8_t* flags, int width,
                 const Rows& to) {
  number_flagged(
      space, flags, sent.count,
      KOKKOS_LAMBDA(Index i, Index place) { Key{sent[i]}.copy_to(to[place], width); });
}

}  // namespace

void list_items(KeyWorkspace& workspace, const KeySource& source, int width, Sink copies) {
  static const std::string label = "gridcheck::count::list";
  scan(
      workspace, label, {width, {{&source}}}, copy_words + width,
      KOKKOS_LAMBDA(const Key& key, Index item, const RowWriter& out) {
        Word* const copy = out.next();
        copy[0] = copy[1] = item;
        key.copy_to(copy + copy_words, width);
      },
      copies);
}

void mark_copies(const Space& space, const Word* copies, Index count, int width,
                 std::uint8_t* marks) {
  for_rows(
      space, label(), count, KOKKOS_LAMBDA(Index i) { marks[copies[i * width]] = 1; });
}

Index Selection::find(KeyWorkspace& workspace, const Round& round, const Criterion& criterion,
                      Index bytes_per_row) {
  const Comm& comm = workspace.comm();
  Arena& arena = workspace.arena();
  const int width = round.input.width;
  *this = {};
  keys.width = width + count_words;
  const Index capacity = lesser(lesser(round.input.size() + round.sent.count, KeyIndex::most_rows),
                                workspace.room() / 2 / (8 * keys.width));
  std::uint8_t* sent_flags = nullptr;
  std::uint8_t* received_flags = nullptr;

  const auto select = [&] {
    const RowList list(arena, capacity, keys.width);
    distinct = count_keys(workspace, round.input, criterion, list);
    if (list.parts() > 1) return list.parts();
    keys = list.rows();
    owned_count = keys.count;
    arena.shrink(keys.words, lesser(capacity, owned_count + round.sent.count) * keys.width);
    if (round.distributor == nullptr) return Index{1};
    const Index needed =
        round.sent.count + 5 * round.received.count + KeyIndex::least_bytes(owned_count);
    if (needed > workspace.room()) return RowList::parts_for(needed, workspace.room());
    sent_flags = arena.take<std::uint8_t>(round.sent.count);
    received_flags = arena.take<std::uint8_t>(round.received.count);
    received_rows = arena.take<std::uint32_t>(round.received.count);
    const Arena::Frame frame(arena);
    const Rows searched{keys.words, round.received.count > 0 ? owned_count : 0, keys.width};
    const KeyIndex own(workspace, searched, width,
                       workspace.room() - KeyIndex::least_bytes(owned_count));
    flag_received(workspace, own, round.received, received_flags, received_rows);
    return Index{1};
  };
  Index first_votes[] = {comm.attempt(select), 0};
  first_votes[1] = owned_count;
  comm.vote(first_votes);
  if (first_votes[0] > 1 || first_votes[1] == 0) return first_votes[0];

  distributor = round.distributor;
  if (distributor != nullptr) distributor->reverse(arena, received_flags, sent_flags, 1);
  const auto add_sent = [&] {
    if (distributor != nullptr) {
      distributor->keep(arena.download(sent_flags, round.sent.count),
                        arena.download(received_flags, round.received.count));
      keys.count += distributor->sent();
      received_count = distributor->received();
    }
    // What is left must do for locating the listed keys.
    const Index room = workspace.room() - 1024 - 64 * keys.width;
    const Index needed =
        KeyIndex::least_bytes(keys.count) + bytes_per_row * (keys.count + received_count);
    if (keys.count + received_count == 0) return Index{1};
    if (keys.count > capacity || needed > room)
      return greater(RowList::parts_for(keys.count, capacity),
                     lesser(RowList::parts_for(needed, room), 64));
    append_sent(workspace.space(), round.sent, sent_flags, width,
                {keys[owned_count], 0, keys.width});
    index = KeyIndex(workspace, keys, width, (room - needed) / 2);
    return Index{1};
  };
  Index second_votes[] = {comm.attempt(add_sent)};
  comm.vote(second_votes);
  return second_votes[0];
}

Index select_with_copies(KeyExchange& exchange, const Query& query, Sink selected,
                         FunctionRef<void(const KeyIndex&)> visit) {
  KeyWorkspace& workspace = exchange.workspace();
  Index distinct = 0;
  exchange.for_each_round(query, [&](const Round& round) {
    Selection selection;
    if (const Index parts = selection.find(workspace, round, query.criterion); parts > 1)
      return parts;
    distinct += selection.distinct;
    workspace.comm().attempt([&] {
      hand_over(workspace, selection.owned(), selected);
      visit(selection.index);
    });
    return Index{1};
  });
  return distinct;
}

void hand_over(KeyWorkspace& workspace, const Rows& rows, Sink sink) {
  if (rows.count == 0) return;
  if (workspace.space().on_device()) return sink(rows.words, rows.count);
  constexpr Index step = 1024;
  const int workers = rows.count < 16384 ? 1 : workspace.workers();
  workspace.space().share(label(), divide_up(rows.count, step), workers,
                          [&](int, Index begin, Index end) {
                            for (Index first = begin * step; first < end * step; first += step)
                              sink(rows[first], lesser(step, rows.count - first));
                          });
}

}  // namespace gridcheck::detail::counting
