#include "checks/grid/plan/plan.hpp"
#include <map>
#include <set>

#include "catch.hpp"
#include "checks/grid/access.hpp"
#include "checks/grid/plan/ghosts.hpp"
#include "checks/grid/plan/ownership.hpp"
#include "checks/grid/tiling.hpp"
#include "support/storage.hpp"

using namespace gridcheck;
using namespace gridcheck::detail;
using namespace support;

namespace {

/// One part for each rank.
Decomposition decomposition_of(const CompiledRules& grid, const std::vector<Part>& parts) {
  const int width = Decomposition::block_bytes(grid);
  std::vector<int> firsts(parts.size() + 1);
  std::iota(firsts.begin(), firsts.end(), 0);
  std::vector<std::byte> blocks(parts.size() * width);
  for (std::size_t i = 0; i < parts.size(); ++i)
    Decomposition::write(grid, {to_point(parts[i].offset, 0), to_point(parts[i].extents, 1)},
                         &blocks[i * width]);
  return {grid, firsts, blocks};
}

std::vector<Part> rows_of(std::int64_t side, int ranks) {
  std::vector<Part> parts(ranks);
  for (int rank = 0; rank < ranks; ++rank) parts[rank] = slice({side, side}, 0, rank, ranks);
  return parts;
}

}  // namespace

TEST_CASE("a tree finds the boxes that a search of all finds") {
  Random random(1);
  const auto some_box = [&] {
    return Region{to_point({random.below(50), random.below(50)}, 0),
                  to_point({random.below(9), random.below(9)}, 1)};
  };
  for (const int count : {0, 1, 2, 8, 9, 64, 65, 700}) {
    std::vector<Region> boxes(count);
    std::generate(boxes.begin(), boxes.end(), some_box);
    BoxTree tree;
    tree.build(count, [&](Index i) { return boxes[i]; });
    for (int trial = 0; trial < 50; ++trial) {
      const Region wanted = some_box();
      if (wanted.empty()) continue;
      std::multiset<int> found;
      std::multiset<int> expected;
      tree.view().for_each(wanted, [&](int item, const Region&) { found.insert(item); });
      for (int i = 0; i < count; ++i) {
        if (!intersect(boxes[i], wanted).empty()) expected.insert(i);
      }
      CHECK(found == expected);
    }
  }
}

TEST_CASE("each group has one owner, on up to 40 ranks") {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Puzzle puzzle = any_rules(random);
    const CompiledRules& grid = GridAccess::grid(puzzle.rules);
    const auto ranks = static_cast<int>(random.between(1, 40));
    const Decomposition patches =
        decomposition_of(grid, decompose(random, puzzle.plain.extents, ranks));
    for (int f = 0; f < grid.family_count(); ++f) {
      if (grid.family(f).is_list()) continue;
      const Region lattice{{}, grid.family(f).lattice};
      std::vector<int> times(lattice.size());
      for (int rank = 0; rank < ranks; ++rank) {
        for (const Region& region : owned_groups(grid.family(f), patches, rank)) {
          for (Index i = 0; i < region.size(); ++i) ++times.at(lattice.number(region.point(i)));
        }
      }
      CHECK(times == std::vector<int>(times.size(), 1));
    }
  }
}

TEST_CASE("a search finds the same patches inside a rank's focus and outside it") {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Extents extents{random.between(8, 40), random.between(8, 40)};
    const Rules rules =
        Rules({extents[0], extents[1]}, Values(0, 1)).with(windows({2, random.between(1, 4)}));
    const auto ranks = static_cast<int>(random.between(1, 40));
    Decomposition patches =
        decomposition_of(GridAccess::grid(rules), decompose(random, extents, ranks));
    patches.focus_on(static_cast<int>(random.below(ranks)));
    for (int trial = 0; trial < 100; ++trial) {
      const Region wanted{to_point({random.below(extents[0]), random.below(extents[1])}, 0),
                          to_point({random.between(1, 4), random.between(1, 4)}, 1)};
      std::set<int> found;
      std::set<int> expected;
      patches.for_each(wanted, [&](int patch, const Region&) { found.insert(patch); });
      for (int patch = 0; patch < ranks; ++patch) {
        if (!intersect(patches[patch], wanted).empty()) expected.insert(patch);
      }
      REQUIRE(found == expected);
    }
  }
}

