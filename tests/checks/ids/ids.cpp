#include <cmath>
#include <limits>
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

TEST_CASE("reports on IDs say what was asked") {
  const List faces{1, 2, 3, 3, 1, 2, 2, 3, 1, 4, 5, 6};
  CHECK(to_string(validate_local(Ids({faces.data(), {4, 3}, {3, 1}}).unordered().between(2, 2))) ==
        "invalid: 2 violations in 4 IDs, each exactly twice\n"
        "  ID (1, 2, 3) occurs 3 times, but may occur at most twice: rank 0 slot 0, rank 0 slot 1 "
        "and rank 0 slot 2\n"
        "  ID (4, 5, 6) occurs once, but must occur at least twice: rank 0 slot 3");
  const List before{7, 8, 9};
  const List after{9, 9, 7};
  const std::vector<float> masses{1, 2, 3};
  CHECK(to_string(validate_local(Ids(after).same_as(Ids(before)))) ==
        "invalid: 2 violations in 3 IDs, compared with 3 others\n"
        "  ID 9 occurs twice, but occurred once before: rank 0 slot 0 and rank 0 slot 1\n"
        "  ID 8 is missing, but occurred once before, at rank 0 slot 1");
  CHECK(to_string(validate_local(Ids(before).within(Ids(after)))) ==
        "invalid: 1 violation in 3 IDs, each among 3 others\n"
        "  ID 8 is not among the other IDs: rank 0 slot 1");
  CHECK(to_string(validate_local(Ids(after).agreeing_on(masses))) ==
        "invalid: 1 violation in 3 IDs, whose copies must agree\n"
        "  the 2 copies of ID 9 differ, from 1 to 2: rank 0 slot 0 and rank 0 slot 1");
}

