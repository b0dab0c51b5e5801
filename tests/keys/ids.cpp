#include <limits>
#include <map>
#include <numeric>

#include "catch.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

using List = std::vector<std::int64_t>;

/// The first ranks get these lists, and the others none.
template <class Modify>
Report check(const std::vector<List>& lists, const Modify& modify) {
  const List mine = world_rank() < static_cast<int>(lists.size()) ? lists[world_rank()] : List();
  return validate(modify(Ids(mine)), MPI_COMM_WORLD);
}

Ids as_they_are(const Ids& ids) { return ids; }

struct Question {
  Numbers ids;
  List firsts;  ///< Of each rank, and the end.
  std::optional<Number> dead;
  std::optional<std::pair<Number, Number>> range;
};

oracle::Report expected_for(const Question& q, const Options& options) {
  oracle::Report report;
  const auto add = [&](Kind kind, int group, Number id, const List& cells) {
    ++report.violation_count;
    if (report.violations.size() == options.max_violations) return;
    Violation v{
        kind, group, group, static_cast<std::int64_t>(id), static_cast<std::int64_t>(cells.size()),
        {}};
    for (std::size_t i = 0; i < cells.size() && i < options.max_cells; ++i) {
      int rank = 0;
      while (q.firsts[rank + 1] <= cells[i]) ++rank;
      v.cells.push_back(cells[i]);
      v.places.push_back({rank, cells[i] - q.firsts[rank]});
    }
    report.violations.push_back(v);
  };
  std::map<Number, List> where;
  for (std::int64_t cell = 0; cell < q.firsts.back(); ++cell) {
    const Number id = q.ids[cell];
    if (q.dead == id) continue;
    if (q.range && (id < q.range->first || id > q.range->second)) {
      add(Kind::out_of_range, -1, id, {cell});
    } else {
      where[id].push_back(cell);
    }
  }
  for (const auto& [id, cells] : where) {
    if (cells.size() > 1) add(Kind::too_many, 0, id, cells);
  }
  if (!q.range) return report;
  for (Number id = q.range->first; id <= q.range->second; ++id) {
    if (where.count(id) == 0) add(Kind::too_few, 0, id, {});
  }
  return report;
}

template <class T>
Question some_question(Random& random) {
  using Limits = std::numeric_limits<T>;
  const std::int64_t most = sizeof(T) == 1 ? 100 : (sizeof(T) == 2 ? 16'000 : 30'000);
  const std::int64_t count =
      std::min(most, random.pick<std::int64_t>({0, 1, 2, 9, 300, 300, 2000, most}));
  const Number first = random.pick<Number>(
      {0, 1, Limits::min(), Number{Limits::max()} - count - 1, Limits::max() / 2 - 3});
  const std::int64_t spacing = sizeof(T) < 4 ? 0 : random.below(4);
  Question q;
  for (std::int64_t i = 0; i < count; ++i) {
    const auto high_bits = static_cast<std::uint64_t>(i)
                           << (8 * sizeof(T) - (sizeof(T) < 4 ? 8 : 15));
    q.ids.push_back(spacing < 2 ? first + i
                                : static_cast<T>(spacing == 2 ? random.bits() : high_bits));
  }
  random.shuffle(q.ids);
  if (spacing < 2 && random.one_in(2))
    q.range = {first, first + count - 1 + (random.one_in(4) ? 1 : 0)};
  if (q.range && q.range->second < Limits::min()) q.range.reset();
  if (random.one_in(2)) q.dead = Limits::max();
  const auto anywhere = [&]() -> Number& { return q.ids[random.below(count)]; };
  for (auto n = count == 0 ? 0 : random.pick<std::int64_t>({0, 0, 1, 5, count}); n > 0; --n) {
    const Number id = random.pick<Number>(
        {anywhere(), anywhere(), q.ids[0], Limits::max(), static_cast<T>(random.bits())});
    anywhere() = id;
  }
  q.firsts = {0, count};
  for (int rank = 1; rank < world_size(); ++rank) q.firsts.push_back(random.between(0, count));
  std::sort(q.firsts.begin(), q.firsts.end());
  return q;
}

}  // namespace

TEST_CASE("IDs that have bitten real codes") {
  const Report max_is_count = check({{1, 2, 3, 4, 6, 6}}, as_they_are);
  CHECK(max_is_count.violations() ==
        std::vector<Violation>{{Kind::too_many, 0, 0, 6, 2, {4, 5}, {{0, 4}, {0, 5}}}});
  if (world_size() < 3) return;

  CHECK(check({{0, 1}, {2, 2}, {3}}, as_they_are).violations() ==
        std::vector<Violation>{{Kind::too_many, 0, 0, 2, 2, {2, 3}, {{1, 0}, {1, 1}}}});
  CHECK(check({{5, 5, 6}, {6}, {}}, as_they_are).violations() ==
        std::vector<Violation>{{Kind::too_many, 0, 0, 5, 2, {0, 1}, {{0, 0}, {0, 1}}},
                               {Kind::too_many, 0, 0, 6, 2, {2, 3}, {{0, 2}, {1, 0}}}});
  const Report missing =
      check({{0, 1}, {3, -1}}, [](const Ids& ids) { return ids.ignoring(-1).exactly(0, 3); });
  CHECK(missing.violations() == std::vector<Violation>{{Kind::too_few, 0, 0, 2, 0, {}}});
  CHECK(missing.blanks() == 0);
}

