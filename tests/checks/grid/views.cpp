#include <gridcheck/kokkos.hpp>

#include "catch.hpp"
#include "exec/start.hpp"
#include "support/classic.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

/// A View in the default memory space with these numbers, and a border of ghost cells.
template <class Layout>
Kokkos::View<int**, Layout> make_view(const Numbers& numbers, const Extents& extents, int ghosts) {
  detail::start_kokkos();
  const std::int64_t border = 2L * ghosts;
  Kokkos::View<int**, Layout> view("cells", extents[0] + border, extents[1] + border);
  const auto host = Kokkos::create_mirror_view(view);
  Kokkos::deep_copy(host, -5);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    host(ghosts + i / extents[1], ghosts + i % extents[1]) = static_cast<int>(numbers[i]);
  }
  Kokkos::deep_copy(view, host);
  return view;
}

}  // namespace

TEMPLATE_TEST_CASE("a subview leaves out ghost cells", "", Kokkos::LayoutLeft,
                   Kokkos::LayoutRight) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Puzzle puzzle = sudoku(random, 2, 3 + 3 * (seed % 7));
    const Extents& grid = puzzle.plain.extents;
    Numbers cells = spoil(random, puzzle.plain, puzzle.cells);
    for (Number& cell : cells) cell = static_cast<int>(cell);
    const Part part = decompose(random, grid, world_size())[world_rank()];
    const auto view = make_view<TestType>(part.cut(cells, grid), part.extents, 2);
    const auto inner = [&](int axis) {
      return Kokkos::pair<std::int64_t, std::int64_t>(2, 2 + part.extents[axis]);
    };
    const Board board(puzzle.rules, Kokkos::subview(view, inner(0), inner(1)), part.block());

    const std::string expected = oracle::text(oracle::check(puzzle.plain, cells));
    const Kokkos::DefaultExecutionSpace space;
    CHECK(oracle::text(validate(board, MPI_COMM_WORLD)) == expected);
    CHECK(oracle::text(validate(space, board, MPI_COMM_WORLD)) == expected);
    CHECK(oracle::text(Validator(space, board, MPI_COMM_WORLD).validate()) == expected);
    if (world_size() == 1) CHECK(oracle::text(Validator(space, board, {}).validate()) == expected);
  }
}

TEMPLATE_TEST_CASE("a batch and its statuses may be Views", "", Kokkos::LayoutLeft,
                   Kokkos::LayoutRight) {
  Numbers cells;
  for (int board = 0; board < 100; ++board) {
    for (const int cell : classic()) cells.push_back(cell);
  }
  cells[81L * 70] = 8;
  const Kokkos::View<const int**, TestType> view = make_view<TestType>(cells, {100, 81}, 0);
  const Kokkos::View<Status*> statuses("statuses", 100);
  const Tally tally =
      validate_local(Kokkos::DefaultExecutionSpace(), Batch(Rules::sudoku(3, 3), view), statuses);
  CHECK(tally.partial == 99);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), statuses);
  for (int board = 0; board < 100; ++board) {
    CHECK(host(board) == (board == 70 ? Status::invalid : Status::partial));
  }
}

TEST_CASE("a temporary View that owns its cells is refused") {
  const Board board(Rules::latin(2), make_view<Kokkos::LayoutRight>({1, 2, 2, 1}, {2, 2}, 0));
  CHECK_THROWS_WITH(validate(board, MPI_COMM_WORLD), ContainsSubstring("was a temporary"));
}

TEST_CASE("a View that has been resized or freed is refused") {
  detail::start_kokkos();
  for (const bool is_resized : {false, true}) {
    Kokkos::View<int*> ids("ids", 4);
    // Neither the other Validator nor the subview may pass for an owner.
    Validator whole(Ids(ids).any_number(), MPI_COMM_WORLD);
    Validator part(Ids(Kokkos::subview(ids, std::pair(1, 3))).within(Ids(ids)), MPI_COMM_WORLD);
    CHECK(whole.validate().valid());
    CHECK(part.validate().valid());
    if (is_last() && is_resized) Kokkos::resize(ids, 5);
    if (is_last() && !is_resized) ids = Kokkos::View<int*>("others", 4);
    CHECK_THROWS_WITH(whole.validate(), ContainsSubstring("resized or freed"));
    CHECK_THROWS_WITH(part.validate(), ContainsSubstring("resized or freed"));
  }
}

TEST_CASE("rules take a View in the order of its indices") {
  detail::start_kokkos();
  const Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace> labels("labels", 2, 3);
  for (int i = 0; i < 6; ++i) labels(i / 3, i % 3) = i;
  CHECK(Integers(labels).values == std::vector<std::int64_t>{0, 1, 2, 3, 4, 5});
}

TEST_CASE("the histogram is a View of count(group, value) on every rank") {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Puzzle puzzle = any_rules(random);
    const oracle::Rules& plain = puzzle.plain;
    if (plain.last - plain.first > 1000) continue;
    const Numbers cells = spoil(random, plain, puzzle.cells);
    const Part part = decompose(random, plain.extents, world_size())[world_rank()];
    const Stored stored = store(random, part.cut(cells, plain.extents), part.extents);
    const Board board(puzzle.rules, stored.cells, part.block());

    for (int f = 0; f < puzzle.rules.family_count(); ++f) {
      const auto counts = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(),
                                                              histogram(board, f, MPI_COMM_WORLD));
      std::vector<std::int64_t> expected;
      for (const oracle::Group& group : plain.families[f].groups) {
        for (Number value = plain.first; value <= plain.last; ++value) {
          const auto holds_it = [&](std::int64_t cell) { return cells[cell] == value; };
          expected.push_back(std::count_if(group.begin(), group.end(), holds_it));
        }
      }
      CHECK(counts.extent(0) == plain.families[f].groups.size());
      CHECK(std::vector<std::int64_t>(counts.data(), counts.data() + counts.size()) == expected);
    }
  }
}

TEST_CASE("a histogram that does not exist, or is too large, is refused") {
  const std::vector<int> cells = classic();
  const Board board(Rules::sudoku(3, 3), cells);
  CHECK(histogram_local(Kokkos::DefaultHostExecutionSpace(), board, 1)(0, 8 - 1) == 1);
  CHECK_THROWS_WITH(histogram(board, 3, MPI_COMM_WORLD), ContainsSubstring("no family 3"));
  const Board huge(Rules({81}, Values(0, std::int64_t{1} << 50)).with(lines(0)), cells);
  CHECK_THROWS_WITH(histogram_local(huge, 0), ContainsSubstring("more than 2^36"));
}
