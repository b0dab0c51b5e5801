#include "grid/plan/ownership.hpp"

#include "core/fail.hpp"

namespace gridcheck::detail {

namespace {

/// The boxes whose first cell is in the block. Each box is that for exactly one block.
Region boxes_starting_in(const Region& block, const Point& shape) {
  Region boxes;
  for (int axis = 0; axis < axes; ++axis) {
    boxes.offset[axis] = divide_up(block.offset[axis], shape[axis]);
    boxes.extent[axis] = divide_up(block.end(axis), shape[axis]) - boxes.offset[axis];
  }
  return boxes;
}

}  // namespace

void check_tiling(const CompiledRules& grid, const Blocks& blocks, int rank) {
  Index cells = 0;
  for (int other = 0; other < blocks.size(); ++other) {
    const Region both = intersect(blocks[rank], blocks[other]);
    if (other != rank && !both.empty()) {
      fail("the blocks of ranks {} and {} overlap, from cell {}", lesser(rank, other),
           greater(rank, other), grid.region().number(both.offset));
    }
    cells = lesser(cells + blocks[other].size(), max_size);
  }
  if (cells < grid.cell_count()) {
    fail("the blocks leave a gap: they have {} of the {} grid's {} cells", cells,
         describe(grid.extents), grid.cell_count());
  }
}

Region boxes_within(const Region& block, const Point& shape) {
  Region boxes = boxes_starting_in(block, shape);
  for (int axis = 0; axis < axes; ++axis) {
    boxes.extent[axis] = greater(0, block.end(axis) / shape[axis] - boxes.offset[axis]);
  }
  return boxes;
}

std::vector<Region> boxes_across(const Blocks& blocks, const Point& shape) {
  std::vector<Region> across;
  for (int rank = 0; rank < blocks.size(); ++rank) {
    const Region block = blocks[rank];
    const Region within = boxes_within(block, shape);
    Region rest = boxes_starting_in(block, shape);
    // Peel off, axis by axis, the layer that sticks out of the block.
    for (int axis = 0; axis < axes; ++axis) {
      const Region layer = rest.along(axis, within.end(axis), rest.end(axis));
      if (!layer.empty()) across.push_back(layer);
      rest.extent[axis] = within.extent[axis];
    }
  }
  return across;
}

}  // namespace gridcheck::detail