TEMPLATE_TEST_CASE("reports on IDs are the oracle's", "", std::uint8_t, std::int16_t, std::uint32_t,
                   std::int32_t, std::uint64_t, std::int64_t) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(100 * sizeof(TestType) + seed);
    const Question q = some_question<TestType>(random);
    std::vector<TestType> mine;
    const std::int64_t stride = random.between(1, 2);
    for (std::int64_t i = q.firsts[world_rank()]; i < q.firsts[world_rank() + 1]; ++i) {
      mine.insert(mine.end(), stride, static_cast<TestType>(q.ids[i]));
    }
    const Placed placed(some_placement(random));
    const Stored stored =
        place(mine, 0, {static_cast<std::int64_t>(mine.size()) / stride}, {stride});
    Ids ids(stored.cells);
    if (q.dead) ids = ids.ignoring(static_cast<TestType>(*q.dead));
    if (q.range)
      ids = ids.exactly(static_cast<TestType>(q.range->first),
                        static_cast<TestType>(q.range->second));

    Options options = some_options(random, true);
    if (random.one_in(3)) options.memory_limit = q.ids.size() > 2000 ? 400'000 : 90'000;
    const std::string expected = oracle::text(expected_for(q, options));
    for (const Engine engine : {Engine::automatic, Engine::histogram}) {
      CAPTURE(seed, engine, options.memory_limit);
      options.engine = engine;
      const Profile profile;
      REQUIRE(oracle::text(validate(ids, MPI_COMM_WORLD, options)) == expected);
      if (options.memory_limit != 0)
        CHECK(profile.peak_bytes <= static_cast<std::int64_t>(options.memory_limit));
    }
  }
}

TEST_CASE(
    "each screen clears unique IDs, in one pass or many, and leaves one repeat to the histogram") {
  const bool dense = GENERATE(true, false);
  Options options;
  options.memory_limit = GENERATE(0, 1'000'000);
  std::vector<std::uint64_t> ids(200'000);
  for (std::size_t i = 0; i < ids.size(); ++i)
    ids[i] = (i * world_size() + world_rank()) << (dense ? 0 : 40);
  {
    const Profile profile;
    CHECK(validate(Ids(ids), MPI_COMM_WORLD, options).status() == Status::complete);
    CHECK((profile.launches("gridcheck::screen::id_bitmap") > 0) == dense);
    CHECK((profile.launches("gridcheck::screen::id_bins") > 0) == !dense);
    CHECK((profile.launches("gridcheck::screen::id_bins::deal") > 1) ==
          (!dense && options.memory_limit > 0));
    CHECK(profile.launches("gridcheck::histogram") == 0);
  }
  if (is_last()) ids.back() = 0;
  const Report report = validate(Ids(ids), MPI_COMM_WORLD, options);
  REQUIRE(report.violation_count() == 1);
  CHECK(report.violations()[0].places == std::vector<Place>{{0, 0}, {world_size() - 1, 199'999}});
}

TEST_CASE("IDs that all go to one rank keep within its memory limit") {
  // Two IDs in turn, so that no run of equal neighbours is merged on the way.
  std::vector<std::int64_t> ids(300'000);
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = i % 2 == 0 ? -7 : std::int64_t{1} << 60;
  Options options;
  options.memory_limit = 2'400'000;
  const Profile profile;
  const Report report = validate(Ids(ids), MPI_COMM_WORLD, options);
  CHECK(profile.peak_bytes <= 2'400'000);
  REQUIRE(report.violation_count() == 2);
  CHECK(report.violations()[0].count == 150'000 * world_size());
}

TEST_CASE("a huge range of missing IDs is counted, not stored") {
  const Report report =
      check({{0, 2}}, [](const Ids& ids) { return ids.exactly(0, (1LL << 62) - 1); });
  CHECK(report.violation_count() == (1LL << 62) - 2);
  CHECK(report.violations().front().value == 1);
  CHECK(report.violations().back().value == 101);
}

TEST_CASE("a negative sentinel stands for what unsigned IDs hold of it") {
  const std::vector<std::uint16_t> narrow(2, 0xffff);
  const std::vector<std::uint64_t> wide(2, ~0ULL);
  CHECK(validate_local(Ids(narrow).ignoring(-1)).valid());
  CHECK(validate_local(Ids(narrow).ignoring(SIZE_MAX)).valid());
  CHECK(validate_local(Ids(wide).ignoring(-1)).valid());
  CHECK_FALSE(validate_local(Ids(narrow).ignoring(0x1ffff)).valid());
}

TEST_CASE("wrong calls on IDs are refused on all ranks") {
  const List list{1, 2, 3, 4};
  const Ids ids(list);
  const auto run = [](const Ids& some, const Options& options = {}) {
    return [=] { validate(some, MPI_COMM_WORLD, options); };
  };
  refused("ends before it starts", run(ids.exactly(5, 2)));
  refused("more than 2^62", run(ids.exactly(-1, 1LL << 62)));
  using Limits = std::numeric_limits<std::int64_t>;
  refused("more than 2^62", run(ids.exactly(Limits::min(), Limits::max())));
  refused("cannot hold", run(ids.exactly(1ULL << 63, ~0ULL)));
  refused("is in the range", run(ids.exactly(0, 9).ignoring(0)));
  refused("one extent", run(is_last() ? Ids({list.data(), {2, 2}, {2, 1}}) : ids));
  Options options;
  options.memory_limit = is_last() ? 100 : 0;
  refused("at least", run(ids, options));
  if (world_size() > 1) refused("differ between ranks", run(is_last() ? ids.ignoring(0) : ids));
}
