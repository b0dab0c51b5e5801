// The C interface gives what C++ gives, on the same seeded input.
#include <algorithm>
#include <cstddef>
#include <numeric>

#include "core/access.hpp"
#include "handles.hpp"
#include "support/device.hpp"
#include "support/profile.hpp"
#include "support/puzzles.hpp"

using namespace gridcheck;
using Longs = std::vector<std::int64_t>;

namespace {

/// Frees the report.
Report as_cpp(gridcheck_report* report) {
  gridcheck_summary summary{};
  ok(gridcheck_report_summary(report, &summary));
  std::vector<Violation> violations;
  std::vector<Longs> keys;
  for (std::int64_t i = 0; i < summary.listed; ++i) {
    gridcheck_violation v{};
    ok(gridcheck_report_violation(report, i, &v));
    if (v.key.size > 0) keys.emplace_back(v.key.data, v.key.data + v.key.size);
    violations.push_back({static_cast<Kind>(v.kind),
                          v.family,
                          v.group,
                          v.value,
                          v.count,
                          {v.cells, v.cells + v.cell_count}});
    for (std::int64_t n = 0; n < v.cell_count && v.ranks != nullptr; ++n)
      violations.back().places.push_back({v.ranks[n], v.slots[n]});
  }
  detail::Counts counts{summary.violation_count, summary.blanks};
  REQUIRE(summary.kind_counts.size == static_cast<std::int64_t>(counts.kinds.size()));
  std::copy_n(summary.kind_counts.data, counts.kinds.size(), counts.kinds.begin());
  gridcheck_report_free(report);
  Report made = detail::Access::report(counts, nullptr, {violations, {}, keys});
  REQUIRE(summary.status == static_cast<int>(made.status()));
  return made;
}

gridcheck_list list(const Longs& numbers) {
  return {numbers.data(), static_cast<std::int64_t>(numbers.size())};
}

gridcheck_array flat(const Longs& numbers) {
  return gridcheck_flat(numbers.data(), GRIDCHECK_INT64, static_cast<std::int64_t>(numbers.size()));
}

Longs some(support::Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  Longs numbers(count);
  for (auto& number : numbers) number = random.between(low, high);
  return numbers;
}

template <class T>
void compare_type(int type) {
  const std::vector<T> cells{static_cast<T>(-1), 2, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  const RulesHandle rules = sudoku(2, 2);
  const gridcheck_board board{
      rules.get(), {cells.data(), type, 2, {4, 4}, {}}, {}, nullptr, nullptr};
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate_local(&board, nullptr, &report));
  CHECK(as_cpp(report) == validate_local(Board(Rules::sudoku(2, 2), cells)));
}

}  // namespace

// examples/bqn spells these layouts out, in words of 8 bytes.
static_assert(sizeof(void*) != 8 ||
              (offsetof(gridcheck_board, givens) == 8 * 13 &&
               sizeof(gridcheck_board) == 8 * (13 + 30) && sizeof(gridcheck_summary) == 8 * 9));

TEST_CASE("a report counts each kind, listed or not, and says how much was checked") {
  const Longs ids{0, 0, -1, 9}, range{0, 2};
  const gridcheck_ids described{flat(ids), &ids[2], range.data()};
  const gridcheck_options none_listed{0, -1};
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate_ids_local(&described, &none_listed, &report));
  gridcheck_summary summary{};
  ok(gridcheck_report_summary(report, &summary));
  const std::int64_t* const kinds = summary.kind_counts.data;
  Longs expected{1, 0, 1, 2};
  expected.resize(GRIDCHECK_STRAY_BOUNDARY + 1);
  CHECK(Longs(kinds, kinds + summary.kind_counts.size) == expected);
  REQUIRE(summary.statistics.size == 2);
  CHECK((summary.statistic_names[0] == std::string("ids") && summary.statistics.data[0] == 3));
  std::int64_t value = 0;
  ok(gridcheck_report_statistic(report, "ignored", &value));
  CHECK(value == 1);
  CHECK(gridcheck_report_statistic(report, "cells", &value) == GRIDCHECK_ERROR);
  CHECK_THAT(gridcheck_last_error(), ContainsSubstring("ids and ignored"));
  CHECK(gridcheck_report_statistic(report, nullptr, &value) == GRIDCHECK_ERROR);
  gridcheck_report_free(report);
}

