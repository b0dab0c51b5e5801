#include "counting/blocks.hpp"

#include <algorithm>

#include "core/index.hpp"
#include "core/prefetch.hpp"
#include "core/tuning.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

enum class Coverage { none, some, all };

/// With sign bits in place of comparisons, this is vectorised for any processor.
Coverage coverage(const Part& part, const Word* words, Index count) {
  const WordRange range = part.range;
  if (range.is_all()) return Coverage::all;
  std::uint64_t outside = 0;
  for (Index i = 0; i < count; ++i) {
    const std::uint64_t above = static_cast<std::uint64_t>(words[i]) - range.first;
    outside += (above | (range.size - 1 - above)) >> 63U;
  }
  const Index kept =
      range.outside ? static_cast<Index>(outside) : count - static_cast<Index>(outside);
  if (kept == count || (part.is_loose && kept > count / 3)) return Coverage::all;
  return kept == 0 ? Coverage::none : Coverage::some;
}

Coverage coverage(const WordRange& range, const Extremes& words) {
  if (!range.meets(words)) return Coverage::none;
  return range.complement().meets(words) ? Coverage::some : Coverage::all;
}

/// Narrows the picks, or all of `0..count` if there are none yet.
template <class Keep>
void pick(KeyBlock& block, int* picks, const Keep keep) {
  Index kept = 0;
  const auto narrow = [&](const auto& number) {
    vectorized([&](auto) {
      Index size = 0;
      for_each_where(
          block.count, [&](Index k) { return keep(number(k)); },
          [&](Index k) { picks[size++] = number(k); });
      kept = size;
    });
  };
  if (block.picks == nullptr) {
    narrow([](Index k) { return static_cast<int>(k); });
  } else {
    narrow([=](Index k) { return picks[k]; });
  }
  block.count = kept;
  block.picks = picks;
}

}  // namespace

KeyBlock read_block(const KeyWorkspace& workspace, int worker, const Input& input, int part,
                    Index number, Extremes* seen) {
  const Part& from = input.parts[part];
  const KeyWorkspace::Block own = workspace.block(worker);
  const Index first = number * workspace.block_size();
  const Index count = lesser(workspace.block_size(), from.source->size() - first);
  const Word* const in_place = from.source->contiguous();
  const bool all_live = in_place != nullptr || from.source->read({first, count}, own.keys);
  KeyBlock all{in_place != nullptr ? in_place + first : own.keys.words, own.keys.pitch, count,
               first};

  if (in_place != nullptr && first + 3 * count <= from.source->size()) all.upcoming += 2 * count;

  const WordRange range = from.range;
  const HashSlice slice = input.slice;
  const int width = input.width;
  if (seen == nullptr && all_live && range.is_all() && slice.is_whole()) return all;
  for (Index i = 0; i < count; i += 8) prefetch(all.upcoming, i);
  const Coverage covered = vectorized([&](auto) {
    if (seen == nullptr) return coverage(from, all.column(range.word), count);
    Extremes ends;
    ends.add(all.words, count);
    seen->add(ends);
    return coverage(range, ends);
  });
  if (covered == Coverage::none) return {};
  KeyBlock block = all;
  if (!slice.is_whole() && width == 1) {
    pick(block, own.picks, [=](int i) { return slice.has(all.key(i), 1); });
  } else if (!slice.is_whole()) {
    pick(block, own.picks, [=](int i) { return slice.has(all.key(i), width); });
  }
  if (covered == Coverage::some)
    pick(block, own.picks, [=](int i) { return range.has(all.key(i)); });
  if (!all_live) pick(block, own.picks, [=](int i) { return own.keys.live[i] != 0; });
  if (block.count == count) return all;

  for (int k = 0; k < from.columns(width); ++k) {
    const Word* const column = all.column(k);
    Word* const kept = own.keys.column(k);
    for (Index i = 0, n = block.count; i < n; ++i) kept[i] = column[own.picks[i]];
  }
  block.words = own.keys.words;
  return block;
}

void for_blocks(const KeyWorkspace& workspace, const std::string& label, const Input& input,
                int part, int workers, FunctionRef<void(int, const KeyBlock&)> visit,
                bool fills_zone_map) {
  const Part& from = input.parts[part];
  const Index blocks = blocks_of(workspace, from);
  const bool uses_map = from.size() >= 8 * tuning().least_sampled_keys && from.range.word == 0 &&
                        (fills_zone_map || !from.range.is_all()) && from.zone_map != nullptr;
  ZoneMap* const map = from.zone_map;
  const Index lanes = lesser(workers, blocks);
  const Index zones = uses_map ? ZoneMap::size : lanes;

  const auto read_zone = [&](int worker, Index zone) {
    Input own = input;
    Extremes* seen = nullptr;
    if (uses_map && map->block_size == workspace.block_size()) {
      const Coverage covered = coverage(from.range, map->zones[zone]);
      if (covered == Coverage::none || from.skipped[zone]) return;
      if (covered == Coverage::all) own.parts[part].range = {};
    } else if (uses_map) {
      seen = &(map->zones[zone] = {});
    }
    for (Index number = fraction(blocks, zone, zones), end = fraction(blocks, zone + 1, zones);
         number < end; ++number) {
      const KeyBlock block = read_block(workspace, worker, own, part, number, seen);
      if (block.count > 0) visit(worker, block);
    }
  };
  workspace.space().share(label, lanes, workers, [&](int, Index begin, Index end) {
    for (Index lane = begin; lane < end; ++lane) {
      for (Index zone = lane; zone < zones; zone += lanes) read_zone(static_cast<int>(lane), zone);
    }
  });
  if (uses_map) map->block_size = workspace.block_size();
}

}  // namespace gridcheck::detail::counting
