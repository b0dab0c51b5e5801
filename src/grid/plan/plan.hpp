// Who checks which groups, by which route, in how much memory. Pure functions: no MPI, no Kokkos.
#pragma once

#include <cstdint>
#include <vector>

#include <gridcheck/options.hpp>

#include "core/compiled_rules.hpp"
#include "core/tuning.hpp"
#include "grid/plan/blocks.hpp"

namespace gridcheck::detail {

/// Some of a grid's groups, for a caller that cannot hold all its cells.
struct GroupSelection {
  Region cells;                ///< Those at hand.
  std::vector<Region> groups;  ///< For each family, a region of its lattice.
  bool checks_cells = false;   ///< Whether to count blanks and cells out of range too.
  /// For one list, or for CompiledRules::covered: `cells` are places in its members, on the last
  /// axis.
  bool by_member = false;
};

/// All that a plan depends on besides the rules.
struct Request {
  Engine engine = Engine::automatic;
  bool fingerprints = false;  ///< Whether they may stand in for exact checks.
  int rank = 0;
  int ranks = 1;
  Blocks blocks;                       ///< One a rank; none if each rank holds the whole grid.
  bool column_major = false;           ///< The order in which cells travel.
  Index boards = 0;                    ///< Of a batch, which one rank checks alone.
  bool screen_writes_results = false;  ///< Whether the board screen can give all that is asked for.
  const GroupSelection* selection = nullptr;
  int threads = 1;
  bool on_device = false;
  bool streams = false;     ///< Whether a device should screen the host's cells.
  Index budget = 0;         ///< From memory_budget().
  Index common_budget = 0;  ///< The least of all ranks: it sizes whatever they do together.
};

/// Groups that span ranks, as a region of the lattice.
struct SharedGroups {
  Region groups;
  std::vector<int> holders;  ///< For Route::cells: the ranks with cells in it, which share it.
};

struct FamilyPlan {
  bool fingerprinted = false;  ///< If so, there is nothing else to do.
  bool screened = false;
  Index streamed_groups = 0;  ///< In each tile that goes to a device; 0 if none does.
  Region local;               ///< The groups that this rank checks alone.
  Route route = Route::none;
  std::vector<SharedGroups>
      shared_groups;  ///< For Route::cells only those that this rank has cells in.
  Index passes = 1;
  Index bytes_sent = 0;  ///< By this rank, on a valid board.
};

/// The parts of the scratch memory, in bytes. `table` and `screen` are never in use together.
struct Memory {
  Index lists = 0;     ///< The rules' lists, copied to a device.
  Index slots = 0;     ///< Not bytes: how many groups, or boards, are in hand at a time.
  Index exchange = 0;  ///< Messages or, before them, fingerprints.
  Index table = 0;     ///< The histogram.
  Index screen = 0;
  /// Apart from total(): each of the two streams to a device, and the screen's part of that.
  Index stream = 0;
  Index stream_screen = 0;

  Index total() const;
};

struct Plan {
  Region share;  ///< The cells that this rank answers for.
  std::vector<FamilyPlan> families;
  bool by_member = false;  ///< See GroupSelection.
  bool checks_cells = true;
  bool screens_cells = false;   ///< Whether blanks, range and givens have a screen.
  bool screens_boards = false;  ///< Whether a batch has one.
  bool board_screen_suffices = false;
  Memory memory;
};

/// The scratch memory that a rank may plan with. Throws Error, with the least limit that would
/// do, if that is too little.
Index memory_budget(const CompiledRules& grid, std::uint64_t limit, Index cell_bytes,
                    bool on_device);

/// The size of scratch memory on the host and the device together.
Index scratch_bytes(const Plan& plan, bool on_device);

Index fingerprinted_groups(const CompiledRules& grid, const Plan& plan);

/// The ranks must still agree on the passes of Route::cells: see settle_passes().
Plan make_plan(const CompiledRules& grid, const Request& request);

}  // namespace gridcheck::detail
