#include "grid/setup.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/local_block.hpp"
#include "grid/plan/ownership.hpp"

namespace gridcheck::detail {

namespace {

/// What a rank tells all others, in the spare word of its Blocks.
struct RankInfo {
  std::uint64_t budget : 61;
  std::uint64_t has_cells : 1;
  std::uint64_t has_givens : 1;
  std::uint64_t column_major : 1;
};
static_assert(sizeof(RankInfo) == sizeof(Index));

/// All ranks read the same, so they throw alike.
void read_rank_infos(const Blocks& blocks, Request& request) {
  std::optional<RankInfo> first;
  for (int rank = 0; rank < blocks.size(); ++rank) {
    RankInfo info{};
    std::memcpy(&info, blocks.row(rank), sizeof info);
    request.common_budget = lesser(request.common_budget, static_cast<Index>(info.budget));
    if (!info.has_cells) continue;
    if (!first) first = info;
    if (info.has_givens != first->has_givens) fail("some ranks have givens, and others none");
    request.column_major = first->column_major;
  }
}

Index bytes_of(const Tile& cells) { return cells.region.size() * size_of(cells.type); }

}  // namespace

Request request_for(const CompiledRules& grid, const LocalBlock& block, const Space& space,
                    const Options& options) {
  Request request;
  request.engine = options.engine;
  request.threads = space.threads();
  request.on_device = space.on_device();
  request.streams =
      space.has_idle_device() && bytes_of(block.cells) >= tuning().least_streamed_bytes;
  request.budget = request.common_budget =
      memory_budget(grid, options.memory_limit, bytes_of(block.cells), space.on_device());
  return request;
}

BoardSetup::BoardSetup(Context& context, const Board& board, Operation operation, int family)
    : grid(Access::grid(board.rules())) {
  const Comm& comm = context.comm();
  const bool in_blocks = Access::block(board).has_value();
  const bool on_device = Access::array(Access::cells(board)).on_device;
  Blocks mine;
  Blocks blocks;
  context.begin(
      operation,
      [&] {
        block = local_block(board, Access::cells(board));
        memory_budget(grid, context.options.memory_limit, bytes_of(block.cells), on_device);
        const int grid_axes = in_blocks ? static_cast<int>(grid.extents.size()) : 0;
        mine = Blocks(1, grid_axes);
        blocks = Blocks(comm.size(), grid_axes);
        return on_device;
      },
      same_rules(grid), context.same_options(),
      {mix(family, (in_blocks ? 1U : 0U) << 30U | (on_device ? 1U : 0U) << 31U),
       "some ranks hold a block and others the whole grid, some cells are on the device and others "
       "not, or the families differ"});

  request = request_for(grid, block, context.space(), context.options);
  request.fingerprints = operation == Operation::fingerprint;
  request.rank = comm.rank();
  request.ranks = comm.size();
  // Ranks that all hold the whole grid divide the work.
  request.streams &=
      in_blocks || bytes_of(block.cells) / comm.size() >= tuning().least_streamed_bytes;

  constexpr std::uint64_t most_budget = (std::uint64_t{1} << 61U) - 1;
  const RankInfo info{std::min<std::uint64_t>(request.budget, most_budget) & most_budget,
                      !block.cells.region.empty(), block.has_givens, block.cells.is_column_major()};
  mine.set(0, block.cells.region);
  std::memcpy(mine.row(0), &info, sizeof info);
  comm.gather_bytes(mine.row(0), blocks.row(0), 8 * blocks.width());
  read_rank_infos(blocks, request);
  if (in_blocks) request.blocks = std::move(blocks);
}

BoardSetup::BoardSetup(Context& context, const Rules& rules, const Tile& cells,
                       const GroupSelection& selection)
    : grid(Access::grid(rules)), block{cells, {}} {
  context.begin(Operation::board, [] { return false; }, {});
  request = request_for(grid, block, context.space(), context.options);
  request.selection = &selection;
}

Plan BoardSetup::plan() const {
  if (!request.blocks.empty()) check_tiling(grid, request.blocks, request.rank);
  return make_plan(grid, request);
}

}  // namespace gridcheck::detail
