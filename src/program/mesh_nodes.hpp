// Brings the nodes of pieces to where their elements are.
#pragma once

#include <vector>

#include "program/io/meshes/piece.hpp"
#include "program/world.hpp"

namespace gridcheck::cli {

/// For a piece of which all ranks have a share. Gives each the nodes of its elements. Collective.
void fetch_nodes(const World& world, io::Piece& piece);

/// Leaves out the nodes that are excused and in no element.
void drop_excused(io::Piece& piece);

/// Gives nodes at the same place in different pieces the lowest of their IDs, which must rise from
/// piece to piece. Those of one piece stay apart. Collective.
void join_by_position(const World& world, std::vector<io::Piece>& pieces);

/// For each block, the indices of its nodes plus `first`. Its keys are released. Throws InputError.
std::vector<io::LargeArray<int>> rows_of_blocks(io::Piece& piece, std::int64_t first);

}  // namespace gridcheck::cli