TEST_CASE("C has the version of C++") { CHECK(std::string(gridcheck_version()) == version()); }

TEST_CASE("cells of every type") {
  compare_type<std::int8_t>(GRIDCHECK_INT8);
  compare_type<std::int16_t>(GRIDCHECK_INT16);
  compare_type<std::int32_t>(GRIDCHECK_INT32);
  compare_type<std::int64_t>(GRIDCHECK_INT64);
  compare_type<std::uint8_t>(GRIDCHECK_UINT8);
  compare_type<std::uint16_t>(GRIDCHECK_UINT16);
  compare_type<std::uint32_t>(GRIDCHECK_UINT32);
  compare_type<std::uint64_t>(GRIDCHECK_UINT64);
}

TEST_CASE("every family, on a board in strided blocks with givens") {
  support::Random random(9);
  const Longs extents{6, 6}, shape{2, 3}, labels = some(random, 36, -1, 5);
  const Longs offsets{0, 2, 5}, members{0, 7, 3, 20, 35}, sums{1, 4};
  const Rules expected = Rules({6, 6}, Values(-1, 4).with_blank(5))
                             .with(rows().between(1, 2))
                             .with(columns())
                             .with(lines(0).any_number())
                             .with(boxes({2, 3}))
                             .with(diagonals())
                             .with(regions(labels))
                             .with(groups(offsets, members).sums(sums).named("cage"));
  const gridcheck_family families[] = {
      {GRIDCHECK_ROWS, 0, {}, {}, {}, {}, {}, 1, 1, 2, nullptr},
      {GRIDCHECK_COLUMNS, 0, {}, {}, {}, {}, {}, 0, 0, 0, nullptr},
      {GRIDCHECK_LINES, 0, {}, {}, {}, {}, {}, 1, 0, INT64_MAX, nullptr},
      {GRIDCHECK_BOXES, 0, list(shape), {}, {}, {}, {}, 0, 0, 0, nullptr},
      {GRIDCHECK_DIAGONALS, 0, {}, {}, {}, {}, {}, 0, 0, 0, nullptr},
      {GRIDCHECK_REGIONS, 0, {}, list(labels), {}, {}, {}, 0, 0, 0, nullptr},
      {GRIDCHECK_GROUPS, 0, {}, {}, list(offsets), list(members), list(sums), 0, 0, 0, "cage"}};
  const std::int64_t blank = 5;
  gridcheck_rules* rules = nullptr;
  ok(gridcheck_rules_create(2, extents.data(), -1, 4, &blank, &rules));
  const RulesHandle owner(rules, gridcheck_rules_free);
  for (const gridcheck_family& family : families) ok(gridcheck_rules_add(rules, &family));
  const char* name = nullptr;
  ok(gridcheck_rules_family_name(rules, 6, &name));
  CHECK(std::string(name) == "cage");

  const std::int64_t first = 6 * world(MPI_Comm_rank) / world(MPI_Comm_size);
  const Longs offset{0, first},
      block{6, 6 * (world(MPI_Comm_rank) + 1) / world(MPI_Comm_size) - first};
  for (int round = 0; round < 8; ++round) {
    const Longs cells = some(random, 36, -1, 6), givens = some(random, 36, 3, 5);
    const auto columns_of = [&](const Longs& all) {
      return gridcheck_array{&all[first], GRIDCHECK_INT64, 2, {6, block[1]}, {6, 1}};
    };
    const gridcheck_board board{rules, columns_of(cells), columns_of(givens), offset.data(),
                                block.data()};
    const gridcheck_options options{round % 2, 500, 1, 0};
    gridcheck_report* report = nullptr;
    ok(gridcheck_validate(&board, MPI_COMM_WORLD, &options, &report));
    CHECK(as_cpp(report) ==
          validate_local(Board(expected, cells).with_givens(givens), {Engine::automatic, 500, 1}));
  }
}

