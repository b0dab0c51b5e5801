#include "catch.hpp"
#include "core/access.hpp"
#include "grid/plan/merge.hpp"
#include "grid/plan/ownership.hpp"
#include "support/storage.hpp"

using namespace gridcheck;
using namespace gridcheck::detail;
using namespace support;

namespace {

Request request_for(const CompiledRules& grid, const std::vector<Part>& parts, int rank) {
  Request request;
  request.rank = rank;
  request.ranks = static_cast<int>(parts.size());
  request.blocks = Blocks(request.ranks, static_cast<int>(grid.extents.size()));
  for (int other = 0; other < request.ranks; ++other)
    request.blocks.set(other,
                       {to_point(parts[other].offset, 0), to_point(parts[other].extents, 1)});
  request.budget = memory_budget(grid, 0, 2 * request.blocks[rank].size(), false);
  request.common_budget = request.budget;
  return request;
}

Plan plan_rows(int box, int ranks, int threads = 1) {
  const Rules rules = Rules::sudoku(box, box);
  std::vector<Part> parts(ranks);
  for (int rank = 0; rank < ranks; ++rank)
    parts[rank] = slice({box * box, box * box}, 0, rank, ranks);
  Request request = request_for(Access::grid(rules), parts, 0);
  request.threads = threads;
  return make_plan(Access::grid(rules), request);
}

}  // namespace

TEST_CASE("each box lies within one block or in one region of shared groups") {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Puzzle puzzle = any_rules(random);
    const CompiledRules& grid = Access::grid(puzzle.rules);
    const auto ranks = static_cast<int>(random.between(1, 40));
    const auto blocks = request_for(grid, decompose(random, puzzle.plain.extents, ranks), 0).blocks;
    for (const auto& family : grid.families) {
      if (family->is_list()) continue;
      std::vector<Region> regions = boxes_across(blocks, family->shape);
      for (int rank = 0; rank < ranks; ++rank)
        regions.push_back(boxes_within(blocks[rank], family->shape));
      std::vector<int> times(family->count());
      for (const Region& region : regions) {
        for (Index i = 0; i < region.size(); ++i) {
          ++times.at(Region{{}, family->lattice}.number(region.point(i)));
        }
      }
      CHECK(times == std::vector<int>(family->count(), 1));
    }
  }
}

TEST_CASE("few ranks merge bits, many send cells, and groups within a block do not travel") {
  for (const int ranks : {2, 8, 32, 4096}) {
    const Plan plan = plan_rows(128, ranks);
    CHECK(plan.families[0].route == Route::none);
    CHECK(plan.families[1].route == (ranks < 16 ? Route::bits : Route::cells));
    CHECK((plan.families[2].route == Route::none) == (ranks <= 128));
  }
}

TEST_CASE("by default, scratch is at most a quarter of the cells plus 64 MB") {
  for (const int box : {3, 30, 90, 160, 257, 1000}) {
    for (const int ranks : {1, 2}) {
      for (const int threads : {1, 128}) {
        const Plan plan = plan_rows(box, ranks, threads);
        CHECK(scratch_bytes(plan, false) <= 2 * plan.share.size() / 4 + 64'000'000);
        CHECK(plan.families[1].screened);
      }
    }
  }
}