TEST_CASE("a stencil is planned in a tree of a rank's neighbours, also across a periodic edge") {
  const Rules rules =
      Rules({640, 640}, Values(0, 1)).with(neighbors({{1, 0}, {0, 1}}).periodic_along({0, 1}));
  const CompiledRules& grid = GridAccess::grid(rules);
  std::vector<Part> parts(4096);
  for (int rank = 0; rank < 4096; ++rank)
    parts[rank] = {{rank / 64 * 10, rank % 64 * 10}, {10, 10}};
  Decomposition patches = decomposition_of(grid, parts);
  patches.focus_on(4095);
  GhostPlan plan(grid.family(0), patches, 4095, owned_groups(grid.family(0), patches, 4095), 100);
  REQUIRE(plan.ghosts(0).size() == 2);
  for (const Ghost& ghost : plan.ghosts(0)) {
    CHECK((ghost.rank == 63 || ghost.rank == 4032));
    CHECK(patches.tree(ghost.cells).size < 16);
  }
}

TEST_CASE("all ranks share the columns under blocks of rows, and rows do not travel") {
  const Rules rules = Rules::sudoku(128, 128);
  const CompiledRules& grid = GridAccess::grid(rules);
  for (const int ranks : {2, 32, 4096}) {
    const Decomposition patches = decomposition_of(grid, rows_of(16384, ranks));
    const auto passes = [&](int f) {
      return GhostPlan(grid.family(f), patches, 1, owned_groups(grid.family(f), patches, 1),
                       max_size)
          .passes();
    };
    CHECK(owned_groups(grid.family(1), patches, 1).at(0).size() == 16384 / ranks);
    CHECK(passes(0) == 0);
    CHECK(passes(1) == 1);
    CHECK((passes(2) == 0) == (ranks <= 128));
  }
}

TEST_CASE("a stencil asks only for the cells along edges, and only the ranks that have them") {
  const Rules rules =
      Rules({30, 30}, Values(0, 1)).with(neighbors({{1, 0}, {0, 1}}).periodic_along({0}));
  const CompiledRules& grid = GridAccess::grid(rules);
  std::vector<Part> parts(9);
  for (int rank = 0; rank < 9; ++rank) parts[rank] = {{rank / 3 * 10, rank % 3 * 10}, {10, 10}};
  const Decomposition patches = decomposition_of(grid, parts);
  const auto asked_by = [&](int rank) {
    std::map<int, Index> cells;
    GhostPlan plan(grid.family(0), patches, rank, owned_groups(grid.family(0), patches, rank), 100);
    for (const Ghost& ghost : plan.ghosts(0)) cells[ghost.rank] += ghost.cells.size();
    return cells;
  };
  CHECK(asked_by(4) == std::map<int, Index>{{5, 10}, {7, 10}});
  CHECK(asked_by(8) == std::map<int, Index>{{2, 10}});
}

TEST_CASE("by default, scratch is at most a quarter of the cells plus 64 MB") {
  for (const int box : {3, 30, 90, 160, 257, 1000}) {
    const Rules rules = Rules::sudoku(box, box);
    const CompiledRules& grid = GridAccess::grid(rules);
    for (const int ranks : {1, 2}) {
      const Decomposition patches = decomposition_of(grid, rows_of(Index{box} * box, ranks));
      for (const int threads : {1, 128}) {
        Request request;
        request.ranks = ranks;
        request.threads = threads;
        request.patches = &patches;
        request.budget = request.common_budget =
            memory_budget(grid, request, 0, 2 * patches[0].size());
        Plan plan = make_plan(grid, request);
        plan.memory.exchange = plan.message_room;
        CHECK(plan.memory.total() <= 2 * patches[0].size() / 4 + 64'000'000);
        CHECK(plan.families[1].is_fast);
      }
    }
  }
}

TEST_CASE("blocks keep their numbers in a grid of any length") {
  for (const Index length : {254L, 255L, 256L, 65'535L, 65'536L, 1L << 32, 1L << 50}) {
    const Rules rules = Rules({3, length}, Values(0, 1)).with(neighbors({{0, 1}}));
    const Decomposition patches = decomposition_of(
        GridAccess::grid(rules), {{{0, 0}, {2, length}}, {{2, length - 1}, {1, 1}}});
    CHECK(patches[0].extent == to_point({2, length}, 1));
    CHECK(patches[1].offset == to_point({2, length - 1}, 0));
  }
}