TEST_CASE("batches, validated and solved") {
  support::Random random(world(MPI_Comm_rank));
  Longs cells = some(random, 40 * 36, 1, 60);
  for (auto& cell : cells) cell = cell > 6 ? 0 : cell;
  const Batch batch(Rules::sudoku(2, 3), cells);
  std::vector<Status> statuses(40);
  Longs violations(40), blanks(40), c_violations(40), c_blanks(40);
  const Tally tally =
      validate(batch, Results(statuses).with_violation_counts(violations).with_blank_counts(blanks),
               MPI_COMM_WORLD);

  const RulesHandle rules = sudoku(2, 3);
  gridcheck_board boards{rules.get(), flat(cells), {}, nullptr, nullptr};
  std::vector<Status> c_statuses(40);
  gridcheck_results results{40,
                            reinterpret_cast<std::uint8_t*>(c_statuses.data()),
                            c_violations.data(),
                            c_blanks.data(),
                            0,
                            0,
                            0};
  ok(gridcheck_validate_batch(&boards, MPI_COMM_WORLD, nullptr, &results));
  CHECK((c_statuses == statuses && c_violations == violations && c_blanks == blanks));
  CHECK((results.invalid == tally.invalid && results.partial == tally.partial &&
         tally.invalid * tally.partial > 0));

  const gridcheck_solve_options options{3, 0, GRIDCHECK_SHUFFLE, 0, 0};
  gridcheck_solutions* solutions = nullptr;
  ok(gridcheck_solve_batch(&boards, MPI_COMM_WORLD, &options, &solutions));
  std::int64_t size = 0;
  ok(gridcheck_solutions_size(solutions, &size));
  REQUIRE(size == 40);
  const std::vector<Solution> expected = count_solutions_local(batch, 3);
  for (std::int64_t i = 0; i < size; ++i) {
    gridcheck_solution s{};
    ok(gridcheck_solutions_get(solutions, i, &s));
    CHECK((s.answer == static_cast<int>(expected[i].answer) && s.count == expected[i].count));
    CHECK(Longs(s.cells, s.cells + s.cell_count) == expected[i].cells);
  }
  gridcheck_solutions_free(solutions);
}

TEST_CASE("IDs of several words, comparisons and graphs") {
  support::Random random(world(MPI_Comm_rank));
  const Longs a = some(random, 30, -1, 4), b = some(random, 30, -1, 4), skipped{-1, 4};
  const std::vector<double> reals(b.begin(), b.end());
  std::vector<std::uint8_t> mask(30), expected_mask(30);
  gridcheck_report* report = nullptr;
  gridcheck_validator* validator = nullptr;
  const auto require = [&](const auto& described, auto once, auto keep, const auto& subject) {
    const Report expected = validate(subject.marking(expected_mask), MPI_COMM_WORLD);
    CHECK_FALSE(expected.valid());
    ok(once(&described, MPI_COMM_WORLD, nullptr, &report));
    CHECK((as_cpp(report) == expected && mask == expected_mask));
    ok(keep(&described, MPI_COMM_WORLD, nullptr, &validator));
    ok(gridcheck_validator_run(validator, nullptr, &report));
    CHECK(as_cpp(report) == expected);
    gridcheck_validator_free(validator);
  };
  const auto require_ids = [&](gridcheck_ids described, const auto& subject) {
    described.mask = mask.data();
    described.mask_size = 30;
    require(described, gridcheck_validate_ids, gridcheck_validator_for_ids, subject);
  };

  const gridcheck_array words[] = {flat(a), flat(b)};
  gridcheck_ids pairs{};
  pairs.zipped = words;
  pairs.zipped_count = pairs.ignored_count = pairs.at_least = pairs.at_most = 2;
  pairs.ignored = skipped.data();
  pairs.unordered = pairs.has_bounds = 1;
  const Ids zipped = Ids::zip({a, b}).ignoring({-1, 4}).unordered();
  require_ids(pairs, zipped.between(2, 2));

  gridcheck_ids rows{};
  rows.ids = {a.data(), GRIDCHECK_INT64, 2, {2, 2}, {}};
  const Ids other(Cells(a.data(), {2, 2}, {2, 1}));
  pairs.at_least = pairs.at_most = pairs.has_bounds = 0;
  pairs.within = &rows;
  require_ids(pairs, zipped.within(other));
  pairs.same_as = std::exchange(pairs.within, nullptr);
  require_ids(pairs, zipped.same_as(other));
  pairs.agreeing_on = gridcheck_flat(reals.data(), GRIDCHECK_DOUBLE, 30);
  pairs.tolerance = 1;
  CHECK(gridcheck_validate_ids_local(&pairs, nullptr, &report) == GRIDCHECK_ERROR);
  pairs.same_as = nullptr;
  require_ids(pairs, zipped.agreeing_on(reals, 1));
  const double period = 64;
  pairs.periods = &period;
  pairs.period_count = 1;
  pairs.relative_tolerance = 0.01;
  require_ids(pairs, zipped.agreeing_on(reals, 1).with_periods({64}).with_relative_tolerance(0.01));

  Longs offsets(31);
  std::iota(offsets.begin(), offsets.end(), 0);
  require(gridcheck_graph{flat(offsets), flat(a), {}, 1, mask.data(), 30}, gridcheck_validate_graph,
          gridcheck_validator_for_graph, Graph(offsets, a).allowing_loops());
}

