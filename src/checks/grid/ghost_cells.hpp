#pragma once

#include <vector>

#include "checks/grid/plan/ghosts.hpp"
#include "checks/grid/workspace.hpp"
#include "comm/distributor.hpp"

namespace gridcheck::detail {

/// Fetches the cells of other ranks that this one needs for its groups of a family. Owners ask the
/// holders for them: once if one pass does, and otherwise before each pass.
class GhostCells {
 public:
  /// Local. All passes fit `bytes` of messages.
  GhostCells(const Comm& comm, const Groups& family, const Request& request,
             const std::vector<Region>& groups, Index bytes);

  /// What the ranks must take the maximum of, and then give to connect().
  struct Needs {
    Index passes;
    Index peers;
  };
  Needs needs();

  /// Collective. Returns the memory that the messages will take.
  Index connect(const Needs& most);

  /// If this holds on any rank after connect(), all must agree_on_turns(), which is collective.
  bool needs_turns() const { return turns_ > 1; }
  void agree_on_turns();

  Index passes() const { return passes_; }
  Regions groups(Index pass) const { return plan_.groups(pass); }

  /// Collective. The ghosts last until the next call on the workspace's `exchange`.
  const TileStore& fetch(Workspace& workspace, Index pass);

  /// Collective. Passes the marks on those ghosts to their cells.
  void return_marks(Workspace& workspace);

 private:
  using Peers = Distributor::Peers;

  void ask(Index pass);
  void find_turns();
  Index turn_of(int holder, int asker) const;
  void begin_turn(Index turn);
  void lay_out(Workspace& workspace);
  const PieceList& sent_list(const Space& space);
  Index marks_start() const;
  Index sent_start() const;

  const Comm& comm_;
  const Request& request_;
  int code_;
  Index room_;  ///< In cells, for those that arrive, and again for those that are sent.
  GhostPlan plan_;
  Index passes_ = 0;
  bool is_dense_ = false;
  Distributor distributor_;

  Peers holders_;  ///< How many regions this rank asks each for,
  Peers askers_;   ///< and is asked for by each.
  std::vector<Region> wanted_;
  std::vector<Region> asked_;
  Index arriving_ = 0;
  /// If a rank is asked for more than it has room for, all serve some of their askers at a time.
  Index turns_ = 1;
  Index most_sent_ = 0;

  Peers sends_;
  Peers receives_;
  Pieces sent_;
  PieceList sent_list_;
  TileStore ghosts_;
  bool is_laid_out_ = false;
};

}  // namespace gridcheck::detail
