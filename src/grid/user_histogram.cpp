// The histogram for its own sake, as kokkos.hpp hands it to users.
#include <numeric>
#include <optional>
#include <utility>

#include "core/fail.hpp"
#include "grid/histogram/histogram.hpp"
#include "grid/setup.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

void histogram(SpaceRef space, const Board& board, int family, Ranks ranks,
               const MakeHistogram& make) {
  Options options;
  options.engine = Engine::histogram;
  Context context(space, ranks, options);
  const Comm& comm = context.comm();
  const BoardSetup setup(context, board, Operation::histogram, family);
  const Index values = setup.grid.alphabet().size;

  std::optional<Workspace> workspace;
  Array result;
  Index groups = 0;
  context.agree([&] {
    groups = setup.grid.existing_family(family).count();
    if (groups > (Index{1} << 36) / values) {
      fail("a histogram of {} groups and {} values has more than 2^36 counts", groups, values);
    }
    result = make(groups, values);
    Plan plan = setup.plan();
    plan.memory.table = greater(plan.memory.table, 8 * (values + 1));  // These rows are not sparse.
    workspace.emplace(context.space(), setup.grid, std::move(plan));
  });

  context.end_setup();
  const Phase phase("gridcheck::execute");
  Arena& arena = workspace->arena;
  const Memory& memory = workspace->plan.memory;
  const Index most = lesser(memory.slots, memory.table / (8 * (values + 1)));
  for (Index first = 0; first < groups; first += most) {
    const Arena::Frame frame(arena);
    const Index rows = lesser(most, groups - first);
    auto* ids = arena.take<Index>(rows);
    std::iota(arena.host(ids), arena.host(ids) + rows, first);
    context.attempt([&] { arena.upload(ids, rows); });
    const Members members{workspace->groups(family), ids, rows, workspace->plan.share};
    const CountTable table = count(arena, comm, members, setup.block.cells, false);

    context.attempt([&] { arena.download(table.counts, rows * values); });
    Index* const counts = arena.host(table.counts);
    comm.broadcast(counts, 8 * rows * values);
    auto* out = static_cast<Index*>(const_cast<void*>(result.data)) + first * values;
    context.agree([&] {
      context.space().copy(out, result.on_device, counts, false, 8 * rows * values);
      context.space().fence();
    });
  }
}

}  // namespace gridcheck::detail