TEST_CASE("IDs and colourings") {
  support::Random random(world(MPI_Comm_rank));
  const Longs ids = some(random, 30, -1, 50), range{0, 45};
  const std::int64_t dead = -1;
  gridcheck_ids described{};
  described.ids = flat(ids);
  described.ignored = &dead;
  described.exactly = range.data();
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate_ids(&described, MPI_COMM_WORLD, nullptr, &report));
  CHECK(as_cpp(report) == validate(Ids(ids).ignoring(-1).exactly(0, 45), MPI_COMM_WORLD));

  const Longs offsets{0, 3, 3, 8, 10}, colors = some(random, 4, -1, 1);
  Longs neighbors = some(random, 10, 0, 4 * world(MPI_Comm_size) - 1), names{0, 1, 2, 3};
  for (auto& neighbor : neighbors) neighbor *= 7;
  for (auto& name : names) name = 7 * (name + 4 * world(MPI_Comm_rank));
  const Coloring coloring =
      Coloring(Graph(offsets, neighbors).with_ids(names), colors).uncolored(-1);
  const std::pair<int, Coloring> cases[] = {
      {0, coloring},
      {GRIDCHECK_DISTANCE_2, coloring.at_distance(2)},
      {GRIDCHECK_PARTIAL_DISTANCE_2, coloring.partial_distance_2()}};
  for (const auto& [distance, expected] : cases) {
    const gridcheck_coloring c{
        flat(offsets), flat(neighbors), flat(colors), distance, &dead, flat(names), {}, nullptr, 0};
    ok(gridcheck_validate_coloring(&c, MPI_COMM_WORLD, nullptr, &report));
    CHECK(as_cpp(report) == validate(expected, MPI_COMM_WORLD));
  }
}

