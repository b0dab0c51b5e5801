// The public calls. Puzzles go to rank 0, which manages the search, and answers come back.
#include <algorithm>
#include <cstring>
#include <utility>

#include <gridcheck/solve.hpp>

#include "checks/grid/access.hpp"
#include "checks/grid/local_block.hpp"
#include "checks/grid/setup.hpp"
#include "comm/distributor.hpp"
#include "core/fail.hpp"
#include "driver/context.hpp"
#include "solver/model.hpp"
#include "solver/search_coordinator.hpp"
#include "tasks/task_farm.hpp"

namespace gridcheck {

const char* to_string(Answer answer) {
  constexpr const char* names[] = {"invalid", "none", "solved", "unknown"};
  return names[static_cast<int>(answer)];
}

namespace detail {
namespace {

using namespace solver;

/// Collective. Returns this rank's cells, which `hold` gives.
std::vector<LocalBlock> agree_on(Context& context, const Rules& rules, Index limit,
                                 const SolveOptions& options, bool is_batch,
                                 FunctionRef<void(std::vector<LocalBlock>&)> hold) {
  std::vector<LocalBlock> blocks;
  std::uint64_t digest = 0;
  std::memcpy(&digest, &options.time_limit, sizeof digest);
  digest = mix(mix(mix(mix(0, digest), limit), static_cast<int>(options.schedule)), options.seed);
  context.begin(Operation::solve,
                [&] {
                  if (limit < 1) fail("the limit must be at least 1, not {}", limit);
                  if (!(options.time_limit >= 0)) fail("the time limit must be 0 or more");
                  if (options.frontier < 0 || options.frontier > 1 << 20)
                    fail("the frontier must be from 0 to 2^20");
                  require_solvable_size(GridAccess::grid(rules));
                  hold(blocks);
                  for (const LocalBlock& block : blocks) {
                    if (block.on_device) fail("the solver needs cells in host memory");
                    if (block.has_givens)
                      fail("the solver takes the cells as the givens, and no others beside them");
                  }
                  return false;
                },
                {is_batch ? 1U : 0U, "the ranks are in different calls"},
                same_rules(GridAccess::grid(rules)),
                {mix(digest, options.frontier), "the limit or the options differ between ranks"});
  context.end_setup();
  return blocks;
}

Codes codes_of(const Tile& tile, const CompiledRules& grid) {
  const std::vector<bool> covered = covered_cells(grid);
  Codes codes;
  codes.reserve(tile.region.size());
  Point cell = tile.region.offset;
  for (Index board = 0; board < tile.region.extent[0]; ++board) {
    for (const bool counts : covered) {
      codes.push_back(static_cast<Code>(counts ? tile.code(cell) : 0));
      tile.region.advance(cell);
    }
  }
  return codes;
}

/// Collective. Rank 0 has the puzzles, and gets their answers. Throws the same Error on all ranks.
Answers search(const Context& context, Ranks ranks, const Rules& rules, const Codes& puzzles,
               const SearchCoordinator::Goal& goal) {
  const Phase phase("gridcheck::search");
  tasks::TaskFarm farm(ranks);
  const auto runner = [&](std::string_view) {
    return solver_runner([&](std::string_view) { return rules; });
  };
  Answers all;
  const auto manage = [&] {
    const auto most = static_cast<std::size_t>(PuzzleBatch::size_for(rules) * rules.cell_count());
    auto next = puzzles.begin();
    const auto source = [&]() -> std::optional<PuzzleBatch> {
      const auto first =
          std::exchange(next, next + std::min<std::size_t>(most, puzzles.end() - next));
      return first == next ? std::nullopt : std::optional(PuzzleBatch{{}, rules, {first, next}});
    };
    const auto append = [](auto& to, const auto& more) {
      to.insert(to.end(), more.begin(), more.end());
    };
    SearchCoordinator coordinator(goal, source, [&](const PuzzleBatch& batch) {
      append(all.answers, batch.out.answers);
      append(all.counts, batch.out.counts);
      append(all.solutions.codes, batch.out.solutions.codes);
    });
    farm.manage(coordinator.job(), runner({}));
    coordinator.finish();
  };
  if (farm.is_manager()) {
    try {
      context.attempt(manage);
    } catch (...) {  // Such as Interrupted: the others must not be left serving.
      farm.stop_workers(1);
      throw;
    }
    farm.stop_workers(0);
  } else if (farm.serve(runner) != 0) {
    throw Error("the search was interrupted on rank 0");
  }
  context.agree([] {});
  return all;
}

/// Moves `width` elements per board. Collective.
template <class T>
std::vector<T> moved(const Comm& comm, Distributor& boards, std::vector<T> sent, Index width) {
  if (comm.size() == 1) return sent;
  std::vector<T> received;
  comm.agree([&] { received.resize(boards.received() * width); });
  boards.move(sent.data(), received.data(), width * Index{sizeof(T)});
  return received;
}

/// `held(cell)` is what a cell in no group held.
Solution solution_of(const Answers& all, Index board, const CompiledRules& grid,
                     FunctionRef<Index(Index)> held) {
  Solution solution{all.answers[board], all.counts[board], {}};
  solution.cells.resize(solution.count > 0 ? grid.cell_count() : 0);
  const Alphabet alphabet = grid.alphabet();
  for (std::size_t cell = 0; cell < solution.cells.size(); ++cell) {
    const Code code = all.solutions.codes[board * solution.cells.size() + cell];
    solution.cells[cell] = code != 0 ? alphabet.value(code) : held(static_cast<Index>(cell));
  }
  return solution;
}

}  // namespace

Solution count_solutions(const Board& board, std::int64_t limit, Ranks ranks,
                         const SolveOptions& options) {
  Context context({}, ranks, {});
  const Comm& comm = context.comm();
  const CompiledRules& grid = GridAccess::grid(board.rules());
  const auto mine = agree_on(context, board.rules(), limit, options, false,
                             [&](auto& blocks) { read_patches(board, nullptr, blocks); });
  Options unlisted;
  unlisted.max_violations = 0;
  if (!validate({}, board, ranks, unlisted).valid()) return {Answer::invalid, 0, {}};

  // Each cell's number, and then whether it is in a patch.
  const Index cells = grid.cell_count();
  std::vector<Index> whole;
  comm.agree([&] { whole.resize(2 * cells); });
  for (const LocalBlock& block : mine) {
    for (Index i = 0; i < block.cells.region.size(); ++i) {
      const Point cell = block.cells.region.point(i);
      whole[grid.region().number(cell)] = block.cells.number(cell).bits;
      whole[cells + grid.region().number(cell)] = 1;
    }
  }
  if (!GridAccess::spec(board).is_whole) comm.sum(whole.data(), 2 * cells);
  Codes puzzle;
  const Tile tile{whole.data(), CellType::i64, grid.region(), dense_strides(grid.extent),
                  grid.alphabet()};
  comm.agree([&] {
    puzzle = codes_of(tile, grid);
    for (Index cell = 0; cell < cells; ++cell)
      puzzle[cell] = whole[cells + cell] != 0 ? puzzle[cell] : 0;
  });

  // A gap is a blank, whatever the rules have.
  Answers answers = search(context, ranks, GridAccess::with_some_blank(board.rules()), puzzle,
                           {limit, true, options});
  Bytes packed;
  comm.agree([&] { packed = tasks::pack(answers); });
  auto size = static_cast<Index>(packed.size());
  comm.broadcast(&size, sizeof size);
  comm.agree([&] { packed.resize(size); });
  comm.broadcast(packed.data(), size);
  Solution solution;
  comm.agree([&] {
    solution = solution_of(tasks::unpack<Answers>(packed), 0, grid, [&](Index cell) {
      return whole[cells + cell] != 0 ? whole[cell] : grid.alphabet().blank;
    });
  });
  return solution;
}

std::vector<Solution> count_solutions(const Batch& batch, std::int64_t limit, Ranks ranks,
                                      const SolveOptions& options) {
  Context context({}, ranks, {});
  const Comm& comm = context.comm();
  const CompiledRules& grid = GridAccess::grid(batch.rules());
  const Tile mine = agree_on(context, batch.rules(), limit, options, true,
                             [&](auto& blocks) { blocks = {local_block(batch)}; })[0]
                        .cells;
  const Index cells = grid.cell_count();
  Codes puzzles;
  Distributor boards(comm);
  comm.attempt([&] {
    puzzles = codes_of(mine, grid);
    boards.assign({{0, mine.region.extent[0]}}, {});
  });
  boards.connect();
  Answers all = search(context, ranks, batch.rules(),
                       moved(comm, boards, std::move(puzzles), cells), {limit, true, options});
  boards.transpose();
  all.answers = moved(comm, boards, std::move(all.answers), 1);
  all.counts = moved(comm, boards, std::move(all.counts), 1);
  all.solutions.codes = moved(comm, boards, std::move(all.solutions.codes), cells);

  std::vector<Solution> solutions;
  comm.agree([&] {
    for (Index board = 0; board < mine.region.extent[0]; ++board) {
      solutions.push_back(solution_of(all, board, grid, [&](Index cell) {
        return mine.number(mine.region.point(board * cells + cell)).bits;
      }));
    }
  });
  return solutions;
}

}  // namespace detail
}  // namespace gridcheck
