#include "counting/key_index.hpp"

#include "core/prefetch.hpp"
#include "core/tuning.hpp"
#include "counting/load_ahead.hpp"
#include "counting/partition.hpp"
#include "counting/scan.hpp"
#include "counting/survey.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

struct Table {
  KeyIndex list;
  HashTable<std::uint32_t> table;  ///< Of rows plus 1.
  /// A bit for the hash of each key. It tells most other keys at once, and fits a cache for longer.
  std::uint32_t* filter;
  bool is_direct;  ///< Whether each word from `lowest` on has a slot, so that near keys stay near.
  Word lowest;

  KOKKOS_FUNCTION auto holding(const Key& key) const {
    return [this, key](std::uint32_t entry, Index) {
      return key.equals({list.rows[entry - 1]}, list.width);
    };
  }
  /// An eighth of it is the key's first slot.
  KOKKOS_FUNCTION Index filter_bit(const Key& key) const {
    return is_direct ? 8 * (key[0] - lowest) : spread(key, list.width, for_slots, 8 * table.size);
  }
  /// One of the rows with this key, or -1.
  KOKKOS_FUNCTION Index find(const Key& key, Index slot) const {
    return Index{table.slots[table.find(slot, holding(key))]} - 1;
  }
};

struct Entering : Table {
  bool alone;

  KOKKOS_FUNCTION void operator()(const Key& key, Index row, const RowWriter& /*out*/) const {
    const Index bit = filter_bit(key);
    if (!is_direct && alone) filter[bit / 32] |= 1U << bit % 32;
    if (!is_direct && !alone) Kokkos::atomic_fetch_or(&filter[bit / 32], 1U << bit % 32);
    Index slot = bit / 8;
    enter(table, slot, static_cast<std::uint32_t>(row + 1), holding(key), alone);
  }
};

struct LookingUp : Table {
  int key_words;

  KOKKOS_FUNCTION void operator()(const Key& key, Index item, const RowWriter& out) const {
    const Index row = find(key, filter_bit(key) / 8);
    if (row < 0) return;
    Word* const copy = out.next();
    copy[0] = item;
    copy[1] = list.first_row + row;
    key.copy_to(copy + copy_words, key_words);
  }
};

/// Step by step for all keys of the block, so that their cache misses overlap.
template <int Width>
void look_up(Table in, const KeyBlock block, int key_words, Word* rows, Sink copies) {
  if (Width > 0) in.list.width = Width;
  std::uint32_t bits[KeyWorkspace::most_per_block];
  for (Index i = 0; i < block.count; i += 8) prefetch(block.upcoming, i);
  block.spread(in.list.width, for_slots, 8 * in.table.size, bits);
  Index picks[KeyWorkspace::most_per_block];
  Index count = 0;
  for_each_where<std::uint32_t>(
      block.count, [&](Index i) { return (in.filter[bits[i] / 32] >> bits[i] % 32 & 1U) != 0; },
      [&](Index i) { picks[count++] = i; });
  for (Index k = 0; k < count; ++k) prefetch(in.table.slots, bits[picks[k]] / 8);
  for (Index k = 0; k < count; ++k)
    prefetch(in.list.rows[in.table.slots[bits[picks[k]] / 8] - 1], 0);

  Rows found{rows, 0, copy_words + key_words};
  for (Index k = 0; k < count; ++k) {
    const Key key = block.key(picks[k]);
    const Index row = in.find(key, bits[picks[k]] / 8);
    if (row < 0) continue;
    Word* const copy = found[found.count++];
    copy[0] = block.item(picks[k]);
    copy[1] = in.list.first_row + row;
    key.copy_to(copy + copy_words, key_words);
  }
  if (found.count > 0) copies(found.words, found.count);
}

