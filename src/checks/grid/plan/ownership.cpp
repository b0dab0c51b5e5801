#include "checks/grid/plan/ownership.hpp"

#include <algorithm>
#include <numeric>

#include "checks/grid/cell_runs.hpp"
#include "checks/grid/tiling.hpp"

namespace gridcheck::detail {

namespace {

/// The groups whose first cell is in a block. Each group is that for at most one block.
Region starting_in(const Groups& family, const Region& block) {
  if (family.is_stencil()) return intersect(block, {{}, family.lattice});
  Region boxes;
  for (int axis = 0; axis < axes; ++axis) {
    boxes.offset[axis] = divide_up(block.offset[axis], family.shape[axis]);
    boxes.extent[axis] = divide_up(block.end(axis), family.shape[axis]) - boxes.offset[axis];
  }
  return boxes;
}

Region boxes_within(const Groups& family, const Region& block) {
  Region boxes = starting_in(family, block);
  for (int axis = 0; axis < axes; ++axis)
    boxes.extent[axis] = greater(0, block.end(axis) / family.shape[axis] - boxes.offset[axis]);
  return boxes;
}

/// Calls `visit` for regions, which may overlap, of the groups that have a cell in a block.
template <class Visit>
void for_each_touching(const Groups& family, const Region& block, const Visit& visit) {
  if (family.form == Form::boxes) return visit(boxes_touching(block, family.shape));
  const auto visit_images = [&](const Region& anchors) {
    family.for_each_image(anchors, [&](const Region& part, const Point&) {
      if (const Region some = intersect(part, {{}, family.lattice}); !some.empty()) visit(some);
    });
  };
  if (family.form == Form::windows)
    return visit_images(family.reach(block) - (family.shape - unit_extent));
  visit(block);
  for (Index k = 0; k < family.per_anchor; ++k) visit_images(block - family.steps[k]);
}

/// Takes from each region what those before it have.
std::vector<Region> made_disjoint(const std::vector<Region>& regions) {
  BoxTree tree;
  tree.build(static_cast<Index>(regions.size()), [&](Index i) { return regions[i]; });
  std::vector<Region> all;
  std::vector<Region> rest;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    rest = {regions[i]};
    tree.view().for_each_before(static_cast<int>(i), regions[i], [&](const Region& box) {
      subtract(rest, box);
      return !rest.empty();
    });
    all.insert(all.end(), rest.begin(), rest.end());
  }
  return all;
}

/// Joins small regions to the one before them where they form a box, as each costs some time.
void append(std::vector<Region>& regions, Region region, Index cells_per_point) {
  if (region.empty()) return;
  while (!regions.empty()) {
    const Region both = bounding(regions.back(), region);
    if (both.size() > 32768 / cells_per_point ||
        both.size() != regions.back().size() + region.size())
      break;
    region = both;
    regions.pop_back();
  }
  regions.push_back(region);
}

class Ownership {
 public:
  Ownership(const Groups& family, const Decomposition& patches, int rank)
      : family_(family), patches_(patches), rank_(rank) {}

  std::vector<Region> groups() {
    const bool by_first_patch = patches_.has_gaps() && family_.form != Form::neighbors;
    patches_.for_each(patches_.bounds_of(rank_), [&](int patch, const Region& block) {
      if (patches_.rank_of(patch) != rank_) return;
      if (by_first_patch) return add_untaken(patch, block);
      if (family_.is_stencil()) return add(starting_in(family_, block));
      const Region within = boxes_within(family_, block);
      add(within);
      if (within.size() * family_.largest < block.size()) find_starts(block);
    });
    std::sort(starts_.begin(), starts_.end());
    starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
    for (const int patch : starts_) add_spanning(patch);
    return std::move(owned_);
  }

 private:
  void add(const Region& groups) {
    append(owned_, groups, family_.is_stencil() ? 1 : family_.largest);
  }

