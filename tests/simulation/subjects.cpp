// Each subject on a simulated cluster, valid and with a fault that spans ranks. The ranks share one
// process, so nothing here is global. To add a subject, write a function and call it from main.
#include <mpi.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gridcheck/gridcheck.hpp>

#include "../checks/mesh/cube.hpp"

using namespace gridcheck;
using Index = std::int64_t;

namespace {

class Cluster {
 public:
  Cluster() {
    // Not from arguments, which smpirun splits at spaces.
    const char* const names = std::getenv("SUBJECTS");
    std::istringstream lines(names != nullptr ? names : "");
    for (std::string name; std::getline(lines, name);) unseen_.insert(name);
    runs_all_ = unseen_.empty();
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    allreduce_ = seconds([] { slowest(0); });
    if (rank == 0) std::printf("%-40s %8.1f us\n", "one allreduce", allreduce_ * 1e6);
  }

  /// On rank 0, `cell` is then changed to `wrong`, which must give so many violations.
  template <class Subject, class T>
  void run(const std::string& name, const Subject& subject, T& cell, T wrong, Index violations) {
    if (!runs_all_ && unseen_.erase(name) == 0) return;
    bool right = validate(subject, MPI_COMM_WORLD).valid();
    const double once =
        seconds([&] { right = validate(subject, MPI_COMM_WORLD).valid() && right; });
    Validator validator(subject, MPI_COMM_WORLD);
    const double warm = seconds([&] { right = validator.validate().valid() && right; });
    const T before = cell;
    if (rank == 0) cell = wrong;
    right = validate(subject, MPI_COMM_WORLD).violation_count() == violations && right;
    cell = before;
    right = slowest(right ? 0 : 1) == 0;
    all_right_ = all_right_ && right;
    if (rank != 0) return;
    std::printf("%-40s %8.1f us, %5.1f allreduces, a Validator %5.1f%s\n", name.c_str(), once * 1e6,
                once / allreduce_, warm / allreduce_, right ? "" : "  WRONG ANSWER");
  }

  void conclude() const {
    if (rank != 0) return;
    for (const std::string& name : unseen_) std::printf("there is no subject '%s'\n", name.c_str());
    if (all_right_ && unseen_.empty()) std::puts("all answers are right");
  }

  int rank = 0;
  int ranks = 1;

 private:
  static double slowest(double mine) {
    MPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return mine;
  }

  static double seconds(const std::function<void()>& work) {
    slowest(0);
    const double start = MPI_Wtime();
    work();
    return slowest(MPI_Wtime() - start);
  }

