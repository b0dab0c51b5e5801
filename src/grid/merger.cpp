#include "grid/merger.hpp"

#include <algorithm>
#include <utility>

#include "grid/local.hpp"
#include "grid/pieces.hpp"
#include "grid/plan/sizes.hpp"
#include "grid/suspects.hpp"

namespace gridcheck::detail {

namespace {

using Peers = Distributor::Peers;

Peers::iterator find(Peers& peers, int rank) {
  return std::partition_point(peers.begin(), peers.end(),
                              [&](const auto& peer) { return peer.rank < rank; });
}

/// Where each peer's next piece goes: turns the counts into their running sums.
void to_cursors(Peers& peers) {
  Index first = 0;
  for (auto& peer : peers) first += std::exchange(peer.count, first);
}

Index advance(Peers& cursors, int rank, Index bytes) {
  Index& cursor = find(cursors, rank)->count;
  return std::exchange(cursor, cursor + bytes);
}

}  // namespace

Merger::Merger(Workspace& workspace, const Comm& comm, const Request& request)
    : workspace_(workspace), comm_(comm), request_(request), distributor_(comm) {
  std::vector<int> holders;
  for (const FamilyPlan& plan : workspace.plan.families) {
    for (const SharedGroups& shared : plan.shared_groups)
      holders.insert(holders.end(), shared.holders.begin(), shared.holders.end());
  }
  std::sort(holders.begin(), holders.end());
  holders.erase(std::unique(holders.begin(), holders.end()), holders.end());
  sends_.reserve(holders.size());
  for (const int rank : holders) sends_.push_back({rank, 0});
  receives_ = sends_;
  distributor_.assign(sends_, receives_);
}

void Merger::check(int family, const Tile& tile, ViolationCollector& collector) {
  const FamilyPlan& plan = workspace_.plan.families[family];
  if (plan.route == Route::none) return;
  const Phase phase("gridcheck::merge");
  if (plan.route == Route::counts) by_counts(family, tile, collector);
  for (Index pass = 0; pass < plan.passes; ++pass) {
    if (plan.route == Route::bits) by_bits(family, tile, collector, pass);
    if (plan.route == Route::cells) by_cells(family, tile, collector, pass);
  }
}

void Merger::by_counts(int family, const Tile& tile, ViolationCollector& collector) {
  Suspects suspects(workspace_, comm_, family, tile, workspace_.plan.share, collector);
  for (const SharedGroups& shared : workspace_.plan.families[family].shared_groups)
    suspects.add_all(shared.groups);
  suspects.flush();
}

// A group repeats a value exactly when the OR of the ranks' bits has fewer set than it has values.
void Merger::by_bits(int family, const Tile& tile, ViolationCollector& collector, Index pass) {
  const FamilyPlan& plan = workspace_.plan.families[family];
  Arena& arena = workspace_.arena;
  const Arena::Frame frame(arena);
  const Index words = words_per_group(tile.alphabet.size);
  const Index my_rows = rows_per_rank(plan, pass, comm_.size());
  const Index rows = my_rows * comm_.size();
  if (rows == 0) return;

  const GroupSet& boxes = workspace_.grid.family(family);
  auto* const bits = arena.take<std::uint64_t>(rows * words);
  auto* const excess = arena.take<Index>(rows);
  auto* const merged = arena.take<std::uint64_t>(my_rows * words);
  comm_.attempt([&] {
    workspace_.space().zero(bits, 8 * rows * words);
    workspace_.space().zero(excess, 8 * rows);
    for_each_part(plan, pass, [&](const Region& groups, Index row) {
      screen_groups(arena, workspace_.plan.memory.screen,
                    {tile, workspace_.plan.share, boxes.shape, boxes.bounds.at_least > 0, groups,
                     excess + row, bits + row * words});
    });
    arena.to_mpi(bits, rows * words);
  });
  comm_.or_and_scatter(arena.for_mpi(bits), arena.for_mpi(merged), my_rows * words);
  comm_.attempt([&] {
    arena.from_mpi(merged, my_rows * words);
    subtract_bits(workspace_.space(), merged, words, my_rows, excess + comm_.rank() * my_rows);
    arena.download(excess, rows);
  });
  Index* const total = arena.host(excess);
  comm_.sum(total, rows);

  Suspects suspects(workspace_, comm_, family, tile, workspace_.plan.share, collector);
  for_each_part(plan, pass, [&](const Region& groups, Index row) {
    suspects.add_uncleared(groups, total + row);
  });
  suspects.flush();
}

void Merger::by_cells(int family, const Tile& tile, ViolationCollector& collector, Index pass) {
  const FamilyPlan& plan = workspace_.plan.families[family];
  const Transfers transfers{plan, workspace_.grid.family(family).shape, request_, pass};
  const Space& space = workspace_.space();
  Arena& arena = workspace_.arena;
  const Arena::Frame frame(arena);
  const auto bytes_of = [&](const Region& cells) {
    return cells.size() * code_bytes(tile.alphabet.size);
  };

  Index pieces = 0;
  const auto count_in = [&](Peers& peers) {
    for (auto& peer : peers) peer.count = 0;
    return [&](int rank, const Region& cells) {
      advance(peers, rank, bytes_of(cells));
      ++pieces;
    };
  };
  transfers.for_each_send(count_in(sends_));
  const auto count_received = count_in(receives_);
  for (const SharedGroups& shared : plan.shared_groups)
    transfers.for_each_receive(shared, count_received);
  distributor_.assign(sends_, receives_);
  to_cursors(sends_);
  to_cursors(receives_);
  char* const out = arena.take<char>(distributor_.sent());
  char* const in = arena.take<char>(distributor_.received());

  comm_.attempt([&] {
    PieceCopier packer(arena, tile, out, request_.column_major, PieceCopier::Direction::pack,
                       pieces);
    transfers.for_each_send([&](int to, const Region& cells) {
      packer.add(cells, advance(sends_, to, bytes_of(cells)));
    });
    packer.flush();
    arena.to_mpi(out, distributor_.sent());
  });
  distributor_.move(arena.for_mpi(out), arena.for_mpi(in), 1);

  comm_.attempt([&] {
    arena.from_mpi(in, distributor_.received());
    for (const SharedGroups& shared : plan.shared_groups) {
      const Region groups = transfers.owned(shared);
      if (groups.empty()) continue;
      const Arena::Frame shared_frame(arena);
      const Region mine = cells_of(groups, transfers.shape);
      const Tile assembled = codes_at(arena.take<char>(bytes_of(mine)), mine);
      copy_codes(space, tile, intersect(mine, workspace_.plan.share), assembled);
      PieceCopier unpacker(arena, assembled, in, request_.column_major,
                           PieceCopier::Direction::unpack, pieces);
      transfers.for_each_receive(shared, [&](int from, const Region& cells) {
        unpacker.add(cells, advance(receives_, from, bytes_of(cells)));
      });
      unpacker.flush();
      check_groups(workspace_, family, assembled, groups, collector);
    }
  });
}

Tile Merger::codes_at(const char* data, const Region& region) const {
  return tile_of_codes(data, region, workspace_.grid.alphabet(), request_.column_major);
}

}  // namespace gridcheck::detail