/// A slot of a direct table has no other key than its own, so the list need not be read.
void look_up_directly(const Table in, const KeyBlock block, int key_words, Word* rows,
                      Sink copies) {
  for (Index i = 0; i < block.count; i += 8) prefetch(block.upcoming, i);
  std::uint32_t entries[KeyWorkspace::most_per_block];
  for (Index i = 0; i < block.count; ++i) prefetch(in.table.slots, block.words[i] - in.lowest);
  for (Index i = 0; i < block.count; ++i) entries[i] = in.table.slots[block.words[i] - in.lowest];
  Rows found{rows, 0, copy_words + key_words};
  for_each_where<std::uint32_t>(
      block.count, [&](Index i) { return entries[i] != 0; },
      [&](Index i) {
        Word* const copy = found[found.count++];
        copy[0] = block.item(i);
        copy[1] = in.list.first_row + entries[i] - 1;
        if (key_words > 0) copy[copy_words] = block.words[i];
      });
  if (found.count > 0) copies(found.words, found.count);
}

Extremes extremes_of(KeyWorkspace& workspace, const KeyIndex& list) {
  const RowSource source(list.rows);
  return extremes_of(workspace, {list.width, {{&source}}});
}

bool is_dense(const KeyIndex& list, const Extremes& ends, Index slots) {
  return list.width == 1 && ends.span() < static_cast<std::uint64_t>(slots - 1);
}

/// The items of a source that may have a key of the list.
Part narrowed(const KeyWorkspace& workspace, const KeySource& source, const Rows& rows,
              const Extremes& ends) {
  Part part{&source, Side::first, WordRange::between(0, ends.lowest, ends.highest)};
  if (source.zone_map == nullptr || source.zone_map->block_size != workspace.block_size())
    return part;
  part.zone_map = source.zone_map;
  if (rows.count > 16 + source.size() / ZoneMap::size / 8) return part;
  for (Index zone = 0; zone < ZoneMap::size; ++zone) {
    const auto [lowest, highest] = part.zone_map->zones[zone];
    Index row = 0;
    while (row < rows.count && (*rows[row] < lowest || *rows[row] > highest)) ++row;
    part.skipped[zone] = row == rows.count;
  }
  return part;
}

void search_table(KeyWorkspace& workspace, const KeyIndex& list, const Extremes& ends,
                  const KeySource& keys, bool with_keys, Sink copies) {
  static const std::string entering = "gridcheck::count::index";
  static const std::string label = "gridcheck::count::look_up";
  Arena& arena = workspace.arena();
  const Arena::Frame frame(arena);
  const Index rows = list.rows.count;
  const Index spare = greater(workspace.room() - KeyIndex::least_bytes(rows), 0);
  const Index wanted = greater(3 * rows, lesser(16 * rows + 256, Index{1} << 15));
  Index size = lesser(wanted, rows + rows / 2 + 1 + spare / 5);
  const bool is_direct = is_dense(list, ends, size);
  if (is_direct) size = ends.highest - ends.lowest + 2;
  const Table in{list,
                 {arena.take_zeros<std::uint32_t>(size), size},
                 arena.take_zeros<std::uint32_t>(is_direct ? 0 : divide_up(size, 4)),
                 is_direct,
                 ends.lowest};
  const RowSource source(list.rows);
  Input input{list.width, {narrowed(workspace, keys, list.rows, ends)}};
  input.parts[0].is_loose = !is_direct;
  const int key_words = with_keys ? list.width : 0;
  scan(workspace, entering, {list.width, {{&source}}}, 1, Entering{in, workspace.works_alone()},
       no_rows, [&](const KeyBlock& block) {
         for (Index i = 0; i < block.count; ++i) {
           const Index bit = in.filter_bit(block.key(i));
           prefetch(in.filter, bit / 32);
           prefetch(in.table.slots, bit / 8);
         }
       });
  if (workspace.space().on_device())
    return scan(workspace, label, input, copy_words + key_words, LookingUp{in, key_words}, copies);
  for_blocks(workspace, label, input, 0, workspace.workers(),
             [&](int worker, const KeyBlock& block) {
               vectorized([&, found = workspace.block(worker).rows](auto) {
                 in.is_direct      ? look_up_directly(in, block, key_words, found, copies)
                 : list.width == 1 ? look_up<1>(in, block, key_words, found, copies)
                                   : look_up<0>(in, block, key_words, found, copies);
               });
             });
}

