#include "driver/context.hpp"

#include <vector>

#include "comm/gpu.hpp"
#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/local_block.hpp"
#include "grid/plan/ownership.hpp"

namespace gridcheck::detail {

namespace {

/// What a rank tells all others.
struct RankInfo {
  Region block;
  Index budget = 0;
  bool has_givens = false;
  bool column_major = false;
};

RankInfo rank_info(const CompiledRules& grid, const LocalBlock& block, const Options& options) {
  const Tile& tile = block.cells;
  const Index bytes = tile.region.size() * size_of(tile.type);
  return {tile.region, memory_budget(grid, options.memory_limit, bytes, block.on_device),
          block.has_givens, tile.is_column_major()};
}

/// All ranks read the same RankInfos, so they throw alike.
void read_rank_infos(const std::vector<RankInfo>& infos, Request& request) {
  const RankInfo* first = nullptr;
  request.budget = request.common_budget = infos[request.rank].budget;
  for (std::size_t rank = 0; rank < infos.size(); ++rank) {
    const RankInfo& info = infos[rank];
    request.common_budget = lesser(request.common_budget, info.budget);
    if (!request.blocks.empty()) request.blocks[rank] = info.block;
    if (info.block.empty()) continue;
    if (first == nullptr) first = &info;
    if (info.has_givens != first->has_givens) fail("some ranks have givens, and others none");
    request.column_major = first->column_major;
  }
}

}  // namespace

Same same_operation(Operation operation, Index detail) {
  return {mix(mix(0, static_cast<std::uint64_t>(operation)), detail),
          "the ranks are in different calls, or give different arguments"};
}

Same same_rules(const CompiledRules& grid) {
  return {grid.digest, "the rules differ between ranks"};
}

Same same_options(const Options& options) {
  const std::uint64_t engine = mix(0, static_cast<std::uint64_t>(options.engine));
  return {mix(mix(engine, options.max_violations), options.max_cells),
          "the options differ between ranks: engine, max_violations or max_cells"};
}

void choose_transport(Space& space, const Comm& comm, const Options& options) {
  if (space.on_device() && comm.size() > 1)
    space.let_mpi_use_device(gpu_awareness(options.gpu_aware_mpi).direct);
}

bool is_worth_streaming(const Space& space, const Tile& cells, int sharers) {
  return space.has_idle_device() &&
         cells.region.size() * size_of(cells.type) / sharers >= tuning().least_streamed_bytes;
}

Call::Call(SpaceRef given, const Board& board, const Comm& comm, const Options& options,
           Same operation)
    : grid(Access::grid(board.rules())) {
  const bool in_blocks = Access::block(board).has_value();
  RankInfo mine;
  std::vector<RankInfo> infos;
  comm.agree(
      [&] {
        block = local_block(board, Access::cells(board));
        mine = rank_info(grid, block, options);
        space.emplace(given, block.on_device);
        choose_transport(*space, comm, options);
        infos.resize(comm.size());
        request.blocks.resize(in_blocks ? comm.size() : 0);
      },
      {operation,
       same_rules(grid),
       same_options(options),
       {(in_blocks ? 1U : 0U) + (Access::array(Access::cells(board)).on_device ? 2U : 0U),
        "some ranks hold a block and others the whole grid, or some cells are on the device and "
        "others not"}});

  request.engine = options.engine;
  request.rank = comm.rank();
  request.ranks = comm.size();
  request.threads = space->threads();
  request.on_device = space->on_device();
  request.streams =
      is_worth_streaming(*space, block.cells, request.blocks.empty() ? comm.size() : 1);
  comm.gather(mine, infos.data());
  read_rank_infos(infos, request);
}

Plan Call::plan() const {
  if (!request.blocks.empty()) check_tiling(grid, request.blocks, request.rank);
  return make_plan(grid, request);
}

}  // namespace gridcheck::detail
