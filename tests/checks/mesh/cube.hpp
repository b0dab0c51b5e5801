// A cube of tetrahedra or hexahedra in plain arrays, cut into boxes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <gridcheck/gridcheck.hpp>

namespace meshes {

/// One box. The nodes of the whole are numbered row by row.
struct Box {
  using Triple = std::array<std::int64_t, 3>;

  /// `first` and `sides` count cubes.
  Box(gridcheck::Shape of, const Triple& first, const Triple& sides, const Triple& whole)
      : shape(of) {
    const std::int64_t row = sides[0] + 1;
    const std::int64_t layer = row * (sides[1] + 1);
    for (std::int64_t n = 0; n < layer * (sides[2] + 1); ++n) {
      const Triple at{first[0] + n % row, first[1] + n % layer / row, first[2] + n / layer};
      ids.push_back((at[2] * (whole[1] + 1) + at[1]) * (whole[0] + 1) + at[0]);
      xyz.insert(xyz.end(), at.begin(), at.end());
      if (n % row == sides[0] || n % layer / row == sides[1] || n / layer == sides[2]) continue;
      // The bits of a corner are its x, y and z.
      const bool is_cut = shape == gridcheck::Shape::tetrahedron;
      for (const char c : std::string_view(is_cut ? "013703270267064704570517" : "01324576"))
        nodes.push_back(static_cast<int>(n + c % 2 + c / 2 % 2 * row + c / 4 % 2 * layer));
    }
  }

  /// A rank's slab of a cube.
  Box(gridcheck::Shape of, std::int64_t side, int rank, int ranks)
      : Box(of, {0, 0, side * rank / ranks},
            {side, side, side * (rank + 1) / ranks - side * rank / ranks}, {side, side, side}) {}

  gridcheck::Mesh topology() const {
    return gridcheck::Mesh(gridcheck::Elements(shape, nodes)).with_node_ids(ids);
  }
  gridcheck::Mesh mesh() const { return topology().with_coordinates(xyz); }

  gridcheck::Shape shape;
  std::vector<int> nodes;
  std::vector<std::int64_t> ids;
  std::vector<double> xyz;
};

}  // namespace meshes
