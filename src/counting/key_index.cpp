#include "counting/key_index.hpp"

#include "core/prefetch.hpp"
#include "counting/load_ahead.hpp"
#include "counting/scan.hpp"
#include "counting/survey.hpp"

namespace gridcheck::detail::counting {

namespace {

const std::string& look_up_label() {
  static const std::string text = "gridcheck::count::look_up";
  return text;
}

void fill(KeyWorkspace& workspace, const Input& input, const KeyIndex& index,
          std::uint32_t* filter) {
  static const std::string label = "gridcheck::count::index";
  const bool alone = workspace.works_alone();
  scan(
      workspace, label, input, 1,
      KOKKOS_LAMBDA(const Key& key, Index row, const RowWriter&) {
        const Index bit = index.filter_bit(key);
        if (alone) filter[bit / 32] |= 1U << bit % 32;
        if (!alone) Kokkos::atomic_fetch_or(&filter[bit / 32], 1U << bit % 32);
        Index slot = bit / 8;
        enter(index.table, slot, static_cast<std::uint32_t>(row + 1), index.holding(key), alone);
      },
      no_rows,
      [&](const KeyBlock& block) {
        for (Index i = 0; i < block.count; ++i) {
          const Index bit = index.filter_bit(block.key(i));
          prefetch(filter, bit / 32);
          prefetch(index.table.slots, bit / 8);
        }
      });
}

void look_up_on_device(KeyWorkspace& workspace, const Input& input, const KeyIndex& index,
                       int key_words, Sink copies) {
  scan(
      workspace, look_up_label(), input, copy_words + key_words,
      KOKKOS_LAMBDA(const Key& key, Index item, const RowWriter& out) {
        const Index row = index.find(key);
        if (row < 0) return;
        Word* const copy = out.next();
        copy[0] = item;
        copy[1] = row;
        key.copy_to(copy + copy_words, key_words);
      },
      copies);
}

}  // namespace

KeyIndex::KeyIndex(KeyWorkspace& workspace, const Rows& rows, int width, Index spare)
    : rows_(rows), width_(width) {
  if (rows.count == 0) return;
  const RowSource source(rows);
  const Input input{width, {{&source}}};
  const Extremes ends = extremes_of(workspace, input);
  range_ = WordRange::between(0, ends.lowest, ends.highest);
  const Index wanted = greater(3 * rows.count, lesser(16 * rows.count + 256, Index{1} << 15));
  table.size = lesser(wanted, rows.count + rows.count / 2 + 1 + greater(spare, 0) / 5);
  table.slots = workspace.arena().take_zeros<std::uint32_t>(table.size);
  filter_ = workspace.arena().take_zeros<std::uint32_t>(divide_up(table.size, 4));
  fill(workspace, input, *this, filter_);
}

/// Step by step for all keys of the block, so that their cache misses overlap.
void KeyIndex::look_up(const KeyBlock& block, int key_words, Word* rows, Sink copies) const {
  std::uint32_t bits[KeyWorkspace::most_per_block];
  for (Index i = 0; i < block.count; ++i)
    bits[i] = static_cast<std::uint32_t>(filter_bit(block.key(i)));
  Index picks[KeyWorkspace::most_per_block];
  Index count = 0;
  load_ahead<8>(
      block.count, [&](Index i) { return filter_[bits[i] / 32] >> bits[i] % 32 & 1U; },
      [&](Index i, std::uint32_t passes) {
        picks[count] = i;
        count += passes;
      });
  for (Index k = 0; k < count; ++k) prefetch(table.slots, bits[picks[k]] / 8);
  for (Index k = 0; k < count; ++k) prefetch(rows_[table.slots[bits[picks[k]] / 8] - 1], 0);

  Rows found{rows, 0, copy_words + key_words};
  for (Index k = 0; k < count; ++k) {
    const Key key = block.key(picks[k]);
    const Index row = find(key, bits[picks[k]] / 8);
    if (row < 0) continue;
    Word* const copy = found[found.count++];
    copy[0] = block.item(picks[k]);
    copy[1] = row;
    key.copy_to(copy + copy_words, key_words);
  }
  if (found.count > 0) copies(found.words, found.count);
}

void KeyIndex::for_each_copy(KeyWorkspace& workspace, const KeySource& source, bool with_keys,
                             Sink copies) const {
  Part part{&source, Side::first, range_};
  if (source.zone_map != nullptr && source.zone_map->block_size == workspace.block_size())
    part.zone_map = source.zone_map;
  if (part.zone_map != nullptr && rows_.count <= 16 + source.size() / ZoneMap::size / 8) {
    for (Index zone = 0; zone < ZoneMap::size; ++zone) {
      const auto [lowest, highest] = part.zone_map->zones[zone];
      Index row = 0;
      while (row < rows_.count && (*rows_[row] < lowest || *rows_[row] > highest)) ++row;
      part.skipped[zone] = row == rows_.count;
    }
  }
  const int key_words = with_keys ? width_ : 0;
  if (workspace.space().on_device())
    return look_up_on_device(workspace, {width_, {part}}, *this, key_words, copies);
  for_blocks(workspace, look_up_label(), {width_, {part}}, 0, workspace.workers(),
             [&](int worker, const KeyBlock& block) {
               look_up(block, key_words, workspace.block(worker).rows, copies);
             });
}

}  // namespace gridcheck::detail::counting