/// For a list that fits no cache, on the host. Counting it beside the source numbers its keys anew,
/// and its own copies come first and tell their rows.
void join(KeyWorkspace& workspace, const KeyIndex& list, const KeySource& source, bool with_keys,
          Sink copies) {
  const Arena::Frame frame(workspace.arena());
  auto* const rows = workspace.arena().take<std::uint32_t>(list.rows.count);
  const int width = copy_words + (with_keys ? list.width : 0);
  std::atomic<Index> numbered{0};
  const auto number = [&](const Word*, Index count) { return numbered.fetch_add(count); };
  const auto note = [&](const Word* copy, Index count) {
    for (; count > 0; --count, copy += width) store_shared(rows + copy[1], std::uint32_t(copy[0]));
  };
  const auto translate = [&](const Word* found, Index count) {
    const Rows all{const_cast<Word*>(found), count, width};
    load_ahead<8>(
        count, [&](Index i) { return rows[all[i][1]]; },
        [&](Index i, std::uint32_t row) { all[i][1] = list.first_row + row; });
    copies(found, count);
  };
  const RowSource listed(list.rows);
  const Locator locator{{note, translate}, with_keys, number};
  count_by_partition({workspace,
                      {list.width, {{&listed}, {&source, Side::second}}},
                      {listed.size(), source.size()},
                      on_first_side,
                      no_rows,
                      &locator});
}

}  // namespace

void KeyIndex::for_each_copy(KeyWorkspace& workspace, const KeySource& source, bool with_keys,
                             Sink copies) const {
  if (rows.count == 0 || source.size() == 0) return;
  const Extremes ends = extremes_of(workspace, *this);
  const bool joins = !workspace.space().on_device() &&
                     workspace.options().engine == Engine::automatic &&
                     rows.count >= greater(8 * tuning().least_sampled_keys, source.size() / 16) &&
                     !is_dense(*this, ends, 3 * rows.count) &&
                     workspace.room() > 4 * rows.count + 2 * width * (rows.count + source.size());
  joins ? join(workspace, *this, source, with_keys, copies)
        : search_table(workspace, *this, ends, source, with_keys, copies);
}

Index count_and_look_up(const Job& job, FunctionRef<Index(const Job&)> count) {
  if (job.locator == nullptr) return count(job);
  KeyWorkspace& workspace = job.workspace;
  Index parts = 1;
  {
    const Arena::Frame frame(workspace.arena());
    const int row = job.input.width + count_words;
    const RowList list(
        workspace.arena(),
        lesser(lesser(job.input.size(), KeyIndex::most_rows), workspace.room() / 2 / (8 * row)),
        row);
    Job listing = job;
    listing.selected = list;
    listing.locator = nullptr;
    const Index distinct = count(listing);
    if ((parts = list.parts()) == 1) {
      KeyIndex index{list.rows(), job.input.width};
      if (index.rows.count == 0) return distinct;
      workspace.arena().shrink(index.rows.words, index.rows.count * row);
      if (job.locator->list) index.first_row = job.select(index.rows.words, index.rows.count);
      if (!job.locator->list) hand_over(workspace, index.rows, job.selected);
      const Extremes ends = extremes_of(workspace, index);
      for (int p = 0; p < Input::most_parts; ++p) {
        if (!job.locates(p)) continue;
        search_table(workspace, index, ends, *job.input.parts[p].source, job.locator->with_keys,
                     *job.locator->copies[p]);
      }
      return distinct;
    }
  }
  if (job.input.slice.span == 0) workspace.refuse();
  Index distinct = 0;
  job.for_each_pass(parts, [&](const Job& pass) { distinct += count_and_look_up(pass, count); });
  return distinct;
}

void hand_over(KeyWorkspace& workspace, const Rows& rows, Sink sink) {
  static const std::string label = "gridcheck::count::hand_over";
  if (rows.count == 0) return;
  if (workspace.space().on_device()) return sink(rows.words, rows.count);
  constexpr Index step = 1024;
  const int workers = rows.count < 16384 ? 1 : workspace.workers();
  workspace.space().share(label, divide_up(rows.count, step), workers,
                          [&](int, Index begin, Index end) {
                            for (Index first = begin * step; first < end * step; first += step)
                              sink(rows[first], lesser(step, rows.count - first));
                          });
}

}  // namespace gridcheck::detail::counting
