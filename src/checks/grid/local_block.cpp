#include "checks/grid/local_block.hpp"

#include <algorithm>

#include "checks/grid/access.hpp"
#include "core/column.hpp"
#include "core/fail.hpp"

namespace gridcheck {

namespace detail {

namespace {

/// Sets the strides of the axes from `first` on, which one flat axis of an array stands for.
void unflatten(Tile& tile, int first, Index stride) {
  const Point dense = dense_strides(tile.region.extent);
  for (int axis = first; axis < axes; ++axis) tile.stride[axis] = dense[axis] * stride;
}

/// Finds the strides with which an array covers the tile, if it has one of the accepted shapes.
bool fit(Tile& tile, const Array& array, int rank, bool batch) {
  const int given = static_cast<int>(array.extents.size());
  if (given == 1) {
    unflatten(tile, 0, array.strides[0]);
    return true;
  }
  const int skipped = batch ? 1 : 0;
  if (batch) {
    if (array.extents[0] != tile.region.extent[0]) return false;
    tile.stride[0] = array.strides[0];
    if (given == 2) {
      unflatten(tile, 1, array.strides[1]);
      return true;
    }
  }
  if (given != skipped + rank) return false;
  for (int i = 0; i < rank; ++i) {
    if (array.extents[skipped + i] != tile.region.extent[axes - rank + i]) return false;
    tile.stride[axes - rank + i] = array.strides[skipped + i];
  }
  return true;
}

Tile make_tile(const Array& array, CellType type, const char* what, const CompiledRules& grid,
               const Region& region, bool batch) {
  const int rank = static_cast<int>(grid.extents.size());
  Tile tile{array.data, type, region, {}, grid.alphabet()};
  if (checked_size(array, what) == region.size() &&
      (region.empty() || fit(tile, array, rank, batch))) {
    return tile;
  }
  Indices wanted;
  if (batch) wanted.push_back(region.extent[0]);
  for (int axis = axes - rank; axis < axes; ++axis) wanted.push_back(region.extent[axis]);
  const char* whole = region == grid.region() ? "grid" : "block";
  fail("the {} have size {}, but the {} is {} ({} cells)", what, describe(array.extents),
       batch ? "batch" : whole, describe(wanted), region.size());
}

LocalBlock make_block(const Cells& cells, const std::optional<Cells>& givens,
                      const CompiledRules& grid, const Region& region, bool batch) {
  LocalBlock block;
  block.cells = {
      make_tile(Access::array(cells), Access::type(cells), "cells", grid, region, batch)};
  block.on_device = Access::array(cells).on_device;
  if (givens) {
    block.givens =
        make_tile(Access::array(*givens), Access::type(*givens), "givens", grid, region, batch);
    block.has_givens = true;
    require_earlier(Access::array(*givens), Access::array(cells), "givens");
    if (Access::array(*givens).on_device != block.on_device) {
      fail("the cells and the givens must both be on the host or both on the device");
    }
  }
  return block;
}

Region region_of(const Block& block, const CompiledRules& grid) {
  const std::size_t rank = grid.extents.size();
  if (block.offset.size() == 0 && block.extents.size() == 0) return {};
  if (block.offset.size() != rank || block.extents.size() != rank) {
    fail("a block of a {} grid needs {} numbers for its offset and for its extents",
         describe(grid.extents), rank);
  }
  if (element_count(block.extents) == 0) return {};
  for (std::size_t axis = 0; axis < rank; ++axis) {
    if (block.offset[axis] < 0 || block.extents[axis] < 0 ||
        block.extents[axis] > grid.extents[axis] - block.offset[axis]) {
      fail("the block has offset {} and extent {} on axis {}, outside the {} grid",
           block.offset[axis], block.extents[axis], axis, describe(grid.extents));
    }
  }
  return {to_point(block.offset, 0), to_point(block.extents, 1)};
}

LocalBlock make_patch(const PatchSpec& patch, const Cells& cells, const CompiledRules& grid,
                      bool is_whole) {
  const Region region = is_whole ? grid.region() : region_of(patch.block, grid);
  LocalBlock block = make_block(cells, patch.givens, grid, region, false);
  if (!patch.mask) return block;
  const Array& mask = Access::array(*patch.mask);
  block.cells.mask_stride =
      make_tile(mask, CellType::u8, "elements of the mask", grid, region, false).stride;
  if (region.empty()) return block;
  if (mask.on_device != block.on_device)
    fail("the mask and the cells must both be on the host or both on the device");
  if (mask.data == block.cells.data || mask.data == block.givens.data)
    fail("the mask would overwrite the cells or the givens");
  block.cells.mask = static_cast<std::uint8_t*>(const_cast<void*>(mask.data));
  return block;
}

}  // namespace

void require_groups(const CompiledRules& grid) {
  const auto fits = [&](const Point& step) { return grid.region().meets(grid.region() + step); };
  bool has_cells = false;
  for (int f = 0; f < grid.family_count(); ++f) {
    const GroupSet& family = grid.family(f);
    const bool has_pairs = family.form == Form::neighbors;
    if (has_pairs ? std::none_of(family.all_steps.begin(), family.all_steps.end(), fits)
                  : family.is_stencil() && family.per_board() == 0) {
      fail(
          "no {} exists, since {} the {} grid: check the order of the axes, or leave that family "
          "out",
          family.name, has_pairs ? "every offset leaves" : "its shape is larger than",
          describe(grid.extents));
    }
    has_cells = has_cells || family.largest > 0;
  }
  if (!has_cells) {
    fail("the rules put no cell in any group, so any cells would pass: add a family that has some");
  }
}

LocalBlock local_block(const Board& board, const Cells* other) {
  const BoardSpec spec = GridAccess::spec(board);
  require_groups(GridAccess::grid(board.rules()));
  return make_patch(spec.own, other != nullptr ? *other : spec.own.cells,
                    GridAccess::grid(board.rules()), spec.is_whole);
}

bool read_patches(const Board& board, const Cells* other, std::vector<LocalBlock>& blocks) {
  const BoardSpec spec = GridAccess::spec(board);
  blocks.clear();
  if (spec.patches == nullptr) return blocks.emplace_back(local_block(board, other)).on_device;
  require_groups(GridAccess::grid(board.rules()));
  if (other != nullptr) fail("a Validator for a list of patches cannot check other cells");
  if (spec.own.givens || spec.own.mask)
    fail("in a list of patches, givens and masks belong to each patch, and not to the board");

  blocks.reserve(spec.patches->size());
  std::optional<bool> on_device;
  for (const Patch& patch : *spec.patches) {
    const PatchSpec given = GridAccess::spec(patch);
    try {
      blocks.push_back(make_patch(given, given.cells, GridAccess::grid(board.rules()), false));
    } catch (const Error& error) {
      fail("patch {}: {}", blocks.size(), error.what());
    }
    if (blocks.back().cells.region.empty()) continue;
    if (on_device.value_or(blocks.back().on_device) != blocks.back().on_device)
      fail("some patches are on the device, and others not");
    on_device = blocks.back().on_device;
  }
  return on_device.value_or(false);
}

LocalBlock local_block(const Batch& batch) {
  const CompiledRules& grid = GridAccess::grid(batch.rules());
  require_groups(grid);
  const Cells& cells = GridAccess::cells(batch);
  const Index count = checked_size(Access::array(cells), "cells");
  if (count % grid.cell_count() != 0) {
    fail("the batch has {} cells, which is no whole number of {} boards", count,
         describe(grid.extents));
  }
  const Region boards = grid.region().along(0, 0, count / grid.cell_count());
  return make_block(cells, GridAccess::givens(batch), grid, boards, true);
}

}  // namespace detail

std::size_t Batch::size() const {
  const detail::Index cells = detail::element_count(detail::Access::array(cells_).extents);
  return std::max<detail::Index>(cells, 0) / rules_.cell_count();
}

}  // namespace gridcheck
