#include "checks/grid/plan/decomposition.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "checks/grid/tile.hpp"
#include "checks/grid/tiling.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

namespace {

int first_axis(const CompiledRules& grid) { return axes - static_cast<int>(grid.extents.size()); }

int number_bytes(const CompiledRules& grid) {
  return code_bytes(*std::max_element(grid.extents.begin(), grid.extents.end()));
}

}  // namespace

int Decomposition::block_bytes(const CompiledRules& grid) {
  return 2 * (axes - first_axis(grid)) * number_bytes(grid);
}

void Decomposition::write(const CompiledRules& grid, const Region& block, std::byte* bytes) {
  with_unsigned(number_bytes(grid), [&](auto type) {
    using Bits = decltype(type);
    for (int axis = first_axis(grid); axis < axes; ++axis, bytes += 2 * sizeof type) {
      const Bits numbers[] = {static_cast<Bits>(block.offset[axis]),
                              static_cast<Bits>(block.extent[axis])};
      std::memcpy(bytes, numbers, sizeof numbers);
    }
  });
}

Decomposition::Decomposition(const CompiledRules& grid, std::vector<int> firsts,
                             std::vector<std::byte> blocks)
    : grid_(grid),
      number_bytes_(number_bytes(grid)),
      firsts_(std::move(firsts)),
      blocks_(std::move(blocks)) {
  for (int patch = 0; patch < firsts_.back(); ++patch)
    cells_ = lesser(cells_ + (*this)[patch].size(), max_size);
}

Region Decomposition::bounds_of(int rank) const {
  Region all;
  for (int patch = first(rank); patch < first(rank + 1); ++patch) {
    const Region block = (*this)[patch];
    if (!block.empty()) all = all.empty() ? block : bounding(all, block);
  }
  return all;
}

void Decomposition::focus_on(int rank) {
  const Region own = bounds_of(rank);
  if (own.empty()) return;
  focus_ = own;
  for (int f = 0; f < grid_.family_count(); ++f) {
    if (grid_.family(f).is_list()) continue;
    const Point margin = grid_.family(f).reach({{}, unit_extent}).extent - unit_extent;
    focus_ = bounding(*focus_, {own.offset - margin, own.extent + margin + margin});
  }
  const auto near = [&](Index patch) {
    const Region block = (*this)[patch];
    return is_in_focus(block, false) ? block : Region{};
  };
  Index count = 0;
  for (int patch = 0; patch < firsts_.back(); ++patch) count += near(patch).empty() ? 0 : 1;
  near_.build(firsts_.back(), near, count);
}

bool Decomposition::is_in_focus(const Region& region, bool wholly) const {
  if (!focus_) return false;
  const Point periods = grid_.region().extent;
  for (int axis = first_axis(grid_); axis < axes; ++axis) {
    const Index period = periods[axis];
    const Index width = focus_->extent[axis];
    if (width >= period) continue;
    Index begin = (region.offset[axis] - focus_->offset[axis]) % period;
    begin += begin < 0 ? period : 0;
    const Index end = begin + region.extent[axis];
    if (wholly ? end > width : begin >= width && end <= period) return false;
  }
  return true;
}

BoxTree::View Decomposition::tree(const Region& region) const {
  if (region.empty()) return {};
  if (is_in_focus(region, true)) return near_.view();
  if (!all_) {
    BoxTree all;
    all.build(firsts_.back(), [&](Index patch) { return (*this)[patch]; });
    all_ = std::move(all);
  }
  return all_->view();
}

Region Decomposition::operator[](Index patch) const {
  Region block{{}, unit_extent};
  with_unsigned(number_bytes_, [&](auto type) {
    decltype(type) numbers[2];
    const std::byte* bytes = &blocks_[patch * (axes - first_axis(grid_)) * sizeof numbers];
    for (int axis = first_axis(grid_); axis < axes; ++axis, bytes += sizeof numbers) {
      std::memcpy(numbers, bytes, sizeof numbers);
      block.offset[axis] = static_cast<Index>(numbers[0]);
      block.extent[axis] = static_cast<Index>(numbers[1]);
    }
  });
  return block;
}

std::string Decomposition::name_of(int patch) const {
  return fmt::format("patch {} of rank {}", patch - first(rank_of(patch)), rank_of(patch));
}

std::string Decomposition::name_of(const Point& cell) const {
  return fmt::format("cell ({})", fmt::join(cell.at + first_axis(grid_), cell.at + axes, ", "));
}

void Decomposition::check(int rank, bool allows_gaps) const {
  for (int patch = first(rank); patch < first(rank + 1); ++patch) {
    const Region block = (*this)[patch];
    if (block.empty()) continue;
    for_each(block, [&](int other, const Region& box) {
      if (other == patch) return;
      fail("{} and {} overlap, from {}", name_of(std::min(patch, other)),
           name_of(std::max(patch, other)), name_of(intersect(block, box).offset));
    });
  }
  if (has_gaps() && !allows_gaps) refuse_gap();
}

void Decomposition::refuse_gap() const {
  Region lacking = grid_.region();
  while (lacking.size() > 1) {
    const auto halves = split(lacking, 1, 2);
    Index held = 0;
    for_each(halves.first,
             [&](int, const Region& box) { held += intersect(box, halves.first).size(); });
    lacking = held < halves.first.size() ? halves.first : halves.second;
  }
  std::string beside;
  const Region around{lacking.offset - unit_extent, {{3, 3, 3, 3, 3}}};
  for_each(around, [&](int patch, const Region&) { beside = ", next to " + name_of(patch) + ","; });
  fail("the patches leave a gap: {}{} is in none, and they have {} of the {} grid's {} cells",
       name_of(lacking.offset), beside, cells_, describe(grid_.extents), grid_.cell_count());
}

}  // namespace gridcheck::detail
