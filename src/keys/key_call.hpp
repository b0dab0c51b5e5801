// What the roads for IDs and for colourings share.
#pragma once

#include <optional>

#include "comm/distributor.hpp"
#include "driver/context.hpp"
#include "driver/violation_collector.hpp"
#include "keys/key_table.hpp"
#include "keys/plan.hpp"

namespace gridcheck::detail {

/// A call that has been checked on all ranks, with its plan and its first memory.
class KeyCall {
 public:
  /// `check` looks at this rank's arguments, throws Error if they are wrong, and returns its
  /// RankInfo with `count`, `work` and `on_device` set. Collective, as are all methods.
  KeyCall(SpaceRef given, Ranks ranks, const Options& chosen, Operation operation, Same arguments,
          int distributors, FunctionRef<KeyRankInfo()> check);

  /// Gives up this call's memory while another, which may take the whole limit, runs.
  void without_memory(FunctionRef<void()> call);

  /// Makes a table of as many of `slots` as fit in `bytes`.
  void make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key);

  /// Adds a source's records to the emptied tables of their ranks. Returns whether all had room.
  bool fill(KeyTable& table, const RecordSource& source, const Filter& filter = {});

  /// Enters each (group, value) that the table has more than once. Returns the sum of their counts
  /// beyond the first. Local.
  Index enter_repeats(const KeyTable& table);

  /// Sums the collector over the ranks, and lists the violations. `locate` may change them, and
  /// returns the records among which their cells are, with `first_cell` to be added.
  std::vector<Violation> list(FunctionRef<RecordSource(std::vector<Violation>&)> locate,
                              Index first_cell);

  const Options options;
  const Comm comm;
  std::optional<Space> space;
  std::optional<KeyPlan> plan;
  std::optional<Arena> small;
  std::optional<Distributor> distributor;
  Index violations = 0;
  Index blanks = 0;
  ViolationCollector collector;

 private:
  void allocate();
};

}  // namespace gridcheck::detail
