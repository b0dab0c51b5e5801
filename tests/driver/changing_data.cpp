// A Validator whose data changes between its calls must give what a fresh validate() gives.
#include <algorithm>
#include <list>

#include "catch.hpp"
#include "checks/mesh/cube.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

using List = std::vector<std::int64_t>;
using Marks = std::vector<std::uint8_t>;

constexpr int seeds = 6;
constexpr int steps = 30;

template <class Check>
std::string outcome(const Check& check) {
  try {
    return to_string(check());
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

/// Counts the outcomes, so that a test can show that it has seen more than errors.
struct Seen {
  int reports = 0;
  int changes = 0;
};

/// `subject()` describes the arrays as they are. Each step changes them on some ranks, or on none.
template <class Describe, class Change>
void follow(Random& random, Marks& mask, Seen& seen, const Describe& subject,
            const Change& change) {
  Options options;
  options.engine = random.one_in(4) ? Engine::histogram : Engine::automatic;
  Validator validator(subject(), MPI_COMM_WORLD, options);
  std::string before;
  for (int step = 0; step < steps; ++step) {
    CAPTURE(step);
    const std::uint64_t seed = random.bits();
    Random own(seed + world_rank());
    if (!own.one_in(3)) change(own);
    std::fill(mask.begin(), mask.end(), 7);
    const std::string kept = outcome([&] { return validator.validate(); });
    const Marks kept_marks = mask;
    REQUIRE(kept == outcome([&] { return validate(subject(), MPI_COMM_WORLD, options); }));
    REQUIRE(kept_marks == mask);
    seen.reports += kept.rfind("error", 0) == 0 ? 0 : 1;
    seen.changes += std::exchange(before, kept) == kept ? 0 : 1;
  }
}

template <class Trial>
void for_seeds(const Trial& trial) {
  Seen seen;
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    trial(random, seen);
  }
  CHECK(seen.reports > seeds * steps / 3);
  CHECK(seen.changes > 2 * seeds);
}

/// To other memory, with the old freed.
template <class T>
void relocate(std::vector<T>& numbers) {
  std::vector<T>(numbers).swap(numbers);
}

/// A value, the order, the length, or only the address.
void change_ids(Random& random, List& ids) {
  const std::int64_t how = random.below(7);
  if (how == 0) ids.push_back(random.below(300));
  if (how == 1) ids.resize(random.below(300), random.below(300));
  if (how == 2) relocate(ids);
  if (how == 3) std::sort(ids.begin(), ids.end());
  if (how == 4) random.shuffle(ids);
  if (ids.empty()) return;
  std::int64_t& one = ids[random.below(ids.size())];
  if (how == 5) one = random.below(300);
  if (how == 6) std::swap(one, ids[random.below(ids.size())]);
}

List some_ids() {
  List ids(100);
  std::iota(ids.rbegin(), ids.rend(), 80 * world_rank());
  return ids;
}

struct Rows {
  std::vector<int> offsets{0};
  List neighbors;
  List ids;
  std::vector<int> colors;
  Marks mask;

  /// A ring.
  Rows() {
    const std::int64_t all = 40 * world_size();
    for (std::int64_t v = 40 * world_rank(); colors.size() < 40; ++v)
      add(v, {(v + all - 1) % all, (v + 1) % all});
  }

  void add(std::int64_t id, const List& row) {
    neighbors.insert(neighbors.end(), row.begin(), row.end());
    offsets.push_back(static_cast<int>(neighbors.size()));
    ids.push_back(id);
    colors.push_back(static_cast<int>(id % 4));
    mask.push_back(0);
  }

  void change(Random& random) {
    const auto vertex = [&] { return random.below(40 * world_size()); };
    const std::int64_t row = random.below(ids.size());
    const std::int64_t how = random.below(7);
    if (how == 0) colors[row] = static_cast<int>(random.below(4));
    if (how == 1) neighbors[random.below(neighbors.size())] = vertex();
    if (how == 2) std::swap(ids[row], ids[0]);
    if (how == 3) add(1000 + 100 * world_rank() + static_cast<int>(ids.size()), {vertex()});
    if (how == 4) {
      relocate(colors);
      relocate(mask);
    }
    if (how == 5) {
      for (int n = 0; n < 70; ++n) neighbors.insert(neighbors.begin() + offsets[row], vertex());
      for (std::size_t r = row + 1; r < offsets.size(); ++r) offsets[r] += 70;
    }
    // One row takes all entries, and no array moves or grows.
    if (how == 6) std::fill(offsets.begin() + 1, offsets.end(), offsets.back());
  }

  Graph graph(bool with_ids) const {
    return with_ids ? Graph(offsets, neighbors).with_ids(ids) : Graph(offsets, neighbors);
  }
};

}  // namespace

