// Fails the k-th allocation of one rank, for every k, alone or with all later ones. No rank may
// hang, all must have the same outcome, and the communicator must stay usable. On a device, the
// same goes for each launch, copy and fence.
#include <gridcheck/gridcheck.h>

#include <algorithm>
#include <functional>

#include "catch.hpp"
#include "support/allocations.hpp"
#include "support/failing_device.hpp"
#include "support/profile.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

/// `call` returns a number that stands for its result, and allocates only inside the library.
void survives_each_failure(const std::function<std::int64_t()>& call) {
  if (Placed::current.on_device) reports_each_device_failure(call);
  const FailingArenas arenas;
  for (int trial = 0; trial < 2 * world_size(); ++trial) {
    const int victim = trial / 2;
    failure_lasts = trial % 2 == 1;
    std::int64_t results[2] = {INT64_MIN, INT64_MIN};  // The highest, and the lowest negated.
    std::int64_t failures = 0;
    for (std::int64_t k = 0;; ++k) {
      allocations_until_failure = world_rank() == victim ? k : -1;
      bool threw = false;
      try {
        const std::int64_t result = call();
        results[0] = std::max(results[0], result);
        results[1] = std::max(results[1], -result);
      } catch (const std::exception&) {
        threw = true;
      }
      const bool failed = allocations_until_failure.exchange(-1) == struck;
      std::int64_t votes[] = {threw ? 1 : 0, failed ? 1 : 0};
      MPI_Allreduce(MPI_IN_PLACE, votes, 2, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
      CAPTURE(trial, k);
      REQUIRE((votes[0] == 0 || (votes[0] == world_size() && votes[1] == 1)));
      failures += threw ? 1 : 0;
      if (votes[1] == 0) break;
    }
    CHECK(failures > 0);
    CHECK(results[0] == -results[1]);  // A call that got over a failure has the right answer.
  }
}

Placement any_memory() { return {GENERATE(false, true), false, {}}; }

}  // namespace

TEST_CASE("boards survive each failed allocation") {
  const Placed placed(any_memory());
  detail::Tuning tuning;
  tuning.preferred_route =
      GENERATE(detail::Route::counts, detail::Route::keys, detail::Route::cells);
  const Forced forced(tuning);
  Random random(1);
  Puzzle puzzle = sudoku(random, 2, 3);
  const Part part = slice({6, 6}, 0, world_rank(), world_size());
  const Stored complete = store(random, part.cut(puzzle.cells, {6, 6}), part.extents);
  puzzle.cells[0] = puzzle.cells[35] = 99;
  puzzle.cells[1] = puzzle.cells[2];
  const Stored wrong = store(random, part.cut(puzzle.cells, {6, 6}), part.extents);
  const Board right(puzzle.rules, complete.cells, part.block());
  const Board board(puzzle.rules.with(diagonals()), wrong.cells, part.block());
  const Board sparse(Rules({6, 6}, Values(1, 1 << 30)).with(columns()), wrong.cells, part.block());

  survives_each_failure([&] { return validate(board, MPI_COMM_WORLD).violation_count(); });
  survives_each_failure([&] { return validate(sparse, MPI_COMM_WORLD).violation_count(); });
  survives_each_failure([&] { return probably_complete(right, MPI_COMM_WORLD); });
  survives_each_failure([&] { return scratch_bytes(board, MPI_COMM_WORLD); });
  survives_each_failure(
      [&] { return Validator(board, MPI_COMM_WORLD).validate().violation_count(); });
  Validator kept(board, MPI_COMM_WORLD);
  survives_each_failure([&] { return kept.validate().violation_count(); });

  std::vector<std::int64_t> counts(36);
  const detail::MakeHistogram make = [&](auto, auto) {
    return detail::Array{counts.data(), 36, 1};
  };
  survives_each_failure([&] {
    detail::histogram({}, board, 1, MPI_COMM_WORLD, make);
    return counts[7];
  });
}

TEST_CASE("batches survive each failed allocation") {
  const Placed placed(any_memory());
  const Stored cells = place(std::vector<int>{1, 2, 2, 1, 1, 1, 2, 2});
  const Batch batch(Rules::latin(2), cells.cells);
  std::vector<std::int64_t> counts(2);
  survives_each_failure([&] {
    return validate(batch, Results().with_violation_counts(counts), MPI_COMM_WORLD).invalid;
  });
}

TEST_CASE("IDs, comparisons and graphs survive each failed allocation") {
  const Placed placed(any_memory());
  Options options;
  options.engine = GENERATE(Engine::automatic, Engine::histogram);
  const std::int64_t step = GENERATE(1L, 1L << 40);
  const Stored stored = place(std::vector<std::int64_t>{3 * step, (world_rank() + 5) * step, -1});
  const Ids ids = Ids(stored.cells).exactly(0, 20 * step);
  options.max_violations = 30;
  std::uint8_t host_marks[3];
  DeviceArray<std::uint8_t> marks({0, 0, 0});
  const Output<std::uint8_t> mask =
      Placed::current.on_device ? Output<std::uint8_t>(marks) : Output<std::uint8_t>(host_marks, 3);
  const Stored field = place(std::vector<int>{world_rank(), 1, 2});
  const Stored offsets = place(std::vector<int>{0, 1, 3, 3});
  const Stored names = place(std::vector<int>{world_rank(), 5 + world_rank(), 9 + world_rank()});
  const auto survives = [&](const auto& subject) {
    survives_each_failure(
        [&] { return validate(subject, MPI_COMM_WORLD, options).violation_count(); });
    const auto marking = subject.marking(mask);
    survives_each_failure(
        [&] { return Validator(marking, MPI_COMM_WORLD, options).validate().violation_count(); });
  };
  survives(ids);
  if (step > 1) return;
  survives(Ids(stored.cells).within(Ids(field.cells)));
  survives(Ids(stored.cells).same_as(Ids(field.cells)));
  survives(Ids(stored.cells).agreeing_on(field.cells));
  survives(Graph(offsets.cells, stored.cells).with_ids(names.cells));
}

