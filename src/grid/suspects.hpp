#pragma once

#include "driver/violation_collector.hpp"
#include "grid/histogram/histogram.hpp"
#include "grid/workspace.hpp"

namespace gridcheck::detail {

/// Takes the groups of one family that no screen has cleared, runs the histogram over as many at a
/// time as fit, and enters what it finds in the collector. All violations of groups come from here.
///
/// With several ranks all must add the same groups: each counts its `cells`, and rank 0 judges.
class Suspects {
 public:
  Suspects(Workspace& workspace, const Comm& comm, int family, const Tile& tile,
           const Region& cells, ViolationCollector& collector);

  /// A point of the family's lattice, with the board on axis 0.
  void add(const Point& group);
  void add_all(const Region& groups);
  /// Those of `groups` whose excess, which is on the host, is not 0.
  void add_uncleared(const Region& groups, const Index* excess);

  /// Must be called at the end.
  void flush();

 private:
  void enter(const CountTable& table, Index row, const Verdict& verdict, bool has_blank);
  void list_counts(Kind kind, const CountTable& table, Index row, Index group);

  Workspace& workspace_;
  const Comm& comm_;
  int index_;
  const GroupSet& family_;
  Alphabet alphabet_;  ///< The rules', even if the tile holds codes.
  const Tile& tile_;
  Region cells_;
  ViolationCollector& collector_;
  Arena::Frame frame_;
  Index capacity_;
  Index* ids_;
  Index count_ = 0;
};

}  // namespace gridcheck::detail
