#include "validate/call.hpp"

#include <vector>

#include "comm/gpu.hpp"
#include "plan/ownership.hpp"
#include "rules/access.hpp"
#include "rules/fail.hpp"
#include "rules/held.hpp"

namespace gridcheck::detail {

namespace {

/// What a rank tells all others.
struct Card {
  Region block;
  Index budget = 0;
  bool has_givens = false;
  bool column_major = false;
};

Card card_of(const Grid& grid, const Held& held, const Options& options) {
  const Tile& tile = held.cells;
  const Index bytes = tile.region.size() * size_of(tile.type);
  return {tile.region, memory_budget(grid, options.memory_limit, bytes, held.on_device),
          held.has_givens, tile.is_column_major()};
}

/// All ranks read the same cards, so they throw alike.
void read_cards(const std::vector<Card>& cards, Request& request) {
  const Card* first = nullptr;
  request.budget = request.common_budget = cards[request.rank].budget;
  for (std::size_t rank = 0; rank < cards.size(); ++rank) {
    const Card& card = cards[rank];
    request.common_budget = lesser(request.common_budget, card.budget);
    if (!request.blocks.empty()) request.blocks[rank] = card.block;
    if (card.block.empty()) continue;
    if (first == nullptr) first = &card;
    if (card.has_givens != first->has_givens) fail("some ranks have givens, and others none");
    request.column_major = first->column_major;
  }
}

}  // namespace

Same same_purpose(Purpose purpose, Index detail) {
  return {mix(mix(0, static_cast<std::uint64_t>(purpose)), detail),
          "the ranks are in different calls, or give different arguments"};
}

Same same_rules(const Grid& grid) { return {grid.digest, "the rules differ between ranks"}; }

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
           Same purpose)
    : grid(Access::grid(board.rules())) {
  const bool in_blocks = Access::block(board).has_value();
  Card mine;
  std::vector<Card> cards;
  comm.agree(
      [&] {
        held = hold(board, Access::cells(board));
        mine = card_of(grid, held, options);
        space.emplace(given, held.on_device);
        choose_transport(*space, comm, options);
        cards.resize(comm.size());
        request.blocks.resize(in_blocks ? comm.size() : 0);
      },
      {purpose,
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
      is_worth_streaming(*space, held.cells, request.blocks.empty() ? comm.size() : 1);
  comm.gather(mine, cards.data());
  read_cards(cards, request);
}

Plan Call::plan() const {
  if (!request.blocks.empty()) check_tiling(grid, request.blocks, request.rank);
  return make_plan(grid, request);
}

}  // namespace gridcheck::detail
