// What gridcheck and its peers are all given, and how they are timed.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace peers {

inline int world(int (*query)(MPI_Comm, int*)) {
  int answer = 0;
  query(MPI_COMM_WORLD, &answer);
  return answer;
}

/// Where a rank's even share of `count` things begins.
inline int start_of(int rank, int count) {
  return static_cast<int>(1LL * count * rank / world(MPI_Comm_size));
}

/// This rank's share of the IDs 0..count, in order or dealt out at random.
struct IdSet {
  IdSet(int all, bool is_shuffled)
      : count(all), name(is_shuffled ? "shuffled IDs" : "IDs by rank") {
    std::vector<int> order(all);
    std::iota(order.begin(), order.end(), 0);
    if (is_shuffled) std::shuffle(order.begin(), order.end(), std::mt19937(1));
    const int rank = world(MPI_Comm_rank);
    ids.assign(order.begin() + start_of(rank, all), order.begin() + start_of(rank + 1, all));
  }

  int count;
  std::string name;
  std::vector<int> ids;
};

/// This rank's rows of a cube's 7-point stencil, with seven colours that differ within two steps.
struct Cube {
  explicit Cube(int n) : count(n * n * n), first(start_of(world(MPI_Comm_rank), count)) {
    for (int v = first, end = start_of(world(MPI_Comm_rank) + 1, count); v < end; ++v) {
      for (const int step : {-n * n, -n, -1, 1, n, n * n}) {
        const int index = v / std::abs(step) % n + (step < 0 ? -1 : 1);
        if (index >= 0 && index < n) neighbors.push_back(v + step);
      }
      offsets.push_back(static_cast<int>(neighbors.size()));
      colors.push_back((v % n + 2 * (v / n % n) + 3 * (v / n / n)) % 7);
    }
  }

  int rows() const { return static_cast<int>(colors.size()); }

  int count;
  int first;
  std::vector<int> offsets{0};
  std::vector<int> neighbors;
  std::vector<int> colors;
};

/// This rank's layers of a cube of cubes, each with six tetrahedra around its diagonal.
struct Tetrahedra {
  explicit Tetrahedra(int side) : node_count((side + 1) * (side + 1) * (side + 1)) {
    const int row = side + 1;
    const int layer = row * row;
    const int first = start_of(world(MPI_Comm_rank), side) * layer;
    const int end = start_of(world(MPI_Comm_rank) + 1, side) * layer + layer;
    const int ring[] = {1, 1 + row, row, row + layer, layer, layer + 1, 1};
    for (int id = first; id < end; ++id) {
      ids.push_back(id);
      for (const int index : {id % row, id / row % row, id / layer}) xyz.push_back(index);
      if (id % row == side || id / row % row == side || id >= end - layer) continue;
      for (int k = 0, n = id - first; k < 6; ++k)
        nodes.insert(nodes.end(), {n, n + ring[k], n + ring[k + 1], n + 1 + row + layer});
    }
    owned = end == node_count ? end - first : end - first - layer;
  }

  int node_count;
  int owned = 0;  ///< The first so many of its nodes.
  std::vector<int> nodes;
  std::vector<int> ids;
  std::vector<double> xyz;
};

inline constexpr int mesh_side = 62;
inline constexpr int id_count = 4'000'000;
inline constexpr int cube_side = 100;

/// Prints the best of three times of the slowest rank. `prepare` is not timed.
inline void time(
    const std::string& name, const std::function<bool()>& is_valid,
    const std::function<void()>& prepare = [] {}) {
  double best = 1e30;
  for (int round = 0; round < 3; ++round) {
    prepare();
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    if (!is_valid()) MPI_Abort(MPI_COMM_WORLD, 2);
    double seconds = MPI_Wtime() - start;
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    best = std::min(best, seconds);
  }
  if (world(MPI_Comm_rank) == 0) std::printf("%s: %.1f ms\n", name.c_str(), best * 1e3);
}

}  // namespace peers