  std::set<std::string> unseen_;
  bool runs_all_ = true;
  bool all_right_ = true;
  double allreduce_ = 0;
};

void rings(Cluster& cluster) {
  constexpr Index n = 3000;
  const Index all = n * cluster.ranks;
  for (const bool named : {false, true}) {
    const auto name = [&](Index v) { return named ? v / n << 40 | v % n : v; };
    std::vector<Index> offsets{0};
    std::vector<Index> neighbors;
    std::vector<Index> ids;
    std::vector<int> colors;
    for (Index v = n * cluster.rank; v < n * (cluster.rank + 1); ++v) {
      neighbors.insert(neighbors.end(), {name((v + all - 1) % all), name((v + 1) % all)});
      offsets.push_back(offsets.back() + 2);
      ids.push_back(name(v));
      colors.push_back(static_cast<int>(v % 3));
    }
    const Graph numbered(offsets, neighbors);
    const Graph graph = named ? numbered.with_ids(ids) : numbered;
    const Coloring ring(graph, colors);
    const std::string suffix = named ? ", IDs by rank" : "";
    cluster.run("ring as a graph" + suffix, graph, neighbors[0], name(2), 2);
    cluster.run("ring at distance 1" + suffix, ring, colors[0], 2, 1);
    cluster.run("ring at distance 2" + suffix, ring.at_distance(2), colors[0], 2, 3);
  }
}

void boxes_across_blocks(Cluster& cluster) {
  const Rules rules = Rules({12 * cluster.ranks, 8}, Values(1, 1000)).with(boxes({8, 8}));
  std::vector<int> cells(96);
  std::iota(cells.begin(), cells.end(), 1 + cluster.rank % 2 * 96);
  const Board board(rules, cells, {{12 * cluster.rank, 0}, {12, 8}});
  cluster.run("boxes that span two blocks", board, cells[95], 97, 1);
}

/// The ranks form a grid, and each has about 64x64 cells.
void latin_square(Cluster& cluster) {
  int dims[2] = {};
  MPI_Dims_create(cluster.ranks, 2, dims);
  const auto n = static_cast<Index>(64 * std::sqrt(cluster.ranks));
  const Index i = cluster.rank / dims[1];
  const Index j = cluster.rank % dims[1];
  const Indices offset{n * i / dims[0], n * j / dims[1]};
  const Indices extents{n * (i + 1) / dims[0] - offset[0], n * (j + 1) / dims[1] - offset[1]};
  std::vector<Index> cells(extents[0] * extents[1]);
  for (Index k = 0; k < extents[0] * extents[1]; ++k)
    cells[k] = (offset[0] + k / extents[1] + offset[1] + k % extents[1]) % n + 1;
  cluster.run("a Latin square", Board(Rules::latin(n), cells, {offset, extents}), cells[0],
              Index{2}, 2);
}

/// Each rank has a column of four patches of 8x8x8, in a ring.
void stencil(Cluster& cluster) {
  const Rules rules =
      Rules({8 * cluster.ranks, 16, 16}, Values(0, 1))
          .with(neighbors({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}).periodic_along({0, 1, 2}));
  std::vector<int> cells(2048);
  for (int i = 0; i < 2048; ++i) cells[i] = (i / 64 + i / 8 + i) % 2;
  std::vector<Patch> patches;
  patches.reserve(4);
  for (Index p = 0; p < 4; ++p)
    patches.push_back(
        {{&cells[512 * p], 512}, {{8 * cluster.rank, p / 2 * 8, p % 2 * 8}, {8, 8, 8}}});
  cluster.run("a periodic stencil on patches", Board(rules, patches), cells[0], 1, 6);
}

void unique_ids(Cluster& cluster) {
  constexpr Index n = 1000;
  std::vector<Index> ids(n);
  std::iota(ids.begin(), ids.end(), n * cluster.rank);
  cluster.run("IDs numbered by rank", Ids(ids), ids[0], n * cluster.ranks - 1, 1);

  const std::vector<Index> before = ids;
  for (Index i = 0; i < n; i += 100) ids[i] = (ids[i] + n) % (n * cluster.ranks);
  cluster.run("IDs, 1% from a neighbour", Ids(ids), ids[1], n + 1, 1);
  cluster.run("the same IDs after migration", Ids(ids).same_as(Ids(before)), ids[1], n + 1, 2);
  cluster.run("ghosts that are owned", Ids(ids).within(Ids(before)), ids[1], Index{-1}, 1);

  // An odd factor permutes the 64-bit numbers.
  std::vector<std::uint64_t> scattered(before.begin(), before.end());
  for (std::uint64_t& id : scattered) id *= 0x9e3779b97f4a7c15U;
  cluster.run("scattered IDs", Ids(scattered), scattered[0], scattered[1], 1);
}

/// Each rank has a box of 8x8x8 cubes, with six tetrahedra each.
void cube_in_boxes(Cluster& cluster) {
  constexpr Index side = 8;
  int dims[3] = {};
  MPI_Dims_create(cluster.ranks, 3, dims);
  const int rank = cluster.rank;
  meshes::Box box(Shape::tetrahedron,
                  {side * (rank % dims[0]), side * (rank / dims[0] % dims[1]),
                   side * (rank / dims[0] / dims[1])},
                  {side, side, side}, {side * dims[0], side * dims[1], side * dims[2]});
  cluster.run("a mesh in boxes", box.topology(), box.nodes[0], -1, 1);
  cluster.run("a mesh with coordinates", box.mesh(), box.xyz[3 * side], side + 0.25, 1);
}

/// A chain of tetrahedra (v, v + 1, v + 2, v + 3), of which each rank has a piece.
void strip(Cluster& cluster) {
  constexpr Index n = 1000;
  std::vector<Index> faces;
  for (Index v = n * cluster.rank; v < n * (cluster.rank + 1); ++v)
    faces.insert(faces.end(),
                 {v, v + 1, v + 2, v, v + 1, v + 3, v, v + 2, v + 3, v + 1, v + 2, v + 3});
  const Ids sides = Ids({faces.data(), {4 * n, 3}, {3, 1}}).unordered().at_most(2);
  cluster.run("faces in at most two elements", sides, faces[0], Index{3}, 1);

  std::vector<Index> nodes(n + 2);
  std::iota(nodes.begin(), nodes.end(), n * cluster.rank);
  std::vector<double> places(nodes.begin(), nodes.end());
  cluster.run("copies of nodes agree", Ids(nodes).agreeing_on(places), places[n], -1.0, 1);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  Cluster cluster;
  if (cluster.ranks % 2 != 0) {
    if (cluster.rank == 0) std::puts("the number of ranks must be even");
  } else {
    for (const auto subject :
         {rings, boxes_across_blocks, latin_square, stencil, unique_ids, strip, cube_in_boxes})
      subject(cluster);
    cluster.conclude();
  }
  MPI_Finalize();
}