TEST_CASE("a validator follows its colours, marks them, and refuses one rank's mistake on all") {
  const int rank = world(MPI_Comm_rank);
  const std::int32_t offsets[] = {0, 1, 1, 1};
  const std::int32_t neighbors[] = {3 * rank + 1};
  std::int32_t colors[] = {0, 1, 2};
  std::vector<std::uint8_t> mask(3, 7);
  gridcheck_coloring coloring{};
  coloring.offsets = gridcheck_flat(offsets, GRIDCHECK_INT32, 4);
  coloring.neighbors = gridcheck_flat(neighbors, GRIDCHECK_INT32, 1);
  coloring.colors = gridcheck_flat(colors, GRIDCHECK_INT32, 3);
  coloring.mask = mask.data();
  coloring.mask_size = 3;
  gridcheck_validator* validator = nullptr;
  ok(gridcheck_validator_for_coloring(&coloring, MPI_COMM_WORLD, nullptr, &validator));
  gridcheck_report* report = nullptr;
  const auto violations = [&](int code) {
    ok(code);
    gridcheck_summary summary{};
    ok(gridcheck_report_summary(report, &summary));
    gridcheck_report_free(report);
    return summary.violation_count;
  };
  CHECK(violations(gridcheck_validator_run(validator, nullptr, &report)) == 0);
  CHECK(mask == std::vector<std::uint8_t>{0, 0, 0});
  colors[0] = 1;
  CHECK(violations(gridcheck_validate_coloring(&coloring, MPI_COMM_WORLD, nullptr, &report)) ==
        world(MPI_Comm_size));
  CHECK(mask == std::vector<std::uint8_t>{1, 1, 0});
  CHECK(violations(gridcheck_validator_run(validator, nullptr, &report)) == world(MPI_Comm_size));

  gridcheck_array other = gridcheck_flat(offsets, rank == 0 ? 99 : GRIDCHECK_INT32, 3);
  CHECK(gridcheck_validator_run(validator, &other, &report) == GRIDCHECK_ERROR);
  CHECK_THAT(gridcheck_last_error(), ContainsSubstring("unknown type 99"));
  other.type = GRIDCHECK_INT32;
  CHECK(violations(gridcheck_validator_run(validator, &other, &report)) == 0);
  gridcheck_validator_free(validator);
  CHECK(gridcheck_validator_run(nullptr, nullptr, &report) == GRIDCHECK_ERROR);
}

TEST_CASE("patches, stencils, masks and their validator give what C++ gives") {
  const Longs extents{4, 6};
  const Longs offsets{1, 0, 0, 1};
  const Longs periodic{1};
  gridcheck_rules* rules = nullptr;
  ok(gridcheck_rules_create(2, extents.data(), 0, 1, nullptr, &rules));
  gridcheck_family pairs{};
  pairs.type = GRIDCHECK_NEIGHBORS;
  pairs.offsets = {offsets.data(), 3};
  CHECK(gridcheck_rules_add(rules, &pairs) == GRIDCHECK_ERROR);
  pairs.offsets.size = 4;
  pairs.periodic_along = {periodic.data(), 1};
  ok(gridcheck_rules_add(rules, &pairs));

  std::vector<std::int32_t> cells{0, 1, 1, 0};
  std::vector<std::uint8_t> mask(4, 7);
  const gridcheck_array array = gridcheck_flat(cells.data(), GRIDCHECK_INT32, 4);
  const gridcheck_patch patches[] = {
      {array, {0, 0}, {2, 2}, {}, gridcheck_flat(mask.data(), GRIDCHECK_UINT8, 4)},
      {array, {1, 4}, {2, 2}, {}, {}}};
  gridcheck_board board{};
  board.rules = rules;
  board.has_patches = 1;
  board.patches = patches;
  board.patch_count = 2;
  gridcheck_validator* validator = nullptr;
  CHECK(gridcheck_validator_for_board_local(&board, nullptr, &validator) == GRIDCHECK_ERROR);
  board.allows_gaps = 1;
  ok(gridcheck_validator_for_board_local(&board, nullptr, &validator));
  gridcheck_rules_free(rules);

  gridcheck_report* report = nullptr;
  ok(gridcheck_validator_run(validator, nullptr, &report));
  gridcheck_validator_free(validator);
  const Rules same =
      Rules(extents, Values(0, 1)).with(neighbors({{1, 0}, {0, 1}}).periodic_along({1}));
  const Board expected(same, {Patch{cells, {{0, 0}, {2, 2}}}, Patch{cells, {{1, 4}, {2, 2}}}});
  CHECK(as_cpp(report) == validate_local(expected.allowing_gaps()));
  CHECK(mask == std::vector<std::uint8_t>{0, 0, 1, 0});
}

