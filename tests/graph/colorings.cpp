#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "catch.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

using List = std::vector<std::int64_t>;
enum class Mode { near, far, partial };
constexpr std::int64_t none = -1;

/// A whole graph or matrix. Rows name their neighbours by index.
struct Whole {
  Mode mode = Mode::near;
  std::vector<List> rows;
  List colors;
  List ids;  ///< Of what has colours.
  bool named = false;
  bool has_none = false;

  /// For each row, who must all differ.
  std::vector<std::set<std::int64_t>> groups() const {
    std::vector<std::set<std::int64_t>> result(rows.size());
    for (std::size_t u = 0; u < rows.size(); ++u) {
      if (mode != Mode::partial) result[u].insert(static_cast<std::int64_t>(u));
      for (const std::int64_t w : rows[u]) {
        result[u].insert(w);
        if (mode != Mode::partial) result[w].insert(static_cast<std::int64_t>(u));
      }
    }
    return result;
  }

  void color_greedily() {
    const auto all = groups();
    std::vector<std::set<std::int64_t>> rivals(colors.size());
    for (std::size_t u = 0; u < all.size(); ++u) {
      if (mode == Mode::near) rivals[u] = all[u];
      for (const std::int64_t w : all[u]) {
        if (mode != Mode::near) rivals[w].insert(all[u].begin(), all[u].end());
      }
    }
    std::fill(colors.begin(), colors.end(), none);
    for (std::size_t u = 0; u < colors.size(); ++u) {
      std::set<std::int64_t> taken;
      for (const std::int64_t w : rivals[u]) taken.insert(colors[w]);
      for (colors[u] = 0; taken.count(colors[u]) > 0;) ++colors[u];
    }
  }
};

oracle::Report expected_for(const Whole& whole, const Options& options) {
  const auto is_none = [&](std::int64_t color) { return whole.has_none && color == none; };
  std::set<std::tuple<std::int64_t, std::int64_t, std::set<std::int64_t>>> found;
  const auto groups = whole.groups();
  for (std::size_t u = 0; u < groups.size(); ++u) {
    std::map<std::int64_t, std::set<std::int64_t>> by_color;
    for (const std::int64_t w : groups[u]) {
      if (!is_none(whole.colors[w])) by_color[whole.colors[w]].insert(whole.ids[w]);
    }
    const auto name = whole.mode == Mode::partial ? static_cast<std::int64_t>(u) : whole.ids[u];
    for (const auto& [color, members] : by_color) {
      if (whole.mode != Mode::near && members.size() > 1) found.insert({name, color, members});
      if (whole.mode != Mode::near || color != whole.colors[u]) continue;
      for (const std::int64_t other : members) {
        if (other > name) found.insert({name, color, {name, other}});
      }
    }
  }
  oracle::Report report{std::count_if(whole.colors.begin(), whole.colors.end(), is_none),
                        static_cast<std::int64_t>(found.size()),
                        {}};
  for (const auto& [group, color, members] : found) {
    if (report.violations.size() == options.max_violations) break;
    List cells(members.begin(), members.end());
    cells.resize(std::min<std::uint64_t>(cells.size(), options.max_cells));
    report.violations.push_back(
        {Kind::too_many, 0, group, color, static_cast<std::int64_t>(members.size()), cells});
  }
  return report;
}

