// Keys have too many possible values for a count each, so their histogram is a hash table.
#include <algorithm>

#include "counting/counter.hpp"
#include "counting/rows.hpp"
#include "counting/scan.hpp"

namespace gridcheck::detail::counting {

namespace {

/// With a `Width`, the loops over the words of a key vanish.
template <int Width>
struct Table {
  /// While a batch is added, a state from `claimed` on names the key of the batch that took a slot.
  /// Other threads compare with that, and need not wait for the slot to be written.
  static constexpr std::uint32_t taken = 1;
  static constexpr std::uint32_t claimed = 2;

  HashTable<std::uint32_t> states;
  Rows rows;  ///< For each slot: a key, and a count for each side.
  int any_width;

  KOKKOS_FUNCTION int width() const { return Width > 0 ? Width : any_width; }

  /// Gives the i-th key a slot if it has none, and says whether it did. There must be room.
  KOKKOS_FUNCTION bool claim(const KeyBuffer& batch, Index i) const {
    const Key key = batch.key(i);
    const auto holds = [&](std::uint32_t state, Index at) {
      return key.equals(state == taken ? Key{rows[at]} : batch.key(state - claimed), width());
    };
    Index slot = spread(key, width(), for_slots, states.size);
    if (!enter(states, slot, static_cast<std::uint32_t>(claimed + i), holds)) return false;
    key.copy_to(rows[slot], width());
    rows[slot][width()] = rows[slot][rows.width - 1] = 0;
    return true;
  }

  /// Of a key that has one.
  KOKKOS_FUNCTION Index slot_of(const Key& key) const {
    Index slot = spread(key, width(), for_slots, states.size);
    while (!key.equals({rows[slot]}, width())) slot = states.next(slot);
    return slot;
  }
};

template <int Width>
struct Claiming {
  Table<Width> table;
  KeyBatch batch;
  Index begin;

  KOKKOS_FUNCTION Index operator()(Index k) const {
    return batch.has(begin + k) && table.claim(batch.keys, begin + k) ? 1 : 0;
  }
};

template <int Width>
struct Counting {
  Table<Width> table;
  KeyBatch batch;
  Index begin;
  Side from;

  KOKKOS_FUNCTION void operator()(Index k) const {
    if (!batch.has(begin + k)) return;
    const Key key = batch.keys.key(begin + k);
    const Index slot = table.slot_of(key);
    store_shared(table.states.slots + slot, Table<Width>::taken);
    Word* const counts = table.rows[slot] + table.width();
    if (from != Side::counted) return add_to_total(counts + static_cast<int>(from), 1);
    for (int side = 0; side < count_words; ++side)
      add_to_total(counts + side, key[table.width() + side]);
  }
};

/// Adds some keys of a batch, and returns how many were new.
template <int Width>
Index add(Arena& arena, const Table<Width>& table, const KeyBatch& batch, Side from, Index begin,
          Index end) {
  static const std::string claiming = "gridcheck::histogram::claim_keys";
  static const std::string counting = "gridcheck::histogram::count_keys";
  const Index added = sum_of(arena, claiming, end - begin, Claiming<Width>{table, batch, begin});
  for_each_index(arena.space(), counting, end - begin, Counting<Width>{table, batch, begin, from});
  return added;
}

/// Returns how many different keys there are, or -1 if they are too many for the table.
template <int Width>
Index fill(Arena& arena, const Table<Width>& table, const Input& input, const KeyBuffer& buffer) {
  const Index slots = table.rows.count;
  arena.space().zero(table.states.slots, slots * Index{sizeof *table.states.slots});
  Index used = 0;
  for (int p = 0; p < Input::most_parts; ++p) {
    // Keys that are read in place need no buffer.
    const bool is_in_place =
        input.parts[p].size() > 0 && input.parts[p].source->contiguous() != nullptr;
    const KeyBuffer room = is_in_place ? KeyBuffer{nullptr, Index{1} << 30} : buffer;
    for (Index first = 0; first < input.parts[p].size(); first += room.pitch) {
      const KeyBatch batch = read_batch(arena.space(), input, p, first, room);
      for (Index begin = 0, end = 0; begin < batch.items.count; begin = end) {
        if (used > slots / 4 * 3) return -1;
        end = lesser(batch.items.count, begin + slots - slots / 8 - used);  // If all are new.
        used += add(arena, table, batch, input.parts[p].side, begin, end);
      }
    }
  }
  return used;
}

template <int Width>
struct Judging {
  Table<Width> table;
  Criterion criterion;