TEST_CASE("a Validator follows IDs") {
  for (int question = 0; question < 5; ++question) {
    CAPTURE(question);
    for_seeds([&](Random& random, Seen& seen) {
      List ids = some_ids();
      List other = some_ids();
      Marks mask(ids.size());
      const bool is_paired = question == 1 || question == 4;
      const auto change = [&](Random& own) {
        change_ids(own, own.one_in(3) ? other : ids);
        if (own.one_in(9)) ids.swap(other);
        if (is_paired) other.resize(ids.size());
        mask.resize(ids.size());
      };
      const auto run = [&](const auto& subject) { follow(random, mask, seen, subject, change); };
      if (question == 0) run([&] { return Ids(ids).exactly(0, 99).marking(mask); });
      if (question == 1) run([&] { return Ids::zip({ids, other}).unordered().marking(mask); });
      if (question == 2) run([&] { return Ids(ids).within(Ids(other)).marking(mask); });
      if (question == 3) run([&] { return Ids(ids).same_as(Ids(other)).marking(mask); });
      if (question == 4) run([&] { return Ids(ids).agreeing_on(other).marking(mask); });
    });
  }
}

TEST_CASE("a Validator follows graphs and colourings") {
  for (int question = 0; question < 4; ++question) {
    CAPTURE(question);
    for_seeds([&](Random& random, Seen& seen) {
      Rows rows;
      const bool with_ids = random.one_in(2);
      const auto run = [&](const auto& subject) {
        follow(random, rows.mask, seen, subject, [&](Random& own) { rows.change(own); });
      };
      const auto coloring = [&] {
        return Coloring(rows.graph(with_ids), rows.colors).marking(rows.mask);
      };
      if (question == 0) run([&] { return rows.graph(with_ids).marking(rows.mask); });
      if (question == 1) run(coloring);
      if (question == 2) run([&] { return coloring().at_distance(2); });
      if (question == 3) run([&] { return coloring().partial_distance_2(); });
    });
  }
}

TEST_CASE("other colours go with the graph as it is now") {
  Rows rows;
  Validator validator(Coloring(rows.graph(true), rows.colors), MPI_COMM_WORLD);
  rows.add(1000 + world_rank(), {0});
  const std::vector<int> others = std::move(rows.colors);
  CHECK(validator.validate(others) == validate(Coloring(rows.graph(true), others), MPI_COMM_WORLD));
  CHECK(validator.validate(others).violation_count() == 1);
}

TEST_CASE("what other cells stand in for may be gone") {
  const Rows rows;
  auto own = std::make_unique<std::vector<int>>(40);
  Validator coloring(Coloring(rows.graph(false), *own), MPI_COMM_WORLD);
  Validator board(Board(Rules({40}, Values(0, 3)).with(boxes({4})), *own), MPI_COMM_WORLD);
  Validator ids(Ids(*own).any_number(), MPI_COMM_WORLD);
  own.reset();
  for (Validator* validator : {&coloring, &board, &ids})
    CHECK(validator->validate(rows.colors).valid());
}

