// validate(graph)
#include <algorithm>
#include <optional>
#include <set>

#include "catch.hpp"
#include "checks/ids/trial.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

using List = std::vector<std::int64_t>;

/// Rows of indices: undirected and simple, and then spoiled.
std::vector<List> some_rows(Random& random, std::int64_t n) {
  std::set<std::pair<std::int64_t, std::int64_t>> edges;
  const std::int64_t reach = random.pick<std::int64_t>({3, n});
  for (std::int64_t i = n < 2 ? 0 : 3 * n; i > 0; --i) {
    const std::int64_t u = random.one_in(8) ? 0 : random.below(n);
    const std::int64_t v = (u + random.below(reach)) % n;
    if (u != v) edges.insert({{u, v}, {v, u}});
  }
  std::vector<List> rows(n);
  for (const auto& [u, v] : edges) rows[u].push_back(v);
  for (auto faults = n == 0 ? 0 : random.pick<std::int64_t>({0, 1, 5, n}); faults > 0; --faults) {
    const std::int64_t u = random.below(n);
    const std::int64_t repeat = rows[u].empty() ? u : rows[u][0];
    rows[u].push_back(random.pick<std::int64_t>({u, repeat, random.below(n), n + random.below(2)}));
  }
  const auto order = random.pick<std::int64_t>({0, 1, -1});
  for (List& row : rows) {
    random.shuffle(row);
    std::stable_sort(row.begin(), row.end(), [&](auto a, auto b) { return order * a < order * b; });
  }
  return rows;
}

}  // namespace

TEST_CASE("reports on graphs are the oracle's") {
  for (int seed = 0; seed < seeds(150); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Trial trial(random);
    const auto n = random.pick<std::int64_t>({0, 1, 5, 60, 300});
    const std::vector<List> rows = some_rows(random, n);
    const bool has_ids = random.one_in(2);
    const Number first = has_ids ? random.pick<Number>({-7, 1, Number{INT64_MAX} - 20}) : 0;
    const Number step = has_ids ? random.pick<Number>({1, Number{1} << 40}) : 1;
    Numbers names;
    for (std::int64_t v = 0; v < n + 2; ++v) names.push_back(first + v * step);
    if (has_ids && random.one_in(2)) random.shuffle(names);

    oracle::Keys vertices{{}, some_firsts(random, n)};
    oracle::Keys entries;
    List starts{0};
    for (std::int64_t u = 0; u < n; ++u) {
      vertices.all.push_back({names[u]});
      for (const std::int64_t v : rows[u]) entries.all.push_back({names[u], names[v]});
      starts.push_back(static_cast<std::int64_t>(entries.all.size()));
    }
    for (const std::int64_t vertex : vertices.firsts) entries.firsts.push_back(starts[vertex]);
    List own(&starts[vertices.firsts[world_rank()]],
             &starts[vertices.firsts[world_rank() + 1]] + 1);
    for (std::int64_t& start : own) start -= entries.firsts[world_rank()];

    const Stored offsets = place(own);
    const Stored neighbors = store_words(random, entries, 1, 1, false);
    const Stored ids = store_words(random, vertices, 0, 1, false);
    const bool allows_loops = random.one_in(2);
    Mask mask(random, vertices.firsts);
    Graph graph = mask.on(Graph(offsets.cells, neighbors.cells));
    if (has_ids) graph = graph.with_ids(ids.cells);
    if (allows_loops) graph = graph.allowing_loops();

    const oracle::Verdict verdict =
        oracle::graph(entries, {names.begin(), names.begin() + n}, allows_loops, trial.options);
    std::vector<std::uint8_t> marks(n);
    for (std::int64_t u = 0; u < n; ++u) {
      for (std::int64_t k = starts[u]; k < starts[u + 1]; ++k) marks[u] |= verdict.marks[0][k];
    }
    trial.require(graph, verdict, [&] { mask.require(marks); });
  }
}

