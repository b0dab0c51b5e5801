// Patches: a periodic level beside the loop that trusts its ghost cells, a block-cyclic matrix, and
// the time that planning takes.
#include <gridcheck/gridcheck.hpp>

#include "checks/grid/access.hpp"
#include "checks/grid/plan/ghosts.hpp"
#include "checks/grid/plan/plan.hpp"
#include "harness.hpp"

namespace benchmark {

namespace {

using namespace gridcheck;
using Index = std::int64_t;

const std::vector<Indices>& faces() {
  static const std::vector<Indices> offsets{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  return offsets;
}

/// The best times of the slower rank.
std::vector<double> on_both_ranks(int rounds, const std::vector<Work>& works) {
  std::vector<double> seconds = best_seconds(rounds, works);
  MPI_Allreduce(MPI_IN_PLACE, seconds.data(), static_cast<int>(seconds.size()), MPI_DOUBLE, MPI_MAX,
                MPI_COMM_WORLD);
  return seconds;
}

void red_black(Run& run, bool is_wrong) {
  constexpr Index width = 32;
  constexpr Index padded = width + 2;
  const auto per_axis = run.size<Index>(6, 2);
  const Index side = width * per_axis;
  const Index mine = per_axis * per_axis * per_axis / 2;
  std::vector<int> cells;
  cells.reserve(mine * padded * padded * padded);
  std::vector<Patch> patches;
  for (Index p = mine * world_rank(); p < mine * (world_rank() + 1); ++p) {
    const Indices corner{p / per_axis / per_axis * width, p / per_axis % per_axis * width,
                         p % per_axis * width};
    for (Index n = 0; n < padded * padded * padded; ++n) {
      const Index i = (corner[0] + n / padded / padded + side - 1) % side;
      const Index j = (corner[1] + n / padded % padded + side - 1) % side;
      const Index k = (corner[2] + n % padded + side - 1) % side;
      cells.push_back(
          static_cast<int>((i + j + k + (is_wrong && (5 * i + 3 * j + k) % 11 == 0 ? 1 : 0)) % 2));
    }
    const int* const inner =
        &cells.back() + 1 - padded * padded * padded + (padded + 1) * padded + 1;
    patches.push_back({{inner, {width, width, width}, {padded * padded, padded, 1}},
                       {corner, {width, width, width}}});
  }
  Index expected = 0;
  const auto plain = [&] {
    int equal = 0;
    for (Index row = 0; row < mine * width * width; ++row) {
      const int* const line =
          &cells[((row / width / width * padded + row / width % width + 1) * padded + row % width +
                  1) *
                     padded +
                 1];
      for (const Index step : {Index{1}, padded, padded * padded}) {
        for (Index k = 0; k < width; ++k) equal += line[k] == line[k + step] ? 1 : 0;
      }
    }
    expected = equal;
    MPI_Allreduce(MPI_IN_PLACE, &expected, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  };
  const Board board(
      Rules({side, side, side}, Values(0, 1)).with(neighbors(faces()).periodic_along({0, 1, 2})),
      patches);
  Validator each_step(board, MPI_COMM_WORLD);
  const auto seconds = on_both_ranks(
      9, {plain,
          [&] { require(validate(board, MPI_COMM_WORLD).violation_count() == expected, "pairs"); },
          [&] { require(each_step.validate().violation_count() == expected, "pairs"); }});
  if (world_rank() != 0) return;
  const double ns = 1e9 / static_cast<double>(mine * width * width * width);
  fmt::print("red-black{}, ns per cell: plain {:.2f}, validate {:.2f}, a Validator {:.2f}\n",
             is_wrong ? ", 9% wrong" : "", seconds[0] * ns, seconds[1] * ns, seconds[2] * ns);
  run.target("validate over the plain loop", seconds[0] / seconds[1], 0.33);
  run.target("a Validator over the plain loop", seconds[0] / seconds[2], 0.5);
}

void block_cyclic(Run& run) {
  const auto width = run.size<Index>(256, 8);
  const Index n = 32 * width;
  const auto append = [n](std::vector<std::uint16_t>& cells, const Block& block) {
    for (Index r = 0; r < block.extents[0]; ++r) {
      for (Index c = 0; c < block.extents[1]; ++c)
        cells.push_back(
            static_cast<std::uint16_t>(1 + (block.offset[0] + r + block.offset[1] + c) * 2731 % n));
    }
  };
  const Block half{{n / 2 * world_rank(), 0}, {n / 2, n}};
  std::vector<std::uint16_t> in_block;
  std::vector<std::uint16_t> in_patches;
  append(in_block, half);
  in_patches.reserve(in_block.size());
  std::vector<Patch> patches;
  for (Index p = 0; p < Index{32} * 32; ++p) {
    if ((p / 32 + p) % 2 != world_rank()) continue;
    const Block block{{p / 32 * width, p % 32 * width}, {width, width}};
    append(in_patches, block);
    patches.push_back({{&in_patches.back() + 1 - width * width, width * width}, block});
  }
  const auto checks = [](const Board& board) {
    return [=] {
      require(validate(board, MPI_COMM_WORLD).status() == Status::complete, "a Latin square");
    };
  };
  const auto seconds = on_both_ranks(
      4, {checks({Rules::latin(n), in_block, half}), checks({Rules::latin(n), patches})});
  if (world_rank() != 0) return;
  fmt::print("a Latin square of side {}, ms: in two blocks {:.1f}, block-cyclic {:.1f}\n", n,
             1e3 * seconds[0], 1e3 * seconds[1]);
  run.target("speed of patches over that of blocks", seconds[0] / seconds[1], 0.5);
}

void within(Run& run, const std::string& name, double most_ms, const Work& work) {
  const double ms = 1e3 * best_seconds(3, {work})[0];
  fmt::print("{}: {:.3f} ms\n", name, ms);
  run.target(fmt::format("{} ms over that", most_ms), most_ms / ms, 1);
}

/// All that one rank does before it asks for ghosts.
void plan_row_blocks(const Rules& rules, int ranks) {
  using namespace detail;
  const CompiledRules& grid = GridAccess::grid(rules);
  std::vector<int> firsts(ranks + 1);
  std::iota(firsts.begin(), firsts.end(), 0);
  const Index bytes = Decomposition::block_bytes(grid);
  std::vector<std::byte> blocks(bytes * ranks);
  for (Index rank = 0; rank < ranks; ++rank)
    Decomposition::write(grid, {{{0, 0, 0, rank, 0}}, {{1, 1, 1, 1, ranks}}},
                         &blocks[bytes * rank]);
  Decomposition patches(grid, std::move(firsts), std::move(blocks));
  patches.focus_on(ranks / 2);
  Request request;
  request.ranks = ranks;
  request.rank = ranks / 2;
  request.patches = &patches;
  request.budget = request.common_budget = memory_budget(grid, request, 0, 0);
  patches.check(request.rank, false);
  const Plan plan = make_plan(grid, request);
  for (int f = 0; f < grid.family_count(); ++f)
    require(GhostPlan(grid.family(f), patches, request.rank, plan.families[f].groups, max_size)
                    .passes() == f,
            "passes");
}

}  // namespace

void patches(Run& run) {
  red_black(run, false);
  red_black(run, true);
  block_cyclic(run);
}

void planning(Run& run) {
  const int cells[] = {0, 1, 1, 0, 1, 0, 0, 1};
  const auto per_axis = run.size<Index>(47, 5);
  std::vector<Patch> many;
  many.reserve(per_axis * per_axis * per_axis);
  for (Index p = 0; p < per_axis * per_axis * per_axis; ++p)
    many.push_back({cells,
                    {{p / per_axis / per_axis * 2, p / per_axis % per_axis * 2, p % per_axis * 2},
                     {2, 2, 2}}});
  std::shuffle(many.begin(), many.end(), run.random);
  const auto checks = [](Index side, const std::vector<Patch>& patches) {
    const Board board(Rules({side, side, side}, Values(0, 1)).with(neighbors(faces())), patches);
    return [=] { require(validate_local(board.allowing_gaps()).valid(), "a level"); };
  };
  within(run, fmt::format("planning and checking {} patches", many.size()), 1000,
         checks(2 * per_axis, many));
  within(run, "two patches in a grid of 2^51 cells", 1, checks(1 << 17, {many[0], many[1]}));
  const int ranks = run.size(100'000, 100);
  within(run, fmt::format("planning a Latin square in row blocks for {} ranks", ranks), 20,
         [&, rules = Rules::latin(ranks)] { plan_row_blocks(rules, ranks); });
}

}  // namespace benchmark