TEST_CASE("a Validator follows the cells of patches") {
  const Rules rules = Rules({4 * world_size(), 6}, Values(1, 6).with_blank(0))
                          .with(rows())
                          .with(neighbors({{1, 0}}));
  for_seeds([&](Random& random, Seen& seen) {
    std::vector<int> top(12);
    std::vector<int> bottom(12);
    std::vector<int> givens(12);
    Marks mask(12);
    const auto board = [&] {
      return Board(rules, {Patch(top, {{4 * world_rank(), 0}, {2, 6}}).marking(mask),
                           Patch(bottom, {{4 * world_rank() + 2, 0}, {2, 6}}).with_givens(givens)});
    };
    follow(random, mask, seen, board, [&](Random& own) {
      top.resize(12);
      for (int& cell : top) cell = static_cast<int>(own.below(7));
      const std::int64_t how = own.below(9);
      if (how < 2) top.swap(bottom);
      if (how == 2) givens = std::vector<int>(top);
      if (how == 3) relocate(mask);
      if (how == 4) relocate(bottom);
      if (how == 5 && world_rank() == 0) top.pop_back();
    });
  });
}

TEST_CASE("a Validator follows a whole board") {
  std::vector<int> cells{1, 2, 2, 1};
  Validator validator(Board(Rules::latin(2), cells), MPI_COMM_WORLD);
  CHECK(validator.validate().valid());
  cells = std::vector<int>{1, 1, 2, 2};
  CHECK(validator.validate().violation_count() == 2);
  cells.push_back(1);
  refused("have size 5", [&] { validator.validate(); });
}

TEST_CASE("a Validator follows a mesh") {
  for_seeds([](Random& random, Seen& seen) {
    meshes::Box box(Shape::tetrahedron, 4, world_rank(), world_size());
    Marks mask(box.nodes.size() / 4);
    const auto mesh = [&] {
      return Mesh(Elements(box.shape, box.nodes).marking(mask))
          .with_node_ids(box.ids)
          .with_coordinates(box.xyz);
    };
    follow(random, mask, seen, mesh, [&](Random& own) {
      const auto any = [&](auto& numbers) -> auto& { return numbers[own.below(numbers.size())]; };
      const std::int64_t how = own.below(8);
      if (how == 0) std::swap(any(box.nodes), any(box.nodes));
      if (how == 1) any(box.ids) = own.below(200);
      if (how == 2) relocate(box.nodes);
      if (how == 3) relocate(box.xyz);
      if (how == 4) box.nodes.resize(box.nodes.size() + (own.one_in(2) ? 4 : -4), 1);
      if (how == 5) box.ids.push_back(own.below(200));
      if (how >= 6) any(box.xyz) += own.one_in(2) ? 1 : -1;
      mask.resize(box.nodes.size() / 4);
      box.xyz.resize(3 * box.ids.size());
    });
  });
}

TEST_CASE("a Validator plans again only after a change, also in device memory") {
  List ids(5000);
  std::iota(ids.begin(), ids.end(), 5000 * world_rank());
  const DeviceArray<std::int64_t> there(ids);
  const DeviceArray<std::int64_t> field(ids);
  for (const bool on_device : {false, true}) {
    const List values = ids;
    Validator validator(on_device ? Ids(there).agreeing_on(field) : Ids(ids).agreeing_on(values),
                        MPI_COMM_WORLD);
    const auto plans = [&](std::int64_t violations) {
      const Profile profile;
      CHECK(validator.validate().violation_count() == violations);
      return profile.regions.count("setup");
    };
    CHECK(plans(0) == 0);
    List changed = values;
    if (is_last()) changed[4001] = 17;
    if (on_device) {
      overwrite_on_device(there.data, changed.data(), 8 * changed.size());
    } else {
      std::copy(changed.begin(), changed.end(), ids.begin());
    }
    CHECK(plans(1) == 1);
    CHECK(plans(1) == 0);
    ids = values;
  }
}

TEST_CASE("Validators share one duplicate of a communicator, and outlive it") {
  const List ids{world_rank()};
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  const Traffic traffic;
  std::list<Validator> validators;
  for (int i = 0; i < 2100; ++i) validators.emplace_back(Ids(ids), comm);
  CHECK(traffic.duplicates == (world_size() > 1 ? 1 : 0));
  MPI_Comm_free(&comm);
  CHECK(validators.back().validate().valid());
  if (world_size() == 1) return;
  refused("different Validators",
          [&] { (is_last() ? validators.back() : validators.front()).validate(); });
  validators.clear();
  CHECK(traffic.duplicates == -1);
}