  KOKKOS_FUNCTION Index second(Index slot) const {
    return table.rows.width > table.width() + 1 ? table.rows[slot][table.width() + 1] : 0;
  }
  KOKKOS_FUNCTION bool is_selected(Index slot) const {
    return table.states.slots[slot] != 0 &&
           criterion.selects(table.rows[slot][table.width()], second(slot));
  }
  KOKKOS_FUNCTION void operator()(Index slot, const RowWriter& out) const {
    if (!is_selected(slot)) return;
    Word* const row = out.next();
    Key{table.rows[slot]}.copy_to(row, table.width() + 1);
    row[table.width() + 1] = second(slot);
  }
};

template <int Width>
struct FindingSelected {
  Judging<Width> judging;
  Index* any;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    while (first < last && !judging.is_selected(first)) first += step;
    if (first < last) store_shared(any, Index{1});
  }
};

template <int Width>
void select(const Job& job, const Table<Width>& table) {
  static const std::string label = "gridcheck::histogram::judge_keys";
  const Judging<Width> judging{table, job.criterion};
  // Listing takes a launch for each portion, and mostly there is nothing to list.
  Index* const any = job.workspace.counter();
  job.workspace.space().zero(any, sizeof *any);
  for_long_runs(job.workspace.space(), label, table.rows.count,
                FindingSelected<Width>{judging, any});
  if (*job.workspace.arena().download(any, 1) != 0)
    emit_rows(job.workspace, label, table.rows.count, table.width() + count_words, judging,
              job.selected);
}

/// Cuts keys that are too many for the table into so many slices. With many copies of few keys one
/// pass does, and a pass that fails ends early.
template <int Width>
Index count_slice(const Job& job, const Table<Width>& table, Index parts, const KeyBuffer& buffer) {
  const Index used = fill(job.workspace.arena(), table, job.input, buffer);
  if (used > 0) select(job, table);
  if (used >= 0) return used;
  if (job.input.slice.span == 0) job.workspace.refuse();
  Index distinct = 0;
  job.for_each_pass(parts,
                    [&](const Job& pass) { distinct += count_slice(pass, table, 2, buffer); });
  return distinct;
}

}  // namespace

Index count_in_histogram(const Job& job) {
  KeyWorkspace& workspace = job.workspace;
  const Input& input = job.input;
  Arena& arena = workspace.arena();
  const Arena::Frame frame(arena);
  const int columns = input.width + count_words;
  KeyBuffer buffer = workspace.block(0).keys;
  // A host thread's block is too small to be worth a kernel.
  if (const Index batch = lesser(workspace.room() / 8 / (8 * columns + 1), Index{1} << 15);
      !workspace.space().on_device() && batch > buffer.pitch)
    buffer = {arena.take<Word>(batch * columns), batch, arena.take<std::uint8_t>(batch)};

  const int row = input.width + input.sides();
  const Index wanted = job.keys() + job.keys() / 2 + 64;
  const Index slots = lesser(lesser(wanted, Index{1} << 31), workspace.room() / (8 * row + 4));
  if (slots < 8) workspace.refuse();
  const HashTable<std::uint32_t> states{arena.take<std::uint32_t>(slots), slots};
  const Rows rows{arena.take<Word>(slots * row), slots, row};
  const Index parts = greater(2, divide_up(wanted, slots));
  if (input.width == 1) return count_slice(job, Table<1>{states, rows, 1}, parts, buffer);
  return count_slice(job, Table<0>{states, rows, input.width}, parts, buffer);
}

}  // namespace gridcheck::detail::counting