Whole some_graph(Random& random, Mode mode, std::int64_t n, bool symmetric) {
  Whole whole;
  whole.mode = mode;
  whole.rows.resize(mode == Mode::partial ? random.between(0, 2 * n) : n);
  whole.colors.resize(n);
  whole.named = random.one_in(2);
  for (std::int64_t i = 0; i < n; ++i)
    whole.ids.push_back(whole.named ? (i - 5) * 1'000'000'007 : i);
  if (whole.named) random.shuffle(whole.ids);
  const auto row_count = static_cast<std::int64_t>(whole.rows.size());
  std::set<std::pair<std::int64_t, std::int64_t>> edges;
  for (std::int64_t i = row_count * n == 0 ? 0 : random.between(0, 3 * n); i > 0; --i) {
    const std::int64_t u = random.one_in(4) ? 0 : random.below(row_count);  // 0 is a hub.
    const std::int64_t w = random.below(n);
    if (symmetric && !edges.insert({u, w}).second) continue;
    whole.rows[u].push_back(w);
    if (mode != Mode::partial && symmetric && edges.insert({w, u}).second)
      whole.rows[w].push_back(u);
  }
  whole.color_greedily();
  return whole;
}

Report check(Random& random, const Whole& whole, const Options& options) {
  const auto my_range = [&](std::size_t count) {
    List cuts{0, static_cast<std::int64_t>(count)};
    for (int rank = 1; rank < world_size(); ++rank) cuts.push_back(random.between(0, cuts[1]));
    std::sort(cuts.begin(), cuts.end());
    return std::pair(cuts[world_rank()], cuts[world_rank() + 1]);
  };
  const auto rows = my_range(whole.rows.size());
  const auto vertices = whole.mode == Mode::partial ? my_range(whole.colors.size()) : rows;
  Numbers offsets{0};
  Numbers neighbors;
  for (std::int64_t u = rows.first; u < rows.second; ++u) {
    for (const std::int64_t w : whole.rows[u]) neighbors.push_back(whole.ids[w]);
    offsets.push_back(neighbors.size());
  }
  const auto mine = [&](const List& all) {
    return place(List(all.begin() + vertices.first, all.begin() + vertices.second));
  };
  const auto [id_memory, ids] = mine(whole.ids);
  const auto [color_memory, colors] = mine(whole.colors);
  Random own(random.bits() + world_rank());
  const Stored stored_offsets = store(own, offsets, {static_cast<std::int64_t>(offsets.size())});
  const Stored stored_neighbors =
      store(own, neighbors, {static_cast<std::int64_t>(neighbors.size())});

  const Graph graph(stored_offsets.cells, stored_neighbors.cells);
  Coloring coloring(whole.named && whole.mode != Mode::partial ? graph.with_ids(ids) : graph,
                    colors);
  if (whole.has_none) coloring = coloring.uncolored(none);
  if (whole.mode == Mode::far) coloring = coloring.at_distance(2);
  if (whole.mode == Mode::partial) {
    coloring = whole.named ? coloring.partial_distance_2(ids) : coloring.partial_distance_2();
  }
  return validate(coloring, MPI_COMM_WORLD, options);
}

}  // namespace

TEST_CASE("reports on colourings are the oracle's") {
  const Mode mode = GENERATE(Mode::near, Mode::far, Mode::partial);
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const auto n = random.pick<std::int64_t>({0, 1, 2, 7, 30, 30, 200});
    Whole whole = some_graph(random, mode, n, random.one_in(2));
    whole.has_none = random.one_in(2);
    for (auto faults = n == 0 ? 0 : random.pick<std::int64_t>({0, 1, 3, 5 * n}); faults > 0;
         --faults) {
      whole.colors[random.below(n)] = random.pick<std::int64_t>({none, 0, 1, 1024});
    }
    const Placed placed(some_placement(random));
    Options options = some_options(random, true);
    if (random.one_in(3)) options.memory_limit = 160'000;
    const std::string expected = oracle::text(expected_for(whole, options));
    for (const Engine engine : {Engine::automatic, Engine::histogram}) {
      CAPTURE(mode, seed, engine);
      options.engine = engine;
      const Profile profile;
      REQUIRE(oracle::text(check(random, whole, options)) == expected);
      if (options.memory_limit != 0) CHECK(profile.peak_bytes <= 160'000);
    }
  }
}

