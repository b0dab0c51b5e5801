// Copies between tiles and dense buffers in the same space. On a device each is one queued launch.
#pragma once

#include "checks/grid/pieces.hpp"
#include "checks/grid/rules/groups.hpp"
#include "checks/grid/tiles.hpp"

namespace gridcheck::detail {

/// Writes the pieces' codes end to end, in `bytes` each. The tiles must hold all their cells.
void pack_codes(const Space& space, const Tiles& tiles, const PieceList& pieces, int bytes,
                void* codes);

/// The same for some members of lists. A cell that the tiles lack is a blank.
void pack_members(const Space& space, const Tiles& tiles, const Groups& lists, Index first,
                  Index count, std::uint64_t* codes);

/// Marks the cells whose byte in `marks` is set.
void unpack_marks(const Space& space, const Tiles& tiles, const PieceList& pieces,
                  const std::uint8_t* marks);

/// For pieces that know their tile.
void clear_marks(const Space& space, const MaskedTile* tiles, const PieceList& pieces);

}  // namespace gridcheck::detail
