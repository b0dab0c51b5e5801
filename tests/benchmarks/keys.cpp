// IDs beside a sort, and colourings beside a plain loop that has all colours in one array.
#include <gridcheck/gridcheck.hpp>

#include "harness.hpp"

namespace benchmark {

namespace {

using gridcheck::Ids;

void measure(Run& run, const char* name, std::vector<std::uint64_t>& ids, double over_sort) {
  const auto expect = [](const Ids& some, std::int64_t violations, MPI_Comm comm) -> Work {
    return [=] { require(validate(some, comm).violation_count() == violations, "repeated IDs"); };
  };
  const auto sorting = [&] {
    std::vector<std::uint64_t> copy = ids;
    std::sort(copy.begin(), copy.end());
    require(std::adjacent_find(copy.begin(), copy.end()) == copy.end(), "the sort");
  };
  const auto half = static_cast<std::int64_t>(ids.size() / 2);
  const Ids mine({ids.data() + world_rank() * half, half});
  double one = 1e30;
  double two = 1e30;
  for (int round = 0; round < 8; ++round) {
    if (world_rank() == 0)
      one = std::min(one, best_seconds(1, {expect(Ids(ids), 0, MPI_COMM_SELF)})[0]);
    sleepy_barrier();
    two = std::min(two, best_seconds(2, {expect(mine, 0, MPI_COMM_WORLD)})[0]);
  }
  if (world_rank() == 0) {
    const double sort = best_seconds(1, {sorting})[0];
    const std::uint64_t last = std::exchange(ids.back(), ids.front());
    const double faulty = best_seconds(3, {expect(Ids(ids), 1, MPI_COMM_SELF)})[0];
    ids.back() = last;
    const double ns = 1e9 / static_cast<double>(ids.size());
    fmt::print(
        "{} IDs, ns each: sort {:.1f}, gridcheck {:.2f}, with one repeat {:.2f}, on 2 ranks "
        "{:.2f}\n",
        name, sort * ns, one * ns, faulty * ns, two * ns);
    run.target("times the sort", sort / one, over_sort);
    run.target("2 ranks, times one", one / two, 1);
  }
  sleepy_barrier();
}

}  // namespace

void ids(Run& run) {
  std::mt19937_64 random(1);  // Alike on both ranks.
  std::vector<std::uint64_t> ids(run.size(32 << 20, 1 << 14));
  std::iota(ids.begin(), ids.end(), std::uint64_t{1} << 40);
  std::shuffle(ids.begin(), ids.end(), random);
  measure(run, "dense", ids, 25);
  std::generate(ids.begin(), ids.end(), std::ref(random));
  measure(run, "sparse", ids, 7);
}

void coloring(Run& run) {
  // The 7-point stencil on a cube, and seven colours that differ within two steps.
  const int n = run.size(150, 8);
  std::vector<std::int64_t> offsets{0};
  std::vector<int> neighbors;
  std::vector<int> colors;
  for (int v = 0; v < n * n * n; ++v) {
    for (const int step : {-n * n, -n, -1, 1, n, n * n}) {
      const int index = v / std::abs(step) % n + (step < 0 ? -1 : 1);
      if (index >= 0 && index < n) neighbors.push_back(v + step);
    }
    offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
    colors.push_back((v % n + 2 * (v / n % n) + 3 * (v / n / n)) % 7);
  }
  const auto plain = [&] {
    std::int64_t conflicts = 0;
    for (std::size_t v = 0; v < colors.size(); ++v) {
      for (std::int64_t e = offsets[v]; e < offsets[v + 1]; ++e)
        conflicts += colors[neighbors[e]] == colors[v] ? 1 : 0;
    }
    require(conflicts == 0, "the plain loop");
  };
  const gridcheck::Coloring near(gridcheck::Graph(offsets, neighbors), colors);
  const auto valid = [](const gridcheck::Coloring& coloring) -> Work {
    return [=] { require(validate_local(coloring).valid(), "a colouring"); };
  };
  const std::vector<double> seconds = best_seconds(
      3, {plain, valid(near), valid(near.at_distance(2)), valid(near.partial_distance_2())});
  const double ns = 1e9 / static_cast<double>(neighbors.size());
  fmt::print(
      "colouring, ns an entry: plain loop {:.1f}, distance 1 {:.1f}, distance 2 {:.1f}, partial "
      "{:.1f}\n",
      seconds[0] * ns, seconds[1] * ns, seconds[2] * ns, seconds[3] * ns);
}

}  // namespace benchmark
