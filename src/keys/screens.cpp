#include "keys/screens.hpp"

#include "grid/plan/sizes.hpp"
#include "keys/device_screens.hpp"
#include "keys/host_screens.hpp"
#include "keys/id_histogram.hpp"

namespace gridcheck::detail {

namespace {

/// What a screen takes before the ranks go ahead.
struct ScreenMemory {
  /// This rank sends `words(me)` to every rank, and gets `words(rank)` from each.
  ScreenMemory(KeyWorkspace& workspace, Index bytes, FunctionRef<Index(int)> words)
      : distributor(workspace.comm) {
    const Comm& comm = workspace.comm;
    comm.agree([&] {
      arena.emplace(workspace.space(), bytes + 8 * cache_line);
      Distributor::Peers sends;
      Distributor::Peers receives;
      for (int rank = 0; rank < comm.size(); ++rank) {
        sends.push_back({rank, words(comm.rank())});
        receives.push_back({rank, words(rank)});
      }
      distributor.assign(sends, receives);
    });
  }

  std::optional<Arena> arena;
  Distributor distributor;
};

void screen_by_bitmap(KeyWorkspace& workspace, const IdList& list, const BitmapPlan& plan,
                      std::int64_t first, const Buckets& buckets) {
  const Comm& comm = workspace.comm;
  const Index part = plan.words / comm.size();
  ScreenMemory memory(workspace, plan.bytes(comm.size()), [&](int /*rank*/) { return part; });
  const Bitmaps mine{memory.arena->take<std::uint64_t>(plan.copies * plan.words), plan.words,
                     plan.copies, first};
  const bool on_device = workspace.space().on_device();
  const auto merge = on_device ? device::merge_bitmaps : merge_bitmaps;
  comm.attempt([&] {
    (on_device ? device::mark_ids : mark_ids)(workspace.space(), list, mine, buckets);
    merge(workspace.space(), mine, buckets);
    workspace.space().fence();  // The memory may end here.
    if (comm.size() > 1) memory.arena->to_mpi(mine.words, plan.words);
  });
  if (comm.size() == 1) return;

  // MPI_BOR would lose which bits were set twice, so each rank ORs its part of all bitmaps itself.
  const auto my_first = static_cast<std::uint64_t>(first) + 64 * part * comm.rank();
  const Bitmaps parts{memory.arena->take<std::uint64_t>(plan.words), part, comm.size(),
                      static_cast<std::int64_t>(my_first)};
  memory.distributor.move(memory.arena->for_mpi(mine.words), memory.arena->for_mpi(parts.words), 8);
  comm.attempt([&] {
    memory.arena->from_mpi(parts.words, plan.words);
    merge(workspace.space(), parts, buckets);
    workspace.space().fence();
  });
}

void screen_by_bins(KeyWorkspace& workspace, const IdList& list, const BinPlan& plan,
                    const Buckets& buckets) {
  const Comm& comm = workspace.comm;
  const Space& space = workspace.space();
  const int me = comm.rank();
  ScreenMemory memory(workspace, plan.bytes(me),
                      [&](int rank) { return plan.per_round * plan.bin_words(rank); });
  auto* const segments = memory.arena->take<std::uint64_t>(plan.bins() * plan.bin_words(me));
  auto* const cursors = memory.arena->take<std::uint64_t*>(plan.bins() * plan.segments[me].count);
  auto* const tables =
      memory.arena->take<std::uint32_t>(plan.table_slots * plan.segments[me].count);
  std::uint64_t* gathered = segments;
  if (comm.size() > 1)
    gathered = memory.arena->take<std::uint64_t>(plan.per_round * plan.gathered_words);
  const Index round_words = memory.distributor.sent();

  for (Index pass = 0; pass < plan.passes; ++pass) {
    // Not an attempt: the others could not read what a failed rank sends.
    comm.agree([&] { partition_ids(space, list, plan, me, pass, segments, cursors, buckets); });
    for (Index round = 0; round < plan.rounds; ++round) {
      if (comm.size() > 1) memory.distributor.move(segments + round * round_words, gathered, 8);
      comm.attempt([&] { search_bins(space, plan, me, gathered, tables, buckets); });
    }
  }
}

void screen_by_tags(KeyWorkspace& workspace, const IdList& list, const TagPlan& plan,
                    const Buckets& buckets) {
  const Space& space = workspace.space();
  std::optional<Arena> arena;
  workspace.comm.agree(
      [&] { arena.emplace(space, 4 * plan.slots + cache_line, Arena::Mirror::no); });
  device::Tags tags{arena->take<std::uint32_t>(plan.slots),
                    plan.slots,
                    {static_cast<std::uint64_t>(plan.passes)}};
  for (; tags.slice.part < tags.slice.parts; ++tags.slice.part) {
    workspace.comm.attempt([&] { space.zero(tags.slots, 4 * tags.size); });
    if (workspace.comm.size() == 1) {
      device::tag_ids(space, list, tags, buckets);
      continue;
    }
    const auto tag = [&](const Record* records, Index count) {
      device::tag_records(space, records, count, tags, buckets);
      return true;
    };
    workspace.stream->deliver(
        [&] { return suspect_ids(space, list, {}, workspace.comm.size(), true); }, tag,
        {tags.slice, {}});
  }
  workspace.comm.attempt([&] { space.fence(); });
}

}  // namespace

bool screen_ids(KeyWorkspace& workspace, const IdList& list, const IdCensus& all,
                const Buckets& buckets) {
  const Phase phase("gridcheck::screen");
  const KeyPlan& plan = *workspace.plan;

  if (const BitmapPlan bitmap = plan_bitmap(plan, all, workspace.comm.rank()); bitmap.words > 0) {
    screen_by_bitmap(workspace, list, bitmap, all.lowest, buckets);
    return true;
  }
  if (workspace.space().on_device()) {
    screen_by_tags(workspace, list, plan_tags(plan), buckets);
    return true;
  }
  BinPlan bins;
  workspace.comm.agree([&] { bins = plan_bins(plan); });
  if (bins.passes > 0) screen_by_bins(workspace, list, bins, buckets);
  return bins.passes > 0;
}

}  // namespace gridcheck::detail