TEST_CASE("a Validator takes other IDs of any length") {
  const List few{world_rank()};
  List many(50'000 * world_rank() + 2);
  std::iota(many.begin(), many.end(), std::int64_t{world_rank()} << 40);
  Validator validator(Ids(few), MPI_COMM_WORLD);
  CHECK(validator.validate().valid());
  CHECK(validator.validate(many).valid());
  many[0] = many[1];
  CHECK(validator.validate(many).violation_count() == world_size());
  CHECK(validator.validate().valid());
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

TEST_CASE("the faces of a mixed mesh are compared without their padding") {
  // A triangle in three elements, a quadrilateral with its corners in two, and three empty rows.
  const List faces{1, 2, 3, -1, -1, 3,  1,  2,  2,  -2, 3,  1,  1,  2,  3,  4,
                   4, 3, 2, 1,  -1, -1, -1, -1, -1, -2, -1, -1, -1, -1, -1, -1};
  const auto check_as = [&](auto zero) {
    const std::vector<decltype(zero)> typed(faces.begin(), faces.end());
    const Ids ids = Ids({typed.data(), {8, 4}, {4, 1}}).unordered().between(2, 2);
    const Report report = validate_local(ids.ignoring({-1, -2}));
    CHECK(report.keys() == std::vector<List>{{-2, 1, 2, 3}});
    CHECK(report.violations().at(0).cells == List{0, 1, 2});
    CHECK(validate_local(ids.ignoring(-1)).violation_count() == 2);  // The rows with a -2.
    const Ids wide = Ids({faces.data(), {8, 4}, {4, 1}}).ignoring({-2, -1});
    CHECK(validate_local(ids.any_number().ignoring({-1, -2}).same_as(wide)).valid());
    CHECK_THROWS_WITH(validate_local(ids.any_number().ignoring(0).same_as(wide)),
                      ContainsSubstring("give both sides one ignoring()"));
  };
  check_as(std::int64_t{});
  check_as(std::int16_t{});
  check_as(std::uint32_t{});
}

TEST_CASE("at_most keeps a lower bound") {
  const List ids{4, 4, 5};
  CHECK(validate_local(Ids(ids).between(2, 2).at_most(5)).violations() ==
        std::vector<Violation>{{Kind::too_few, 0, 0, 5, 1, {2}, {{0, 2}}}});
}

TEST_CASE("a comparison drops no bound and no range") {
  const List list{1, 1};
  const Ids ids(list);
  for (const Comparison& wrong :
       {ids.at_most(1).same_as(ids), ids.same_as(ids.between(2, INT64_MAX)),
        ids.within(ids.exactly(0, 9)), ids.exactly(0, 9).within(ids),
        ids.at_most(2).agreeing_on(list)})
    refused("in a call of their own", [&] { validate(wrong, MPI_COMM_WORLD); });
  CHECK(validate(ids.any_number().same_as(ids), MPI_COMM_WORLD).valid());
}

TEST_CASE("an earlier state that has followed its vector is not compared with itself") {
  List numbers{1, 2, 2, 1};
  const Cells before(numbers);
  numbers = List{2, 1, 1, 1};
  refused("copy them", [&] { validate(Ids(numbers).same_as(Ids(before)), MPI_COMM_WORLD); });
  refused("copy them",
          [&] { validate(Board(Rules::latin(2), numbers).with_givens(before), MPI_COMM_WORLD); });
}

TEST_CASE("a mask never overwrites what is checked") {
  std::vector<std::uint8_t> bytes{1, 2};
  const List list{1, 2};
  const List offsets{0, 0, 0};
  const List none;
  const auto run = [](const auto& subject) { return [=] { validate(subject, MPI_COMM_WORLD); }; };
  refused("would overwrite", run(Ids(bytes).marking(bytes)));
  refused("would overwrite", run(Ids(list).within(Ids(bytes)).marking(bytes)));
  refused("would overwrite", run(Ids(list).agreeing_on(bytes).marking(bytes)));
  refused("would overwrite", run(Coloring(Graph(offsets, none), bytes).marking(bytes)));
  refused("its graph's mask", run(Coloring(Graph(offsets, none).marking(bytes), list)));
  CHECK(bytes == std::vector<std::uint8_t>{1, 2});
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
  refused("one extent or two", run(is_last() ? Ids({list.data(), {2, 2, 1}, {2, 1, 1}}) : ids));
  refused("1 to 32", run(Ids({list.data(), {1, 33}, {0, 0}})));
  refused("1 to 32", run(Ids::zip({})));
  refused("the extents (n, words)", run(ids.unordered()));
  refused("the lengths 4 and 3", run(Ids::zip({list, {list.data(), is_last() ? 3 : 4}})));
  refused("at least 3 and at most 2 times", run(ids.between(3, 2)));
  refused("more than 2^62", run(Ids::zip({list, list}).exactly(0, 1LL << 31)));
  std::vector<std::uint8_t> mask(3);
  refused("mask", run(is_last() ? ids.marking(mask) : ids));
  Options options;
  options.memory_limit = is_last() ? 100 : 0;
  refused("at least", run(ids, options));
  if (world_size() == 1) return;
  for (const Ids& other :
       {ids.ignoring(0), Ids::zip({list}).unordered(), ids.at_most(2), Ids::zip({list, list})})
    refused("differ between ranks", run(is_last() ? other : ids));
}

TEST_CASE("wrong comparisons are refused on all ranks") {
  const List list{1, 2, 3, 4};
  const std::vector<double> reals(4);
  const Ids ids(list);
  const auto run = [](const Comparison& right, const Comparison& wrong) {
    return [=] { validate(is_last() ? wrong : right, MPI_COMM_WORLD); };
  };
  const Comparison agreement = ids.agreeing_on(reals);
  std::vector<std::uint8_t> mask(5);
  refused("cannot be compared", run(ids.within(ids), ids.within(Ids::zip({list, list}))));
  refused("cannot be compared", run(ids.same_as(ids), Ids::zip({list, list}).same_as(ids)));
  refused("mask", run(ids.same_as(ids), ids.same_as(ids.marking(mask))));
  refused("mask", run(agreement, agreement.marking(mask)));
  refused("3 rows, but there are 4 IDs", run(agreement, ids.agreeing_on({reals.data(), 3})));
  refused("tolerance must be 0 or more", run(agreement, ids.agreeing_on(reals, -1)));
  refused("tolerance must be 0 or more", run(agreement, ids.agreeing_on(reals, NAN)));
  const DeviceArray<std::int64_t> there(list);
  refused("on the device", run(ids.within(ids), ids.within(Ids(there))));
  refused("on the device", run(agreement, ids.agreeing_on(there)));

  Validator fixed(agreement, MPI_COMM_WORLD);
  refused("cannot check other IDs", [&] { fixed.validate(list); });
  Validator narrow(ids, MPI_COMM_WORLD);
  refused("2 words", [&] { narrow.validate({list.data(), {2, is_last() ? 2 : 1}, {2, 1}}); });
  if (world_size() == 1) return;
  for (const Comparison& other : {ids.within(ids), ids.agreeing_on(reals, 1), ids.agreeing_on(list),
                                  ids.agreeing_on({reals.data(), {4, 2}, {1, 0}})})
    refused("differ between ranks", run(agreement, other));
}
