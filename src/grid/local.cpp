#include "grid/local.hpp"

#include <algorithm>

#include "core/pieces.hpp"
#include "grid/histogram/cells.hpp"
#include "grid/suspects.hpp"

namespace gridcheck::detail {

namespace {

void check_cells_exactly(Workspace& workspace, const LocalBlock& block, const Region& region,
                         ViolationCollector& collector) {
  const Arena::Frame frame(workspace.arena);
  const Members members = workspace.members_of(workspace.covered(), 0, region);
  const CellCounts counts = *count_cells(workspace.arena, members, block);
  collector.add_blanks(0, counts.blanks);
  collector.add_violations(0, counts.strays + counts.changed);

  const auto list = [&](Kind kind, Index count, Match match) {
    if (count == 0 || !collector.wants({kind, -1, workspace.covered().number(region.offset)}))
      return;
    find_cells(workspace.arena, workspace.plan.memory.table, members, block, match, count,
               [&](const Hit& hit) {
                 return collector.offer({kind, -1, hit.cell, hit.value.bits, 1, hit.value.huge});
               });
  };
  list(Kind::out_of_range, counts.strays, {Match::What::code, block.cells.alphabet.stray_code()});
  list(Kind::changed_given, counts.changed, {Match::What::changed_given});
}

}  // namespace

std::optional<Seen> check_groups(Workspace& workspace, int family, const Tile& tile,
                                 const Region& groups, ViolationCollector& collector) {
  const Phase phase("gridcheck::local_groups");
  const Comm alone;
  Suspects suspects(workspace, alone, family, tile, tile.region, collector);
  if (!workspace.plan.families[family].screened) {
    suspects.add_all(groups);
    suspects.flush();
    return std::nullopt;
  }

  const Memory& memory = workspace.plan.memory;
  const GroupSet& boxes = workspace.grid.family(family);
  const auto job_for = [&](const Region& part, Index* excess) {
    return GroupScreen{
        tile, cells_of(part, boxes.shape), boxes.shape, boxes.bounds.at_least > 0, part, excess};
  };
  const auto take = [&](const Region& part, const Index* excess) {
    suspects.add_uncleared(part, excess);
  };
  Seen total;
  if (const Index per_tile = workspace.plan.families[family].streamed_groups; per_tile > 0) {
    total = workspace.streamer->screen(job_for(groups, nullptr), per_tile, take);
  } else {
    auto* excess = workspace.arena.take<Index>(memory.slots);
    for_each_piece(groups, memory.slots, [&](const Region& part) {
      total += screen_groups(workspace.arena, memory.screen, job_for(part, excess));
      take(part, workspace.arena.download(excess, part.size()));
    });
  }
  suspects.flush();
  return total;
}

void check_cells(Workspace& workspace, const LocalBlock& block, const Region& region,
                 ViolationCollector& collector) {
  if (region.empty()) return;
  const Phase phase("gridcheck::cells");
  if (!workspace.plan.screens_cells)
    return check_cells_exactly(workspace, block, region, collector);

  // Many slabs, so that a fault sends few cells to the exact kernel.
  const int axis = block.cells.slowest_axis(region.extent);
  const Index most = lesser(workspace.plan.memory.slots, divide_up(region.size(), 16384));
  const Index count = lesser(most, region.extent[axis]);
  const Arena::Frame frame(workspace.arena);
  Seen* screened = workspace.arena.take<Seen>(count);
  screen_cells(workspace.space(), block, region, axis, count, screened);
  const Seen* slabs = workspace.arena.download(screened, count);
  for (Index k = 0; k < count; ++k) {
    if (slabs[k].faults == 0) {
      collector.add_blanks(0, slabs[k].blanks);
    } else {
      check_cells_exactly(workspace, block, slab(region, axis, count, k), collector);
    }
  }
}

void locate_cells(Workspace& workspace, const LocalBlock& block, std::uint64_t max_cells,
                  const std::vector<Violation>& violations, std::vector<Comm::Tuple>& found) {
  if (workspace.plan.share.empty()) return;
  for (std::size_t number = 0; number < violations.size(); ++number) {
    const Violation& violation = violations[number];
    const auto most = static_cast<Index>(std::min<std::uint64_t>(violation.count, max_cells));
    if (violation.family < 0 || most == 0) continue;
    const Arena::Frame frame(workspace.arena);
    const Members members = workspace.members_of(workspace.groups(violation.family),
                                                 violation.group, workspace.plan.share);
    Match match;
    if (violation.kind != Kind::wrong_sum) {
      match = {Match::What::code, block.cells.alphabet.code({violation.value})};
    }
    find_cells(workspace.arena, workspace.plan.memory.table, members, block, match, most,
               [&](const Hit& hit) {
                 found.push_back({static_cast<Index>(number), hit.cell});
                 return true;
               });
  }
}

}  // namespace gridcheck::detail