TEST_CASE("the screen clears a proper colouring of a symmetric graph or a matrix") {
  Random random(1);
  const Whole whole = some_graph(random, GENERATE(Mode::far, Mode::partial), 100, true);
  const Profile profile;
  CHECK(check(random, whole, {}).status() == Status::complete);
  CHECK(profile.launches("gridcheck::screen::rows") == 1);
  CHECK(profile.launches("gridcheck::graph::memberships") == 0);
}

TEST_CASE("a hub whose neighbours all share a colour is counted in passes") {
  constexpr std::int64_t leaves = 2000;
  List offsets(leaves + 1);
  std::iota(offsets.begin(), offsets.end(), 0);
  const List hub(leaves, 0);  // Each vertex stores an edge to vertex 0, which stores none back.
  const List colors(leaves, 3);
  const Coloring coloring(Graph(offsets, hub), colors);
  Options options;
  options.memory_limit = 280'000;
  const Profile profile;
  const Report near = validate(coloring, MPI_COMM_WORLD, options);
  const Report far = validate(coloring.at_distance(2), MPI_COMM_WORLD, options);
  CHECK(profile.peak_bytes <= 280'000);
  CHECK(near.violation_count() == leaves * world_size() - 1);
  CHECK(far.violation_count() == leaves * world_size());
  CHECK(far.violations().at(0).count == leaves * world_size());
}

TEST_CASE("unsigned IDs above 2^63 keep their order") {
  const std::vector<std::uint64_t> ids{~0ULL, 1};
  const std::vector<std::uint64_t> neighbors{1};
  const List offsets{0, 1, 1};
  const List colors{4, 4};
  CHECK(validate_local(Coloring(Graph(offsets, neighbors).with_ids(ids), colors)).violations() ==
        std::vector<Violation>{{Kind::too_many, 0, 1, 4, 2, {1, -1}}});
}

TEST_CASE("wrong calls on colourings are refused on all ranks") {
  const List offsets{0, 1};
  const List neighbors{0};
  const List colors{world_rank()};
  const List two{5, 5};
  const Graph graph(offsets, neighbors);
  const Coloring coloring(graph, colors);
  const auto on_last = [&](const Coloring& wrong) {
    return [&, wrong] { validate(is_last() ? wrong : coloring, MPI_COMM_WORLD); };
  };
  const List stranger{99};
  const List backwards{1, 0};
  const List too_far{0, 2};
  refused("the neighbour 99 is owned by no rank", on_last({Graph(offsets, stranger), colors}));
  const std::vector<std::uint64_t> top{~0ULL};
  refused("above 2^63 - 1 is owned by no rank", on_last({Graph(offsets, top), colors}));
  refused("has distance 2", on_last(coloring.partial_distance_2().at_distance(1)));
  refused("offsets must ascend", on_last({Graph(backwards, neighbors), colors}));
  refused("offsets must ascend", on_last({Graph(too_far, neighbors), colors}));
  refused("its colours have size 2", on_last({graph, two}));
  refused("2 IDs for 1 rows", on_last({graph.with_ids(two), colors}));
  refused("the distance is 1 or 2", on_last(coloring.at_distance(3)));
  refused("the ID 5 is given twice",
          [&] { validate(Coloring(graph, two).partial_distance_2(two), MPI_COMM_WORLD); });
  if (world_size() > 1) refused("differ between ranks", on_last(coloring.at_distance(2)));
}

TEST_CASE("the limits that errors ask for lead to success in a few steps") {
  Random random(1);
  Whole whole = some_graph(random, Mode::near, 3000, true);
  whole.named = true;
  Options options;
  options.memory_limit = 1;
  for (int step = 0;; ++step) {
    REQUIRE(step <= 2 + 4 * world_size());
    try {
      Random same(2);
      const Report report = check(same, whole, options);
      CHECK(report.valid());
      break;
    } catch (const Error& error) {
      const std::string text = error.what();
      const std::uint64_t asked = std::stoull(text.substr(text.find("at least ") + 9));
      REQUIRE(asked > options.memory_limit);
      options.memory_limit = asked;
    }
  }
}
