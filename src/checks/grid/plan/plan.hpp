// Who checks which groups, by which route, in how much memory. Pure functions: no MPI, no Kokkos.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <gridcheck/options.hpp>

#include "checks/grid/plan/decomposition.hpp"
#include "checks/grid/rules/compiled_rules.hpp"
#include "core/tuning.hpp"

namespace gridcheck::detail {

/// Some of a grid's groups, for a caller that cannot hold all its cells.
struct GroupSelection {
  std::vector<Region> groups;  ///< For each family, a region of its lattice.
  /// Those whose blanks and faults count, but for the ones that only lists cover.
  Region cells = {};
};

/// All that a plan depends on besides the rules.
struct Request {
  Engine engine = Engine::automatic;
  bool fingerprints = false;  ///< Whether they may stand in for exact checks.
  int rank = 0;
  int ranks = 1;
  const Decomposition* patches = nullptr;  ///< Null if each rank holds the whole grid.
  bool column_major = false;               ///< The order in which cells are read and travel.
  bool marks = false;                      ///< Whether any rank has a mask.
  std::optional<Index> boards;             ///< Of a batch, which one rank checks alone.
  bool kernel_writes_results = false;      ///< Whether a batch's arrays are where its cells are.
  bool counts_violations = false;          ///< Of each board.
  const GroupSelection* selection = nullptr;
  int threads = 1;
  bool on_device = false;
  Index budget = 0;         ///< From memory_budget().
  Index common_budget = 0;  ///< The least of all ranks: it sizes whatever they do together.

  bool has_gaps() const { return patches != nullptr && patches->has_gaps(); }
  bool may_use_keys() const { return engine == Engine::automatic && !boards; }
};

struct FamilyPlan {
  Route route = Route::none;  ///< None if a fingerprint stands in.
  /// For Route::cells, the groups that this rank owns. For Route::counts, those of all ranks.
  std::vector<Region> groups;
  bool is_fast = false;  ///< Whether a kernel other than the histogram's has the memory.
};

/// The parts of the scratch memory, in bytes. `table` and `kernels` are never in use together.
struct Memory {
  Index rules = 0;     ///< Their arrays, copied to a device.
  Index slots = 0;     ///< Not bytes: how many groups, or boards, are in hand at a time.
  Index exchange = 0;  ///< Messages or, before them, fingerprints.
  Index table = 0;     ///< The histogram.
  Index kernels = 0;
  Index staging = 0;  ///< Cells of several tiles, copied together for a device's screen.

  Index total() const;
};

struct Plan {
  std::optional<Region>
      share;  ///< Of a grid that all ranks hold, the cells that this one answers for.
  std::vector<FamilyPlan> families;
  Index cells = 0;              ///< About how many each rank has.
  bool takes_stacks = false;    ///< Whether a batch has a kernel for whole boards,
  bool stacks_suffice = false;  ///< and needs nothing else.
  Index message_room = 0;       ///< The most that `memory.exchange` may become.
  Memory memory;
};

/// The scratch memory that a rank may plan with, on the host and the device together. Throws Error,
/// with the least limit that would do, if that is too little.
Index memory_budget(const CompiledRules& grid, const Request& request, std::uint64_t limit,
                    Index cell_bytes);

Index fingerprinted_groups(const CompiledRules& grid, const Plan& plan);

/// What remains is for the ranks to do together: to find who owns which lists, and the memory for
/// messages.
Plan make_plan(const CompiledRules& grid, const Request& request);

/// For a family whose ghosts have turned out not to fit.
void use_counts(const Groups& family, const Request& request, FamilyPlan& plan);

}  // namespace gridcheck::detail
