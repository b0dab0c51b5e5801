#include "checks/grid/tiles.hpp"

#include <algorithm>

namespace gridcheck::detail {

void LocalCells::index(const std::optional<Region>& share) {
  own_.tiles.clear();
  own_.tiles.reserve(blocks.size());
  givens_.clear();
  const bool has_givens =
      std::any_of(blocks.begin(), blocks.end(), [](const auto& block) { return block.has_givens; });
  for (const LocalBlock& block : blocks) {
    own_.tiles.push_back(block.cells);
    if (has_givens) givens_.push_back(block.has_givens ? block.givens : Tile{});
  }
  if (share) {
    whole_.tiles = own_.tiles;
    whole_.index();
    MaskedTile& part = own_.tiles.front();
    if (!share->empty()) part.data = part.address(share->offset);
    part.region = *share;
  }
  own_.index();
}

void LocalCells::upload(const Space& space) {
  own_.upload(space);
  whole_.upload(space);
  givens_copy_.of(space, givens_);
}

}  // namespace gridcheck::detail
