#include "checks/grid/plan/decomposition.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "checks/grid/tiling.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

void Decomposition::write(const Region& block, int width, Index* words) {
  for (int axis = axes - width / 2; axis < axes; ++axis) {
    *words++ = block.offset[axis];
    *words++ = block.extent[axis];
  }
}

Decomposition::Decomposition(const CompiledRules& grid, std::vector<int> firsts,
                             std::vector<Index> words)
    : grid_(grid),
      width_(words_per_block(grid)),
      firsts_(std::move(firsts)),
      words_(std::move(words)),
      ranks_(firsts_.back()) {
  for (int rank = 0; rank < ranks(); ++rank) {
    for (int patch = first(rank); patch < first(rank + 1); ++patch) {
      ranks_[patch] = rank;
      cells_ = lesser(cells_ + (*this)[patch].size(), max_size);
    }
  }
  tree_.build(firsts_.back(), [&](Index patch) { return (*this)[patch]; });
}

Region Decomposition::operator[](Index patch) const {
  Region block{{}, unit_extent};
  const Index* word = &words_[patch * width_];
  for (int axis = axes - width_ / 2; axis < axes; ++axis) {
    block.offset[axis] = *word++;
    block.extent[axis] = *word++;
  }
  return block;
}

std::string Decomposition::name_of(int patch) const {
  return fmt::format("patch {} of rank {}", patch - first(rank_of(patch)), rank_of(patch));
}

std::string Decomposition::name_of(const Point& cell) const {
  return fmt::format("cell ({})", fmt::join(cell.at + axes - width_ / 2, cell.at + axes, ", "));
}

void Decomposition::check(int rank, bool allows_gaps) const {
  for (int patch = first(rank); patch < first(rank + 1); ++patch) {
    const Region block = (*this)[patch];
    if (block.empty()) continue;
    tree().for_each(block, [&](int other, const Region& box) {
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
    tree().for_each(halves.first,
                    [&](int, const Region& box) { held += intersect(box, halves.first).size(); });
    lacking = held < halves.first.size() ? halves.first : halves.second;
  }
  std::string beside;
  const Region around{lacking.offset - unit_extent, {{3, 3, 3, 3, 3}}};
  tree().for_each(around,
                  [&](int patch, const Region&) { beside = ", next to " + name_of(patch) + ","; });
  fail("the patches leave a gap: {}{} is in none, and they have {} of the {} grid's {} cells",
       name_of(lacking.offset), beside, cells_, describe(grid_.extents), grid_.cell_count());
}

}  // namespace gridcheck::detail