  /// Where a group's first cell may be in a gap, the first patch with one of its cells decides.
  void add_untaken(int patch, const Region& block) {
    std::vector<Region> mine;
    for_each_touching(family_, block, [&](const Region& groups) {
      subtract(mine, groups);
      mine.push_back(groups);
    });
    for_each_touching(family_, block, [&](const Region& groups) {
      family_.for_each_image(family_.reach(groups), [&](const Region& cells, const Point&) {
        patches_.tree(cells).for_each_before(patch, cells, [&](const Region& box) {
          for_each_touching(family_, box, [&](const Region& taken) { subtract(mine, taken); });
          return !mine.empty();
        });
      });
    });
    for (const Region& groups : mine) add(groups);
  }

  /// Notes the patches in which the boxes start that reach into a block.
  void find_starts(const Region& block) {
    Region corners = cells_of(boxes_touching(block, family_.shape), family_.shape);
    corners.extent = corners.extent - family_.shape + unit_extent;
    patches_.for_each(corners, [&](int patch, const Region&) { starts_.push_back(patch); });
  }

  /// The boxes that start in a patch and leave it. If they are much, as the columns under a block
  /// of rows, all ranks that hold some of their cells share them.
  void add_spanning(int patch) {
    const Region block = patches_[patch];
    for_each_outside(
        starting_in(family_, block), boxes_within(family_, block), [&](const Region& boxes) {
          if (boxes.size() * family_.largest <= block.size())
            return patches_.rank_of(patch) == rank_ ? add(boxes) : void();
          holders_.clear();
          patches_.for_each(family_.reach(boxes), [&](int other, const Region&) {
            holders_.push_back(patches_.rank_of(other));
          });
          if (!std::is_sorted(holders_.begin(), holders_.end()))
            std::sort(holders_.begin(), holders_.end());
          holders_.erase(std::unique(holders_.begin(), holders_.end()), holders_.end());
          const auto me = std::lower_bound(holders_.begin(), holders_.end(), rank_);
          if (me == holders_.end() || *me != rank_) return;
          // Turned by the patch, so that a few long boxes do not all go to the first holder.
          const auto count = static_cast<Index>(holders_.size());
          add(piece(boxes, count, (me - holders_.begin() + count - patch % count) % count));
        });
  }

  const Groups& family_;
  const Decomposition& patches_;
  int rank_;
  std::vector<Region> owned_;
  std::vector<int> starts_;
  std::vector<int> holders_;
};

}  // namespace

std::vector<Region> owned_groups(const Groups& family, const Decomposition& patches, int rank) {
  if (family.per_board() == 0) return {};
  if (patches.ranks() == 1 && !patches.has_gaps() && !family.is_stencil())
    return {{{}, family.lattice}};
  return Ownership(family, patches, rank).groups();
}

std::vector<Region> existing_groups(const Groups& family, const Decomposition& patches) {
  if (family.is_list() || !patches.has_gaps()) return {{{}, family.lattice}};
  std::vector<Region> touching;
  patches.for_each({{}, family.board}, [&](int, const Region& block) {
    for_each_touching(family, block, [&](const Region& groups) { touching.push_back(groups); });
  });
  return made_disjoint(touching);
}

std::vector<Region> lists_within(const Groups& lists, const Tiles& tiles,
                                 std::vector<std::uint64_t>& bits) {
  std::vector<Region> found;
  CellRun run;
  const auto is_held = [&](Index cell) {
    if (!run.has(cell)) run = run_with(tiles, lists.board, 0, cell, run.tile);
    return run.tile != nullptr;
  };
  for (Index group = 0, count = lists.per_board(); group < count; ++group) {
    const Index* const first = lists.members + lists.offsets[group];
    const Index* const end = lists.members + lists.offsets[group + 1];
    const bool is_within = first < end && is_held(*first) &&
                           (run.has(end[-1]) || std::all_of(first + 1, end, is_held));
    if (!is_within) continue;
    bits[group / 64] |= std::uint64_t{1} << group % 64;
    if (found.empty() || found.back().end(axes - 1) != group)
      found.push_back(Region{{}, unit_extent}.along(axes - 1, group, group));
    ++found.back().extent[axes - 1];
  }
  return found;
}

}  // namespace gridcheck::detail
