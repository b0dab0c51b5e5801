// What the readers of meshes give: nodes and elements, as a file numbers them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <gridcheck/mesh.hpp>

#include "program/io/large_array.hpp"
#include "program/io/parts/part.hpp"

namespace gridcheck::io {

using Numbers = std::vector<std::int64_t>;

/// No count in a file can be true beyond this, and products with it cannot overflow.
inline constexpr std::int64_t most_items = std::int64_t{1} << 48;

/// One of several equal parts.
struct Share {
  int rank = 0;
  int ranks = 1;

  /// The first of so many items, and the end.
  std::pair<std::int64_t, std::int64_t> of(std::int64_t items) const {
    const auto first = [&](std::int64_t k) {
      return items / ranks * k + std::min(k, items % ranks);
    };
    return {first(rank), first(rank + 1)};
  }
};

struct MeshReading {
  Share share = {};
  bool with_sides = false;  ///< Exodus' side sets become elements.
  Reached reached = {};     ///< It gets the number of elements so far.
};

struct Node {
  std::int64_t key = 0;  ///< What the piece's elements call it.
  std::int64_t id = 0;   ///< What the user does.
  double at[3] = {};
};

inline constexpr std::int64_t node_words = sizeof(Node) / sizeof(double);

/// Elements of one shape and order.
struct ElementBlock {
  gridcheck::Shape shape;
  std::int64_t width;  ///< The nodes of each, or 0 for polygons and polyhedra.
  bool has_polyhedra;
  LargeArray<std::int64_t> ids = {};
  LargeArray<std::int64_t> keys = {};
  Numbers offsets = {0};       ///< Of polygons, or of the faces of polyhedra.
  Numbers cell_offsets = {0};  ///< Of polyhedra.
  Numbers continuing = {};     ///< The elements that are of one cell with the one before.

  int dimension() const {
    if (has_polyhedra || shape >= gridcheck::Shape::tetrahedron) return 3;
    return shape == gridcheck::Shape::line ? 1 : 2;
  }
};

/// How many corners a shape has, and a polygon at least.
inline int corners_of(gridcheck::Shape shape) {
  constexpr int corners[] = {2, 3, 4, 3, 4, 5, 6, 8};
  return corners[static_cast<int>(shape)];
}

/// A mesh that has all the nodes of its elements, or a share of one.
class Piece {
 public:
  Piece(std::string name, Reached reached) : file(std::move(name)), reached_(std::move(reached)) {}

  /// The corners come first, in Gmsh's order. Throws Error if they are too few.
  void add(gridcheck::Shape shape, std::int64_t id, const std::int64_t* keys, std::int64_t count) {
    const std::int64_t width = shape == gridcheck::Shape::polygon ? 0 : count;
    if (count < corners_of(shape)) refuse(id, count);
    ElementBlock& block = block_for(shape, width, false);
    block.ids.append(&id, 1);
    block.keys.append(keys, count);
    if (width == 0) block.offsets.push_back(static_cast<std::int64_t>(block.keys.size()));
  }

  /// The latest element is a further part of a cell, such as a strip, and so has that cell's ID.
  void continue_cell() {
    ElementBlock& block = blocks[latest_];
    block.continuing.push_back(static_cast<std::int64_t>(block.ids.size()) - 1);
  }

  /// `stream` has the number of faces, and then the size and the corners of each.
  void add_polyhedron(std::int64_t id, const std::int64_t* stream, std::int64_t count);

  /// For nodes that are in use, but by nothing that is checked.
  void excuse(const std::int64_t* keys, std::int64_t count) {
    excused.insert(excused.end(), keys, keys + count);
  }

  std::string file;
  std::vector<Node> nodes;
  std::vector<ElementBlock> blocks;
  Numbers excused;
  bool is_shared = false;  ///< All ranks have a share of it.
  /// Without global IDs, these are how many numbers it uses, so that the next piece can go on.
  bool has_node_ids = true;
  bool has_element_ids = true;
  std::int64_t node_count = 0;
  std::int64_t element_count = 0;
  bool winds_wedges_either_way = false;
  std::int64_t ghosts = 0;
  std::int64_t points = 0;  ///< Elements without extent.

 private:
  ElementBlock& block_for(gridcheck::Shape shape, std::int64_t width, bool has_polyhedra) {
    if (++added_ % 65536 == 0 && reached_) reached_(added_);
    const auto fits = [&](const ElementBlock& block) {
      return block.shape == shape && block.width == width && block.has_polyhedra == has_polyhedra;
    };
    if (!blocks.empty() && fits(blocks[latest_])) return blocks[latest_];
    latest_ = std::find_if(blocks.begin(), blocks.end(), fits) - blocks.begin();
    if (latest_ == blocks.size()) blocks.push_back({shape, width, has_polyhedra});
    return blocks[latest_];
  }
  [[noreturn]] static void refuse(std::int64_t id, std::int64_t count);

  Reached reached_;
  std::int64_t added_ = 0;
  std::size_t latest_ = 0;
};

}  // namespace gridcheck::io
