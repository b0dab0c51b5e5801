#pragma once

#include <optional>

#include "checks/grid/histogram/histogram.hpp"
#include "checks/grid/workspace.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail {

/// Takes groups of one family, runs the histogram over as many at a time as fit, and enters what it
/// finds in the collector and the masks.
///
/// With several ranks all must add the same groups: each counts its own cells, and rank 0 judges.
class GroupHistogram {
 public:
  /// With `only_lists`, the groups have been counted and marked, and only that kind is wanted.
  GroupHistogram(Workspace& workspace, const Comm& comm, int family, const CellSource& cells,
                 Collector& collector, std::optional<Kind> only_lists = {});

  /// In a batch, a board's groups are numbered after those of the board before.
  void add(Index group);
  /// A region of the family's lattice, with the boards on axis 0.
  void add_all(const Region& anchors);

  /// Must be called at the end.
  void flush();

  /// In place of all that: one table of all groups, which `add_cells` fills faster.
  void check_all(FunctionRef<void(const CountTable&)> add_cells);

 private:
  Members members(const Index* ids, Index count, Index largest) const;
  void judge(const Members& members, const CountTable& table);
  void list(Kind kind, const CountTable& table, Index row, Index group);

  Workspace& workspace_;
  const Comm& comm_;
  int index_;
  const Groups& family_;  ///< On the host.
  CellSource cells_;
  Collector& collector_;
  std::optional<Kind> only_lists_;
  bool marks_;
  Arena::Frame frame_;
  Index* ids_;
  Index count_ = 0;
  Index largest_ = 0;
  Index members_ = 0;
};

}  // namespace gridcheck::detail