TEST_CASE("device pointers reach the device's kernels, with their masks and results") {
  using support::DeviceArray;
  const DeviceArray<int> cells({1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 9});
  const gridcheck_array array =
      gridcheck_flat(cells.data, GRIDCHECK_INT32 | GRIDCHECK_ON_DEVICE, 16);
  const DeviceArray<std::uint8_t> mask(std::vector<std::uint8_t>(16, 7));
  const support::Profile profile;

  gridcheck_ids ids{array};
  ids.has_bounds = 1;
  ids.at_most = 3;
  ids.mask = mask.data;
  ids.mask_size = 16;
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate_ids_local(&ids, nullptr, &report));
  CHECK(as_cpp(report) == validate_local(Ids(cells).at_most(3)));
  CHECK(mask.to_host() ==
        std::vector<std::uint8_t>{0, 1, 1, 1, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 0});

  const RulesHandle rules = sudoku(2, 2);
  gridcheck_board board{rules.get(), array};
  const DeviceArray<std::uint8_t> status(std::vector<std::uint8_t>{7});
  gridcheck_results results{1, status.data};
  ok(gridcheck_validate_batch(&board, MPI_COMM_WORLD, nullptr, &results));
  CHECK(status.to_host()[0] == GRIDCHECK_INVALID);
  CHECK(profile.launches("gridcheck::screen::team::boards") == 1);

  board.mask = gridcheck_flat(mask.data, GRIDCHECK_UINT8 | GRIDCHECK_ON_DEVICE, 16);
  ok(gridcheck_validate(&board, MPI_COMM_WORLD, nullptr, &report));
  CHECK(as_cpp(report).violation_count() == 1);
  CHECK(mask.to_host() ==
        std::vector<std::uint8_t>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1});
}

TEST_CASE("C gives the report of C++ on a mesh") {
  const std::vector<int> nodes{1, 2, 3, 1, 2, 4, 2, 3, 4, 1, 3, 4};
  const std::vector<int> offsets{0, 3, 6, 9, 12};
  const std::vector<int> cells{0, 4};
  const Longs ids{5, 6, 7, 8, 9};
  const std::vector<float> xyz{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 2, 2};
  const auto flat = [](const std::vector<int>& numbers, std::int64_t count) {
    return gridcheck_flat(numbers.data(), GRIDCHECK_INT32, count);
  };
  std::uint8_t marks[6] = {};
  gridcheck_elements blocks[2] = {{GRIDCHECK_POLYHEDRON, flat(nodes, 12), flat(offsets, 5),
                                   flat(cells, 2), flat(nodes, 1), marks, 1},
                                  {GRIDCHECK_TRIANGLE, flat(nodes, 9), {}, {}, {}, nullptr, 0}};
  const std::int64_t allowed = GRIDCHECK_DUPLICATE;
  const gridcheck_mesh mesh{blocks,
                            1,
                            gridcheck_flat(ids.data(), GRIDCHECK_INT64, 5),
                            1,
                            gridcheck_flat(xyz.data(), GRIDCHECK_FLOAT, 15),
                            0.5,
                            blocks + 1,
                            1,
                            {&allowed, 1},
                            marks + 1,
                            5};
  const Report right =
      validate(Mesh(Elements::polyhedra(nodes, offsets, cells).with_ids({nodes.data(), 1}))
                   .with_node_ids(ids)
                   .numbered_from(1)
                   .with_coordinates(xyz, 0.5)
                   .with_boundary({Elements(Shape::triangle, {nodes.data(), 9})})
                   .allowing({Kind::duplicate}),
               MPI_COMM_WORLD);
  gridcheck_report* report = nullptr;
  ok(gridcheck_validate_mesh(&mesh, MPI_COMM_WORLD, nullptr, &report));
  CHECK(as_cpp(report) == right);
  CHECK(marks[5] == 1);
  gridcheck_validator* validator = nullptr;
  ok(gridcheck_validator_for_mesh_local(&mesh, nullptr, &validator));
  ok(gridcheck_validator_run(validator, nullptr, &report));
  CHECK(as_cpp(report).violation_count(Kind::missing_boundary) == 1);
  CHECK(marks[0] == 1);
  gridcheck_validator_free(validator);
  blocks[1].shape = GRIDCHECK_LINES;
  CHECK(gridcheck_validate_mesh(&mesh, MPI_COMM_WORLD, nullptr, &report) == GRIDCHECK_ERROR);
  CHECK_THAT(gridcheck_last_error(), ContainsSubstring("the shape 3 is unknown"));
}
