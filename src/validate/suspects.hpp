#pragma once

#include "histogram/histogram.hpp"
#include "validate/ledger.hpp"
#include "validate/workshop.hpp"

namespace gridcheck::detail {

/// Takes the groups of one family that no screen has cleared, runs the histogram over as many at a
/// time as fit, and enters what it finds in the ledger. All violations of groups come from here.
///
/// With several ranks all must add the same groups: each counts its `cells`, and rank 0 judges.
class Suspects {
 public:
  Suspects(Workshop& shop, const Comm& comm, int family, const Tile& tile, const Region& cells,
           Ledger& ledger);

  /// A point of the family's lattice, with the board on axis 0.
  void add(const Point& group);
  void add_all(const Region& groups);
  /// Those of `groups` whose excess, which is on the host, is not 0.
  void add_uncleared(const Region& groups, const Index* excess);

  /// Must be called at the end.
  void flush();

 private:
  void enter(const Table& table, Index row, const Verdict& verdict, bool has_blank);
  void list_counts(Kind kind, const Table& table, Index row, Index group);

  Workshop& shop_;
  const Comm& comm_;
  int index_;
  const GroupSet& family_;
  Alphabet alphabet_;  ///< The rules', even if the tile holds codes.
  const Tile& tile_;
  Region cells_;
  Ledger& ledger_;
  Scratch::Frame frame_;
  Index capacity_;
  Index* ids_;
  Index count_ = 0;
};

}  // namespace gridcheck::detail
