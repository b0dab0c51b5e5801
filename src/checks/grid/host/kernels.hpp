// The fast kernels for cells in host memory. They count exactly, list and mark.
#pragma once

#include <vector>

#include "checks/grid/fingerprints.hpp"
#include "checks/grid/histogram/histogram.hpp"
#include "checks/grid/host/reader.hpp"
#include "checks/grid/workspace.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail::host {

/// Some groups of one family, and where their cells are.
struct GroupJob {
  Workspace& workspace;
  int family;
  Tiles tiles;
  Regions groups;
  Collector& collector;
};

// These return whether all cells that they have read hold values.
bool check_boxes(const GroupJob& job);
bool check_stencil(const GroupJob& job);

/// Lists whose codes have been brought together, end to end.
struct GatheredLists {
  const Index* ids;
  const Index* ends;  ///< Of each one's codes, which start at `ends[-1]`.
  Index count;
  void* codes;  ///< Those of the first list.
};

/// Writes the codes of this rank's cells of the lists, and 0 for the others.
void gather_lists(const Workspace& workspace, int family, const GatheredLists& lists);

/// Returns as check_boxes(). With `gathered`, the job's groups count along those.
bool check_lists(const GroupJob& job, const GatheredLists* gathered = nullptr);

/// Adds this rank's cells to a table of all boxes of a family, without atomics. Returns as those.
bool add_to_histogram(Workspace& workspace, int family, const CountTable& table);

/// As judge_cells().
void check_cells(Workspace& workspace, const Region& boards, bool with_listed,
                 Collector& collector);

/// As checksum_cells(), but comparable only with others that are taken in the same order.
std::uint64_t checksum(const Space& space, const Tile& tile, bool column_major);

/// As in transfer.hpp.
void pack_codes(const Space& space, const Tiles& tiles, const PieceList& pieces, int bytes,
                void* codes);

/// The results of some boards of a batch. Each array may be null.
struct BoardResults {
  Status* statuses;
  Index* violations;
  Index* blanks;
};

/// Checks small boards, one per vector lane.
Tally check_boards(Workspace& workspace, const Region& boards, const BoardResults& results);

/// Adds the key of each cell of a tile to the sums of its groups: for two extents, in one pass.
void add_keys(const Space& space, const Tile& tile, const std::uint64_t* keys,
              const std::vector<KeySums>& families);

}  // namespace gridcheck::detail::host
