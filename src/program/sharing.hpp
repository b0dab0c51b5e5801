#pragma once

#include <vector>

#include "program/io/parts/part.hpp"
#include "program/world.hpp"

namespace gridcheck::cli {

/// This rank's part of each extent, with the right numbers for its lines. Text that is cut is read
/// once more for that, by `count(extent, part)`. If that throws on any rank, one rank gets all of
/// that text, and so finds what a single reader would. Collective.
std::vector<io::FilePart> share_out(
    const World& world, std::vector<io::FileExtent> extents,
    detail::FunctionRef<io::LineCount(std::size_t, const io::FilePart&)> count);

}  // namespace gridcheck::cli
