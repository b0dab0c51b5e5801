#include "checks/grid/plan/ghosts.hpp"

#include <algorithm>

#include "checks/grid/tiling.hpp"

namespace gridcheck::detail {

GhostPlan::GhostPlan(const Groups& family, const Decomposition& patches, int rank,
                     const std::vector<Region>& groups, Index room)
    : family_(family), patches_(patches), rank_(rank), room_(room) {
  const Index needed = find(span_of(groups));
  if (needed <= room) {
    parts_ = groups;
    ends_ = {static_cast<Index>(groups.size())};
    passes_ = needed > 0 ? 1 : 0;
    return;
  }
  ends_ = {0};
  found_for_ = -1;
  for (const Region& anchors : groups)
    cut(anchors, groups.size() == 1 ? needed : find({&anchors, 1}));
  if (passes_ != impossible) passes_ = static_cast<Index>(ends_.size());
}

void GhostPlan::cut(const Region& anchors, Index needed) {
  if (passes_ == impossible) return;
  if (needed <= room_) {
    if (taken_ + needed > room_) {
      ends_.push_back(ends_.back());
      taken_ = 0;
    }
    parts_.push_back(anchors);
    ++ends_.back();
    taken_ += needed;
  } else if (anchors.size() == 1) {
    passes_ = impossible;
  } else {
    // By a bound, since the search for each part would take as long as the ranks are many.
    const auto halves = split(anchors, 1, 2);
    for (const Region& half : {halves.first, halves.second}) cut(half, most_needed(half));
  }
}

Index GhostPlan::most_needed(const Region& anchors) const {
  return family_.is_scattered(anchors) ? anchors.size() * family_.per_anchor
                                       : family_.reach(anchors).size();
}

Regions GhostPlan::groups(Index pass) const {
  if (pass >= static_cast<Index>(ends_.size())) return {};
  const Index first = pass == 0 ? 0 : ends_[pass - 1];
  return {parts_.data() + first, ends_[pass] - first};
}

const std::vector<Ghost>& GhostPlan::ghosts(Index pass) {
  if (found_for_ != pass) {
    found_for_ = -1;
    find(groups(pass));
    found_for_ = pass;
  }
  return ghosts_;
}

/// Returns how many cells the ghosts have.
Index GhostPlan::find(Regions groups) {
  ghosts_.clear();
  for (const Region& anchors : groups) {
    if (!family_.is_scattered(anchors)) {
      find_around(anchors, 0, family_.per_anchor, family_.reach(anchors));
      continue;
    }
    for (Index k = 0; k < family_.per_anchor; ++k)
      find_around(anchors, k, k + 1, anchors + family_.steps[k]);
  }
  const auto by_rank = [](const Ghost& a, const Ghost& b) { return a.rank < b.rank; };
  if (!std::is_sorted(ghosts_.begin(), ghosts_.end(), by_rank))
    std::sort(ghosts_.begin(), ghosts_.end(), by_rank);
  Index cells = 0;
  for (const Ghost& ghost : ghosts_) cells = lesser(cells + ghost.cells.size(), max_size);
  return cells;
}

void GhostPlan::find_around(const Region& anchors, Index first_step, Index end_step,
                            const Region& reach) {
  family_.for_each_image(reach, [&](const Region& image, const Point& shift) {
    patches_.for_each(image, [&](int patch, const Region& block) {
      if (patch >= patches_.first(rank_) && patch < patches_.first(rank_ + 1)) return;
      Region cells = intersect(block, image);
      if (family_.form == Form::neighbors) {
        // A patch at a corner of the reach may hold no neighbour at all.
        cells = {};
        for (Index k = first_step; k < end_step; ++k) {
          const Region some = intersect(block, anchors + (family_.steps[k] - shift));
          if (!some.empty()) cells = cells.empty() ? some : bounding(cells, some);
        }
      }
      if (cells.empty()) return;
      // Beyond a few, they may be one for each rank, and growing in steps would copy them often.
      if (ghosts_.size() == 1024) ghosts_.reserve(patches_.ranks());
      ghosts_.push_back({cells, patches_.rank_of(patch)});
    });
  });
}

}  // namespace gridcheck::detail
