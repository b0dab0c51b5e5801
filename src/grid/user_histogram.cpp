// The histogram for its own sake, as kokkos.hpp hands it to users.
#include <numeric>
#include <optional>
#include <utility>

#include "core/fail.hpp"
#include "driver/context.hpp"
#include "grid/histogram/histogram.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

void histogram(SpaceRef space, const Board& board, int family, Ranks ranks,
               const MakeHistogram& make) {
  Options options;
  options.engine = Engine::histogram;
  const Comm comm(ranks, Comm::Use::borrow);
  const Call call(space, board, comm, options, same_operation(Operation::histogram, family));
  const Index values = call.grid.alphabet().size;

  std::optional<Workspace> workspace;
  Array result;
  Index groups = 0;
  comm.agree([&] {
    static_cast<void>(board.rules().family_name(family));  // Throws if there is none.
    groups = call.grid.family(family).count();
    if (groups > (Index{1} << 36) / values) {
      fail("a histogram of {} groups and {} values has more than 2^36 counts", groups, values);
    }
    result = make(groups, values);
    Plan plan = call.plan();
    plan.memory.table = greater(plan.memory.table, 8 * (values + 1));  // These rows are not sparse.
    workspace.emplace(*call.space, call.grid, std::move(plan));
  });

  Arena& arena = workspace->arena;
  const Memory& memory = workspace->plan.memory;
  const Index most = lesser(memory.slots, memory.table / (8 * (values + 1)));
  for (Index first = 0; first < groups; first += most) {
    const Arena::Frame frame(arena);
    const Index rows = lesser(most, groups - first);
    auto* ids = arena.take<Index>(rows);
    std::iota(arena.host(ids), arena.host(ids) + rows, first);
    arena.upload(ids, rows);
    const Members members{workspace->groups(family), ids, rows, workspace->plan.share};
    const CountTable table = count(arena, comm, members, call.block.cells, false);

    Index* counts = arena.download(table.counts, rows * values);
    comm.broadcast(counts, 8 * rows * values);
    auto* out = static_cast<Index*>(const_cast<void*>(result.data)) + first * values;
    call.space->copy(out, result.on_device, counts, false, 8 * rows * values);
    call.space->fence();
  }
}

}  // namespace gridcheck::detail
