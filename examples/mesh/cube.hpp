// A stand-in for a real code's mesh: a cube of cubes, each cut into six tetrahedra.
#pragma once

#include <cstdint>
#include <vector>

/// One rank's slab of the cube.
struct Slab {
  Slab(int side, int rank, int ranks) {
    const int row = side + 1;
    const int first = side * rank / ranks;
    const int layers = side * (rank + 1) / ranks - first;
    for (int n = 0; n < row * row * (layers + 1); ++n) {
      const int x = n % row;
      const int y = n / row % row;
      const int z = n / row / row;
      node_ids.push_back(std::int64_t{first} * row * row + n);
      xyz.insert(xyz.end(), {1.0 * x, 1.0 * y, 1.0 * (first + z)});
      if (x == side || y == side || z == layers) continue;
      // Six tetrahedra go round the cube's diagonal.
      const int ring[] = {1, 1 + row, row, row + row * row, row * row, row * row + 1, 1};
      for (int k = 0; k < 6; ++k)
        tetrahedra.insert(tetrahedra.end(),
                          {n, n + ring[k], n + ring[k + 1], n + 1 + row + row * row});
    }
  }

  std::vector<int> tetrahedra;         ///< Four indices into this rank's nodes for each.
  std::vector<std::int64_t> node_ids;  ///< The global ID of each of those,
  std::vector<double> xyz;             ///< and its three coordinates.
};