TEST_CASE("colourings survive each failed allocation") {
  const Placed placed(any_memory());
  const int n = 2 * world_size();
  const int v = 2 * world_rank();
  const Stored offsets = place(std::vector<int>{0, 1, 2});
  const Stored neighbors = place(std::vector<int>{v + 1, (v + 2) % n});
  const Stored ids = place(std::vector<int>{v + 1, v});
  const Stored colors = place(std::vector<int>{1, 1});
  // IDs that interleave, densely or not, need each kind of directory.
  const std::int64_t step = GENERATE(1L, 1L << 40);
  const Stored mixed =
      place(std::vector<std::int64_t>{world_rank() * step, (n - 1 - world_rank()) * step});
  const Stored next = place(std::vector<std::int64_t>{step, 0});
  std::uint8_t host_marks[2];
  DeviceArray<std::uint8_t> marks({0, 0});
  const Output<std::uint8_t> mask =
      Placed::current.on_device ? Output<std::uint8_t>(marks) : Output<std::uint8_t>(host_marks, 2);
  const Graph graph(offsets.cells, neighbors.cells);
  const Coloring plain(graph, colors.cells);
  for (const Coloring& coloring :
       {plain, plain.at_distance(2).uncolored(0), plain.partial_distance_2(),
        Coloring(graph.with_ids(ids.cells), colors.cells),
        Coloring(Graph(offsets.cells, next.cells).with_ids(mixed.cells), colors.cells)}) {
    for (const Engine engine : {Engine::automatic, Engine::histogram}) {
      survives_each_failure([&] {
        return validate(coloring.marking(mask), MPI_COMM_WORLD, {engine}).violation_count();
      });
    }
    survives_each_failure(
        [&] { return Validator(coloring, MPI_COMM_WORLD).validate().violation_count(); });
  }
}

TEST_CASE("meshes survive each failed allocation") {
  const Placed placed(any_memory());
  // Two triangles that overlap, with a seam against the next rank's and a node in common.
  const int x = world_rank();
  const Stored nodes = place(std::vector<int>{0, 1, 2, 0, 1, 3});
  const Stored ids = place(std::vector<int>{3 * x, 3 * x + 1, 3 * x + 2, 99});
  const Stored xy = place(std::vector<int>{x, 0, x + 1, 0, x, 1, 0, 1}, 0, {4, 2}, {2, 1});
  const Mesh mesh = Mesh(Elements(Shape::triangle, nodes.cells))
                        .with_node_ids(ids.cells)
                        .with_coordinates(xy.cells);
  const Options options{Engine::automatic, 3};
  survives_each_failure(
      [&] { return Validator(mesh, MPI_COMM_WORLD, options).validate().violation_count(); });
}

TEST_CASE("solving survives each failed allocation") {
  const std::vector<int> cells{1, 0, 0, 0};
  const Rules rules = Rules::latin(2);
  survives_each_failure([&] { return solve(Board(rules, cells), MPI_COMM_WORLD).count; });
  survives_each_failure([&] { return solve(Batch(rules, cells), MPI_COMM_WORLD)[0].count; });
}

TEST_CASE("C survives each failed allocation, and every rank says what it was") {
  int other_codes = 0;
  const auto check = [&](int code) {
    if (code == GRIDCHECK_OK) return;
    other_codes += code != GRIDCHECK_OUT_OF_MEMORY ? 1 : 0;
    throw std::exception();
  };
  const std::int32_t numbers[] = {7, 7};
  gridcheck_ids ids{};
  ids.ids = gridcheck_flat(numbers, GRIDCHECK_INT32, 2);
  survives_each_failure([&] {
    gridcheck_report* report = nullptr;
    check(gridcheck_validate_ids(&ids, MPI_COMM_WORLD, nullptr, &report));
    gridcheck_summary summary{};
    gridcheck_report_summary(report, &summary);
    gridcheck_report_free(report);
    return summary.violation_count;
  });

  gridcheck_rules* rules = nullptr;
  gridcheck_rules_latin(2, &rules);
  const std::int32_t cells[] = {1, 0, 0, 0};
  gridcheck_board board{};
  board.rules = rules;
  board.cells = gridcheck_flat(cells, GRIDCHECK_INT32, 4);
  survives_each_failure([&] {
    gridcheck_solutions* solutions = nullptr;
    check(gridcheck_solve(&board, MPI_COMM_WORLD, nullptr, &solutions));
    gridcheck_solution solution{};
    gridcheck_solutions_get(solutions, 0, &solution);
    gridcheck_solutions_free(solutions);
    return solution.count;
  });
  gridcheck_rules_free(rules);
  CHECK(other_codes == 0);
}
