#include "checks/grid/local.hpp"

#include <cassert>

#include "checks/grid/device/kernels.hpp"
#include "checks/grid/histogram/cells.hpp"
#include "checks/grid/histogram/group_histogram.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/plan/sizes.hpp"
#include "checks/grid/transfer.hpp"

namespace gridcheck::detail {

namespace {

/// Beyond so many regions, the launches of a screen would grow with the patches.
constexpr Index most_screened = 8;

/// Screens boxes on the device, and gives the histogram those that are not cleared. Boxes that do
/// not lie in one tile are first copied together.
bool screen_boxes(Workspace& workspace, int family, const CellSource& cells, const Region& boxes,
                  GroupHistogram& histogram) {
  Arena& arena = workspace.arena;
  const Memory& memory = workspace.plan.memory;
  const Groups& groups = workspace.groups(family);
  assert(memory.kernels >= TeamScreenSizes{groups.values}.least());
  const Region all = cells_of(boxes, groups.shape);
  const MaskedTile* tile = cells.on_host().find(all.offset, nullptr);
  if (!tile->region.contains(all)) tile = nullptr;
  const int code = code_bytes(groups.values);
  const Index most =
      lesser(memory.slots, tile != nullptr ? max_size : memory.staging / code / groups.largest);
  if (most == 0) {
    histogram.add_all(boxes);
    return false;
  }

  const Arena::Frame frame(arena);
  auto* const excess = arena.take<Index>(memory.slots);
  bool are_values = true;
  for_each_piece(boxes, most, [&](const Region& part) {
    {
      const Arena::Frame inner(arena);
      Tile source = tile != nullptr ? Tile(*tile) : Tile();
      if (tile == nullptr) {
        const Region some = cells_of(part, groups.shape);
        const bool column_major = workspace.request.column_major;
        char* const codes = arena.take<char>(memory.staging);
        workspace.pieces.clear();
        workspace.pieces.add(some);
        pack_codes(workspace.space(), cells.in_space(),
                   workspace.pieces.upload(workspace.space(), column_major), code, codes);
        source = tile_of_codes(codes, some, workspace.grid.alphabet(), column_major);
      }
      const device::Screened screened =
          device::screen_groups(arena, memory.kernels, source, groups.shape, part, excess);
      are_values = are_values && screened.are_values;
      if (screened.are_clear) return;
    }
    const Index* const found = arena.download(excess, part.size());
    for (Index i = 0, size = part.size(); i < size; ++i) {
      if (found[i] != 0) histogram.add_all({part.point(i), unit_extent});
    }
  });
  return are_values;
}

bool check_on_host(const host::GroupJob& job) {
  const Form form = job.workspace.grid.family(job.family).form;
  if (form == Form::boxes) return host::check_boxes(job);
  return form == Form::lists ? host::check_lists(job) : host::check_stencil(job);
}

}  // namespace

bool check_groups(Workspace& workspace, int family, const CellSource& cells, Regions groups,
                  Collector& collector) {
  const Phase phase("gridcheck::local_groups");
  if (groups.size == 0) return true;
  const FamilyPlan& plan = workspace.plan.families[family];
  const bool on_device = workspace.space().on_device();
  if (!on_device && plan.is_fast)
    return check_on_host({workspace, family, cells.on_host(), groups, collector});
  if (on_device && workspace.groups(family).largest <= 16 && !workspace.request.boards) {
    device::NeighborScreen& screen = workspace.neighbor_screens[family];
    if (const auto are_values =
            screen.clear(workspace.arena, workspace.grid.family(family), cells, groups)) {
      if (!screen.suspects().empty())
        device::compare_cells(workspace, family, cells, span_of(screen.suspects()), collector);
      return *are_values;
    }
    // The screen on other ranks relies on this one to read all its anchors, also those without a
    // pair.
    return device::compare_cells(workspace, family, cells, groups, collector) &&
           workspace.groups(family).form != Form::neighbors;
  }

  const Comm alone;
  GroupHistogram histogram(workspace, alone, family, cells, collector);
  bool is_clear = true;
  for (const Region& anchors : groups) {
    if (on_device && plan.is_fast && groups.size <= most_screened) {
      is_clear = screen_boxes(workspace, family, cells, anchors, histogram) && is_clear;
    } else {
      histogram.add_all(anchors);
      is_clear = false;
    }
  }
  histogram.flush();
  return is_clear;
}

void check_cells(Workspace& workspace, const Region& region, Collector& collector) {
  const Phase phase("gridcheck::cells");
  workspace.select_cells(workspace.grid.cover().regions, region);
  const bool is_fast =
      workspace.request.engine == Engine::automatic && !workspace.space().on_device();
  (is_fast ? host::check_cells : judge_cells)(workspace, region,
                                              workspace.request.selection == nullptr, collector);
}

Same same_boards(const Comm& comm, Workspace& workspace, const Request& request) {
  if (comm.size() == 1 || request.patches != nullptr) return {};
  const auto checksum = [&](const Tile& tile) {
    return request.engine == Engine::automatic && !request.on_device
               ? host::checksum(workspace.space(), tile, request.column_major)
               : checksum_cells(workspace.arena, tile);
  };
  const LocalBlock& block = workspace.cells.blocks[0];
  const std::uint64_t digest = comm.attempt([&] {
    return mix(mix(0, checksum(block.cells)), block.has_givens ? checksum(block.givens) : 0);
  });
  return {digest,
          "the ranks hold different boards: give all the same cells and givens, give each its "
          "Block of one grid, or check each rank's own board with validate_local"};
}

}  // namespace gridcheck::detail
