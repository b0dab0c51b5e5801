// A cube's 7-point stencil and its colourings, beside a plain loop, and on two ranks beside one.
#include <gridcheck/gridcheck.hpp>

#include "harness.hpp"

namespace benchmark {

namespace {

using Numbers = std::vector<std::int64_t>;

/// The vertices `begin..end`, with seven colours that differ within two steps.
struct Cube {
  Cube(std::int64_t n, std::int64_t begin, std::int64_t end, const Numbers& names)
      : ids(names.begin() + begin, names.begin() + end) {
    for (std::int64_t v = begin; v < end; ++v) {
      for (const std::int64_t step : {-n * n, -n, std::int64_t{-1}, std::int64_t{1}, n, n * n}) {
        const std::int64_t index = v / std::abs(step) % n + (step < 0 ? -1 : 1);
        if (index < 0 || index >= n) continue;
        neighbors.push_back(v + step);
        named_neighbors.push_back(names[v + step]);
      }
      offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
      colors.push_back(static_cast<int>((v % n + 2 * (v / n % n) + 3 * (v / n / n)) % 7));
    }
  }

  gridcheck::Graph graph(bool named) const {
    const gridcheck::Graph plain(offsets, named ? named_neighbors : neighbors);
    return named ? plain.with_ids(ids) : plain;
  }

  Numbers ids;
  Numbers offsets{0};
  Numbers neighbors;
  Numbers named_neighbors;
  std::vector<int> colors;
};

/// Rank 0 works while the other sleeps.
double alone(const Work& work) {
  const double seconds = world_rank() == 0 ? best_seconds(3, {work})[0] : 0;
  sleepy_barrier();
  return seconds;
}

}  // namespace

void coloring(Run& run) {
  const std::int64_t n = run.size(100, 8);
  Numbers names(n * n * n);
  std::iota(names.begin(), names.end(), 0);
  std::shuffle(names.begin(), names.end(), std::mt19937_64(1));  // Alike on both ranks.
  const Cube whole(n, 0, n * n * n, names);
  const Cube half(n, world_rank() * n * n * n / 2, (world_rank() + 1) * n * n * n / 2, names);
  const double ns = 1e9 / static_cast<double>(whole.neighbors.size());

  const double plain = alone([&] {
    std::int64_t conflicts = 0;
    for (std::size_t v = 0; v < whole.colors.size(); ++v) {
      for (std::int64_t e = whole.offsets[v]; e < whole.offsets[v + 1]; ++e)
        conflicts += whole.colors[whole.neighbors[e]] == whole.colors[v] ? 1 : 0;
    }
    require(conflicts == 0, "the plain loop");
  });
  if (world_rank() == 0) fmt::print("colouring, ns per entry: plain loop {:.2f}\n", plain * ns);

  // Returns how many times as fast two ranks are as one.
  const auto compare = [&](const std::string& name, const auto& subject_of) {
    gridcheck::Validator kept(subject_of(half), MPI_COMM_WORLD);
    std::vector<double> best(3, 1e30);
    for (int round = 0; round < run.size(10, 1); ++round) {
      const double one = alone([&] { require(validate_local(subject_of(whole)).valid(), name); });
      const std::vector<double> two = best_seconds(
          3, {[&] { require(validate(subject_of(half), MPI_COMM_WORLD).valid(), name); },
              [&] { require(kept.validate().valid(), name); }});
      best = {std::min(best[0], one), std::min(best[1], two[0]), std::min(best[2], two[1])};
    }
    if (world_rank() == 0) {
      fmt::print("{}: one rank {:.2f}, two {:.2f}, a Validator on two {:.2f}\n", name, best[0] * ns,
                 best[1] * ns, best[2] * ns);
    }
    return best[0] / best[1];
  };
  for (const bool named : {false, true}) {
    const char* const ids = named ? ", shuffled IDs" : "";
    compare(fmt::format("the graph{}", ids), [&](const Cube& cube) { return cube.graph(named); });
    for (const int distance : {1, 2}) {
      const double gain =
          compare(fmt::format("distance {}{}", distance, ids), [&](const Cube& cube) {
            return gridcheck::Coloring(cube.graph(named), cube.colors).at_distance(distance);
          });
      if (world_rank() == 0) run.target("two ranks against one", gain, 1.6);
    }
  }
}

}  // namespace benchmark