TEST_CASE("on the host, a rank's own edges are transposed and not counted") {
  List offsets{0};
  List neighbors;
  constexpr std::int64_t n = 10'000;
  for (std::int64_t v = 0; v < n; ++v) {
    neighbors.insert(neighbors.end(), {(v + 1) % n, v, (v + n - 1) % n});
    offsets.push_back(3 * v + 3);
  }
  const Graph ring = Graph(offsets, neighbors).allowing_loops();
  const Profile profile;
  CHECK(validate_local(ring).valid());
  CHECK(profile.launches("gridcheck::graph::transposition") > 0);
  CHECK(profile.launches("gridcheck::count") == 0);
  for (std::int64_t v = 0; v < n; v += 2) neighbors[3 * v] = v;
  CHECK(validate_local(ring) == validate_local(ring, {Engine::histogram}));
}

TEST_CASE("sorted rows need no transposition, and pass only if the graph is simple and symmetric") {
  // Every graph on three vertices with up to two of each entry.
  const bool ascends = GENERATE(false, true);
  const bool allows_loops = GENERATE(false, true);
  if (world_size() > 1) return;
  for (int code = 0; code < 19'683; ++code) {
    List offsets{0};
    List neighbors;
    int counts[9] = {};
    for (int k = 0, rest = code; k < 9; ++k, rest /= 3) {
      const int to = ascends ? k % 3 : 2 - k % 3;
      neighbors.insert(neighbors.end(), counts[k / 3 * 3 + to] = rest % 3, to);
      if (k % 3 == 2) offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
    }
    bool is_valid = true;
    for (int k = 0; k < 9; ++k) {
      is_valid = is_valid && counts[k] == counts[k % 3 * 3 + k / 3] &&
                 counts[k] <= (k % 4 != 0 || allows_loops ? 1 : 0);
    }
    const Graph graph(offsets, neighbors);
    std::optional<Profile> profile;
    if (is_valid) profile.emplace();
    CAPTURE(code);
    REQUIRE(validate_local(allows_loops ? graph.allowing_loops() : graph).valid() == is_valid);
    if (is_valid) CHECK(profile->launches("gridcheck::graph::transposition") == 0);
  }
}

TEST_CASE("under a limit, a Validator follows a graph whose entries come to leave their rank") {
  const std::int64_t n = world_rank() == 0 ? 1000 : 100'000;
  List ids;
  List offsets{0};
  List neighbors;
  for (std::int64_t v = 0, first = world_rank() * 100'000L; v < n; ++v) {
    ids.push_back(first + v);
    neighbors.insert(neighbors.end(), {first + (v + 1) % n, first + (v + n - 1) % n});
    offsets.push_back(2 * v + 2);
  }
  const Graph rings = Graph(offsets, neighbors).with_ids(ids);
  Options options;
  options.memory_limit = 5'000'000;
  Validator validator(rings, MPI_COMM_WORLD, options);
  for (const int changed : {0, 0, 60}) {
    std::fill_n(neighbors.begin(), changed, 100'005);
    CHECK(validator.validate() == validate(rings, MPI_COMM_WORLD));
  }
}

TEST_CASE("a graph's report names each fault") {
  const List offsets{0, 3, 5, 6};
  const List neighbors{1, 1, 2, 0, 1, 7};
  CHECK(
      to_string(validate_local(Graph(offsets, neighbors))) ==
      "invalid: 4 violations in 3 vertices with 6 entries, each stored once each way and no loop\n"
      "  edge (1, 1) is a loop: rank 0 entry 4\n"
      "  edge (2, 7) leads to a vertex that no rank owns: rank 0 entry 5\n"
      "  edge (0, 1) is stored twice: rank 0 entry 0 and rank 0 entry 1\n"
      "  edge (0, 2) has no reverse: rank 0 entry 2");
}

TEST_CASE("wrong calls on graphs are refused on all ranks") {
  const List offsets{0, 0, 0};
  const List none;
  const Graph graph(offsets, none);
  const auto run = [&](const Graph& wrong) {
    return [=] { validate(is_last() ? wrong : graph, MPI_COMM_WORLD); };
  };
  const List descending{0, 1, 0};
  std::vector<std::uint8_t> mask(3);
  refused("offsets", run(Graph(descending, none)));
  refused("mask", run(graph.marking(mask)));
  if (world_size() > 1) refused("differ between ranks", run(graph.allowing_loops()));
  const List twice{4, 4};
  refused("the ID 4 is given twice", [&] { validate(graph.with_ids(twice), MPI_COMM_WORLD); });
  Validator validator(graph, MPI_COMM_WORLD);
  refused("no cells", [&] { validator.validate(none); });
}
