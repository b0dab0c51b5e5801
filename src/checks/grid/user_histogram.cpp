// The histogram for its own sake, as kokkos.hpp hands it to users.
#include <numeric>
#include <optional>

#include "checks/grid/histogram/histogram.hpp"
#include "checks/grid/local.hpp"
#include "checks/grid/setup.hpp"
#include "checks/grid/workspace.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

void histogram(SpaceRef space, const Board& board, int family, Ranks ranks,
               const MakeHistogram& make) {
  Options options;
  options.engine = Engine::histogram;
  Context context(space, ranks, options);
  const Comm& comm = context.comm();
  BoardSetup setup(context, board, Operation::histogram, family);
  const Index values = setup.grid.alphabet().size;

  std::optional<Workspace> workspace;
  Array result;
  Index groups = 0;
  context.agree([&] {
    groups = setup.grid.existing_family(family).per_board();
    if (groups > (Index{1} << 36) / values) {
      fail("a histogram of {} groups and {} values has more than 2^36 counts", groups, values);
    }
    result = make(groups, values);
    setup.make_plan();
    Index& table = setup.plan.memory.table;
    table = greater(table, 8 * (values + 1));  // These rows are not sparse.
    setup.cells.upload(context.space());
    workspace.emplace(context.budget(), setup.grid, setup.request, setup.plan, setup.cells);
  });

  context.end_setup();
  const Phase phase("gridcheck::execute");
  const Same boards = same_boards(comm, *workspace, setup.request);
  Arena& arena = workspace->arena;
  const Memory& memory = workspace->plan.memory;
  const Index most = lesser(memory.slots, memory.table / (8 * (values + 1)));
  for (Index first = 0; first < groups; first += most) {
    const Arena::Frame frame(arena);
    const Index rows = lesser(most, groups - first);
    auto* ids = arena.take<Index>(rows);
    std::iota(arena.host(ids), arena.host(ids) + rows, first);
    context.attempt([&] { arena.upload(ids, rows); });
    const Index largest = workspace->groups(family).largest;
    const Members members{workspace->groups(family),
                          {setup.cells.own().in_space()},
                          ids,
                          rows,
                          largest,
                          1 + lesser(largest, setup.plan.cells) / run_length(context.space())};
    const CountTable table = take_table(arena, comm, members, false);
    context.attempt([&] { add_cells(context.space(), members, table); });
    merge_counts(arena, comm, table, true);
    auto* out = static_cast<Index*>(const_cast<void*>(result.data)) + first * values;
    comm.agree(
        [&] {
          context.space().copy(out, result.on_device, table.counts, context.space().on_device(),
                               8 * rows * values);
          context.space().fence();
        },
        {boards});
  }
}

}  // namespace gridcheck::detail
