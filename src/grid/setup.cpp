#include "grid/setup.hpp"

#include <vector>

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

/// All ranks read the same, so they throw alike.
void read_rank_infos(const std::vector<RankInfo>& infos, Request& request) {
  const RankInfo* first = nullptr;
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
  std::vector<RankInfo> infos;
  std::vector<Region> blocks;
  context.begin(
      operation,
      [&] {
        block = local_block(board, Access::cells(board));
        memory_budget(grid, context.options.memory_limit, bytes_of(block.cells), on_device);
        infos.resize(comm.size());
        blocks.resize(in_blocks ? comm.size() : 0);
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
  request.blocks = std::move(blocks);
  // Ranks that all hold the whole grid divide the work.
  request.streams &=
      in_blocks || bytes_of(block.cells) / comm.size() >= tuning().least_streamed_bytes;
  comm.gather(
      RankInfo{block.cells.region, request.budget, block.has_givens, block.cells.is_column_major()},
      infos.data());
  read_rank_infos(infos, request);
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
