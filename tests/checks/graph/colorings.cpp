#include <sys/mman.h>

#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "catch.hpp"
#include "checks/graph/oracle.hpp"
#include "support/allocations.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace colorings;
using namespace gridcheck;
using namespace support;

namespace {

Whole some_graph(Random& random, Mode mode, std::int64_t n, bool symmetric) {
  Whole whole;
  whole.mode = mode;
  whole.rows.resize(mode == Mode::partial ? random.between(0, 2 * n) : n);
  whole.colors.resize(n);
  whole.named = random.one_in(2);
  // Dense or sparse, and in ranges by rank or not: each has its own table and directory.
  const auto step = random.pick<std::int64_t>({1, 3, 1'000'000'007});
  const auto first = random.pick<std::int64_t>({-5, 2});
  for (std::int64_t i = 0; i < n; ++i) whole.ids.push_back(whole.named ? (first + i) * step : i);
  if (whole.named && !random.one_in(3)) random.shuffle(whole.ids);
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
  // Sorted rows have a proof of symmetry of their own.
  const auto order = random.pick<std::int64_t>({0, 1, -1});
  for (List& row : whole.rows) {
    std::stable_sort(row.begin(), row.end(), [&](auto a, auto b) { return order * a < order * b; });
  }
  whole.color_greedily();
  return whole;
}

/// Where Placed says, in a random type that is not unsigned 64-bit.
Stored typed(Random& random, const List& numbers) {
  const auto as = [&](auto type) -> std::optional<Stored> {
    const std::vector<decltype(type)> narrow(numbers.begin(), numbers.end());
    if (!std::equal(narrow.begin(), narrow.end(), numbers.begin()) || random.one_in(2)) return {};
    return place(narrow);
  };
  for (const auto& stored :
       {as(std::int8_t{}), as(std::uint16_t{}), as(std::int32_t{}), as(std::uint32_t{})}) {
    if (stored) return *stored;
  }
  return place(numbers);
}

/// This rank's part of a Whole.
struct Local {
  Local(Random& random, const Whole& all) : whole(all), own(0) {
    const auto my_range = [&](std::size_t count) {
      List cuts{0, static_cast<std::int64_t>(count)};
      for (int rank = 1; rank < world_size(); ++rank) cuts.push_back(random.between(0, cuts[1]));
      std::sort(cuts.begin(), cuts.end());
      return std::pair(cuts[world_rank()], cuts[world_rank() + 1]);
    };
    const auto rows = my_range(whole.rows.size());
    vertices = whole.mode == Mode::partial ? my_range(whole.colors.size()) : rows;
    own = Random(random.bits() + world_rank());
    List offsets{0};
    List neighbors;
    for (std::int64_t u = rows.first; u < rows.second; ++u) {
      for (const std::int64_t w : whole.rows[u]) neighbors.push_back(whole.ids[w]);
      offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
    }
    for (const List* list : {&offsets, &neighbors}) {
      const Numbers numbers(list->begin(), list->end());
      arrays.push_back(own.one_in(3)
                           ? store(own, numbers, {static_cast<std::int64_t>(list->size())})
                           : typed(own, *list));
    }
    arrays.push_back(typed(own, mine(whole.ids)));
    arrays.push_back(colors());
    host_mask.assign(vertices.second - vertices.first, 7);
    if (Placed::current.on_device) device_mask.emplace(host_mask);
    has_mask = random.one_in(2) && !own.one_in(4);
  }

  List mine(const List& all) const {
    return {all.begin() + vertices.first, all.begin() + vertices.second};
  }
  Stored colors() { return typed(own, mine(whole.colors)); }

  Coloring coloring() {
    const Graph graph(arrays[0].cells, arrays[1].cells);
    const Cells& ids = arrays[2].cells;
    Coloring made(whole.named && whole.mode != Mode::partial ? graph.with_ids(ids) : graph,
                  arrays[3].cells);
    if (whole.has_none) made = made.uncolored(none);
    if (whole.mode == Mode::far) made = made.at_distance(2);
    if (whole.mode == Mode::partial)
      made = whole.named ? made.partial_distance_2(ids) : made.partial_distance_2();
    if (!has_mask) return made;
    return device_mask ? made.marking(*device_mask) : made.marking(host_mask);
  }

  void require_right(const Report& report, const Options& options) const {
    std::set<std::int64_t> marked;
    REQUIRE(oracle::text(report) == oracle::text(expected_for(whole, options, marked)));
    std::vector<std::uint8_t> expected;
    for (const std::int64_t id : mine(whole.ids))
      expected.push_back(has_mask ? marked.count(id) : 7);
    REQUIRE((device_mask ? device_mask->to_host() : host_mask) == expected);
  }

  const Whole& whole;
  Random own;
  std::pair<std::int64_t, std::int64_t> vertices;
  std::vector<Stored> arrays;  ///< Offsets, neighbours, IDs and colours.
  std::vector<std::uint8_t> host_mask;
  std::optional<DeviceArray<std::uint8_t>> device_mask;
  bool has_mask = false;
};

Report check(Random& random, const Whole& whole, const Options& options) {
  Local local(random, whole);
  Report report = validate(local.coloring(), MPI_COMM_WORLD, options);
  local.require_right(report, options);
  return report;
}

void spoil(Random& random, Whole& whole) {
  const auto n = static_cast<std::int64_t>(whole.colors.size());
  for (auto faults = n == 0 ? 0 : random.pick<std::int64_t>({0, 1, 3, 5 * n}); faults > 0; --faults)
    whole.colors[random.below(n)] = random.pick<std::int64_t>({none, 0, 1, 1024});
}

}  // namespace

TEST_CASE("reports and masks of colourings are the oracle's") {
  const Mode mode = GENERATE(Mode::near, Mode::far, Mode::partial);
  for (int seed = 0; seed < seeds(150); ++seed) {
    Random random(seed);
    const auto n = random.pick<std::int64_t>({0, 1, 2, 7, 30, 30, 200});
    Whole whole = some_graph(random, mode, n, random.one_in(2));
    whole.has_none = random.one_in(2);
    spoil(random, whole);
    const Placed placed(some_placement(random));
    Options options = some_options(random, true);
    if (random.one_in(3)) options.memory_limit = 160'000;
    for (const Engine engine : {Engine::automatic, Engine::histogram}) {
      CAPTURE(mode, seed, engine);
      options.engine = engine;
      const Profile profile;
      check(random, whole, options);
      if (options.memory_limit != 0) CHECK(profile.peak_bytes <= 160'000);
      if (options.memory_limit == 0 && engine == Engine::automatic)
        CHECK(profile.launches("gridcheck::histogram") == 0);
    }
  }
}

TEST_CASE("threads share a large graph") {
  if (world_size() > 2) return;
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Whole whole = some_graph(random, Mode::near, 12'000, seed % 2 == 0);
    whole.mode = seed < 3 ? Mode::near : Mode::far;
    check(random, whole, {});
    spoil(random, whole);
    check(random, whole, {});
  }
}

TEST_CASE("a Validator follows the colours, and allocates nothing while they are valid") {
  const Mode mode = GENERATE(Mode::near, Mode::far, Mode::partial);
  for (int seed = 0; seed < 16; ++seed) {
    CAPTURE(mode, seed);
    Random random(seed);
    Whole whole = some_graph(random, mode, random.pick<std::int64_t>({0, 7, 200}), seed % 2 == 0);
    const List proper = whole.colors;
    const Placed placed(some_placement(random));
    Local local(random, whole);
    Validator validator(local.coloring(), MPI_COMM_WORLD);
    local.require_right(validator.validate(), {});
    spoil(random, whole);
    local.require_right(validator.validate(local.colors().cells), {});
    whole.colors = proper;
    local.require_right(validator.validate(), {});

    const int before = allocations;
    const bool valid = validator.validate().valid();
    const int after = allocations;
    CHECK((valid && (after == before || Placed::current.on_device)));  // Kokkos makes strings.
    const Profile profile;
    validator.validate();
    CHECK(profile.allocations == 0);
    CHECK(profile.launches("gridcheck::graph::ghosts") +
              profile.launches("gridcheck::halo::directory") ==
          0);
  }
}

TEST_CASE("each shape of graph has its proof of symmetry, and then needs no back edges") {
  const std::int64_t n = GENERATE(20, 200);
  const int order = GENERATE(1, -1, 0);
  const bool both_ways = GENERATE(false, true);
  CAPTURE(n, order, both_ways);
  Random random(1);
  List offsets{0};
  List neighbors;
  List colors;
  for (std::int64_t v = 0; v < n; ++v) {
    List row(both_ways ? n : v);
    std::iota(row.begin(), row.end(), 0);
    if (order < 0) std::reverse(row.begin(), row.end());
    if (order == 0) random.shuffle(row);
    neighbors.insert(neighbors.end(), row.begin(), row.end());
    offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
    colors.push_back(v % (n - 1));
  }
  const Graph complete(offsets, neighbors);
  const Profile profile;
  CHECK(validate_local(Coloring(complete, colors).at_distance(2)).violation_count() == n);
  const auto ran = [&](const std::string& name) {
    return profile.launches("gridcheck::graph::" + name) > 0;
  };
  CHECK(ran("in_order") == both_ways);
  CHECK(ran("symmetry") == (both_ways && order == 0 && n == 20));
  CHECK(ran("transposition") == (both_ways && order == 0 && n == 200));
  CHECK(ran("back_edges") == !both_ways);

  // Many conflicts in sorted rows are counted without a list.
  for (std::int64_t& color : colors) color %= 2;
  const Report report = validate_local(Coloring(complete, colors));
  CHECK(ran("conflicts") == (!both_ways || order == 0));
  CHECK(report == validate_local(Coloring(complete, colors), {Engine::histogram}));
}

TEST_CASE("many conflicts in sorted rows count once, whether few or most entries are cut") {
  constexpr std::int64_t own = 120;
  const std::int64_t reach = GENERATE(4, 100);
  const std::int64_t n = own * world_size();
  List offsets{0};
  List neighbors;
  List colors;
  for (std::int64_t v = own * world_rank(); v < own * (world_rank() + 1); ++v) {
    for (std::int64_t w = std::max(v - reach, std::int64_t{0}); w <= std::min(v + reach, n - 1);
         ++w) {
      if (w != v) neighbors.push_back(w);
    }
    offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
    colors.push_back(v % 2);
  }
  std::int64_t conflicts = 0;
  for (std::int64_t apart = 2; apart <= reach; apart += 2) conflicts += n - apart;
  const Coloring coloring(Graph(offsets, neighbors), colors);
  const Report report = validate(coloring, MPI_COMM_WORLD);
  CHECK(report.violation_count() == conflicts);
  CHECK(report == validate(coloring, MPI_COMM_WORLD, {Engine::histogram}));
}

TEST_CASE("descending rows are proved symmetric although they start or end with a ghost") {
  constexpr int rows = 6;
  std::vector<int> offsets{0};
  std::vector<int> neighbors;
  std::vector<int> colors;
  for (int v = rows * world_rank(); v < rows * (world_rank() + 1); ++v) {
    for (int w = rows * world_size(); w-- > 0;) {
      if (w != v) neighbors.push_back(w);
    }
    offsets.push_back(static_cast<int>(neighbors.size()));
    colors.push_back(v);
  }
  const Profile profile;
  CHECK(
      validate(Coloring(Graph(offsets, neighbors), colors).at_distance(2), MPI_COMM_WORLD).valid());
  CHECK(profile.launches("gridcheck::graph::symmetry") == 0);
  CHECK(profile.launches("gridcheck::graph::transposition") == 0);
}

TEST_CASE("entries are named although their IDs' hashes agree, and ghosts' colours are joined") {
  // The inverse of the factor that gives a slot of the table its bits of the hash.
  std::uint64_t inverse = 1;
  for (int k = 0; k < 6; ++k) inverse *= 2 - 0xd6e8feb86659fd93U * inverse;
  Random random(1);
  Whole whole = some_graph(random, GENERATE(Mode::near, Mode::far), 700, true);
  whole.named = true;
  for (std::size_t v = 0; v < 700; ++v) whole.ids[v] = static_cast<std::int64_t>(v * inverse);
  for (std::int64_t& color : whole.colors) color %= 100;
  const Profile profile;
  check(random, whole, {});
  std::int64_t joins = profile.launches("gridcheck::graph::join");
  MPI_Allreduce(MPI_IN_PLACE, &joins, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  CHECK((joins > 0) == (world_size() > 1));
}

TEST_CASE("a repeated entry does not stand in for a missing one") {
  // Vertex 1 names 0 twice, and 2 does not name 1: as many entries lead down as up.
  const List offsets{0, 1, 4, 5, 6};
  const List neighbors{1, 0, 0, 2, 3, 2};
  const List colors{0, 1, 2, 1};
  CHECK(validate_local(Coloring(Graph(offsets, neighbors), colors).at_distance(2)).violations() ==
        std::vector<Violation>{{Kind::too_many, 0, 2, 1, 2, {1, 3}}});
}

TEST_CASE("each rank says for its own type which vertices are uncoloured") {
  const int offsets[] = {0, 1};
  const int next[] = {(world_rank() + 1) % world_size()};
  const std::uint8_t uncolored = 255;
  const int color = 255;
  const Cells colors = world_rank() == 0 ? Cells(&color, 1) : Cells(&uncolored, 1);
  const Coloring coloring = Coloring(Graph(offsets, next), colors).uncolored(-1);
  for (const Coloring& each : {coloring, coloring.at_distance(2), coloring.partial_distance_2()}) {
    for (const Engine engine : {Engine::automatic, Engine::histogram}) {
      const Report report = validate(each, MPI_COMM_WORLD, {engine});
      CHECK((report.valid() && report.blanks() == world_size() - 1));
    }
  }
}

TEST_CASE("each kind of directory finds a repeated ID and an unknown neighbour") {
  if (world_size() == 1) return;
  const std::int64_t step = GENERATE(1L, 1L << 40);
  const bool interleaved = GENERATE(false, true);
  constexpr std::int64_t n = 100;
  List ids;
  for (std::int64_t i = 0; i < n; ++i)
    ids.push_back(2 * step *
                  (interleaved ? i * world_size() + world_rank() : world_rank() * n + i));
  List offsets(n + 1, 1);
  offsets[0] = 0;
  List neighbors{0};
  const List colors(n, world_rank());
  const auto call = [&] {
    return validate(Coloring(Graph(offsets, neighbors).with_ids(ids), colors), MPI_COMM_WORLD);
  };
  {
    const Profile profile;
    const Traffic traffic;
    CHECK(call().valid());
    CHECK((profile.launches("gridcheck::halo::directory") > 0) == interleaved);
    CHECK((traffic.calls.at("Allgather") == 2) == (interleaved && step == 1));
  }
  if (is_last()) neighbors[0] = step;
  refused("the neighbour " + std::to_string(step) + " is owned by no rank", call);
  neighbors[0] = 0;
  if (is_last()) ids[5] = 0;
  refused("the ID 0 is given twice, on ranks 0 and " + std::to_string(world_size() - 1), call);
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
  if (world_size() > 2) CHECK(profile.launches("gridcheck::count") > 0);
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
  std::vector<std::uint8_t> mask(2);
  refused("the mask has size 2", on_last(coloring.marking(mask)));
  Validator validator(coloring, MPI_COMM_WORLD);
  refused("the colours have size 2", [&] { validator.validate(is_last() ? two : colors); });
  refused("unsigned 64-bit", [&] { validator.validate(is_last() ? Cells(top) : Cells(colors)); });
  CHECK(validator.validate().valid());
  refused("the neighbour 99", [&] {
    const Validator never(Coloring(Graph(offsets, stranger), colors), MPI_COMM_WORLD);
  });
  if (world_size() > 1) refused("differ between ranks", on_last(coloring.at_distance(2)));
}

TEST_CASE("a rank's failure is not taken for a missing neighbour on the ranks before it") {
  const List offsets{0, 1, 1};
  const List ids{2 * world_rank(), 2 * world_rank() + 1};
  const List twice(2, ids[0]);
  const List neighbors{2 * world_size() - 2};
  const List colors(ids.begin(), ids.end());
  const Graph graph(offsets, neighbors);
  const Coloring named(graph.with_ids(ids), colors);
  const Coloring wrong(graph.with_ids(is_last() ? twice : ids), colors);
  Options options;
  options.memory_limit = is_last() ? 1 : 0;
  for (const Coloring& coloring : {wrong, wrong.at_distance(2), wrong.partial_distance_2()})
    refused("is given twice", [&] { validate(coloring, MPI_COMM_WORLD); });
  for (const Coloring& coloring : {named, named.at_distance(2), named.partial_distance_2()})
    refused("is too low", [&] { validate(coloring, MPI_COMM_WORLD, options); });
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

TEST_CASE(
    "on a device, the usual types have a kernel of their own, and a huge neighbour is refused") {
  const DeviceArray<int> neighbors(std::vector{1, 0, 2, 1});
  const DeviceArray<int> colors(std::vector{4, 5, 5});
  const DeviceArray<int> narrow(std::vector{0, 1, 3, 4});
  const DeviceArray<std::int64_t> wide(std::vector<std::int64_t>{0, 1, 3, 4});
  CHECK(validate_local(Coloring(Graph(narrow, neighbors), colors)).violation_count() == 1);
  CHECK(validate_local(Coloring(Graph(wide, neighbors), colors)).violation_count() == 1);
  const DeviceArray<std::int64_t> ids(std::vector<std::int64_t>{-1, 0, 1});
  const DeviceArray<std::uint64_t> huge(std::vector<std::uint64_t>{0, UINT64_MAX, 1, 0});
  refused("above 2^63 - 1",
          [&] { validate_local(Coloring(Graph(wide, huge).with_ids(ids), colors)); });
}

TEST_CASE("a search in a later row reads nothing past the neighbours") {
  constexpr int n = 1 << 16;
  constexpr int bytes = 8 * n;
  void* const memory =
      mmap(nullptr, 2UL * bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(mprotect(static_cast<char*>(memory) + bytes, bytes, PROT_NONE) == 0);
  int* const ring = static_cast<int*>(memory);
  std::vector<int> offsets(n + 1);
  std::vector<int> ids(n);
  for (int i = 0; i < n; ++i) {
    offsets[i + 1] = 2 * i + 2;
    ids[i] = i + 10;
    ring[2 * i] = (i + 1) % n + 10;
    ring[2 * i + 1] = (i + n - 1) % n + 10;
  }
  ring[1000] = 20;  // One way only.
  Options options;
  options.memory_limit = 5'000'000;  // Too little to name the entries first.
  const Coloring coloring(Graph(offsets, {ring, 2 * n}).with_ids(ids), ids);
  CHECK(validate_local(coloring.at_distance(2), options).valid());
  munmap(memory, 2UL * bytes);
}
