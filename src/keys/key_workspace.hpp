// What the checks of IDs and of colourings share.
#pragma once

#include <optional>

#include "comm/distributor.hpp"
#include "driver/report_builder.hpp"
#include "keys/key_table.hpp"
#include "keys/plan.hpp"

namespace gridcheck::detail {

/// The plan for counting by key, and its first memory. All methods are collective.
class KeyWorkspace {
 public:
  /// `inspect` is as for Context::begin(), but returns `count`, `work` and `on_device`.
  KeyWorkspace(Context& context, Operation operation, Same arguments, int distributors,
               FunctionRef<KeyRankInfo()> inspect);

  const Space& space() const { return context_.space(); }

  /// Gives up this memory while another call, which may take the whole limit, runs.
  void without_memory(FunctionRef<void()> call);

  /// Makes a table of as many of `slots` as fit in `bytes`.
  void make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key);

  /// Adds a source's records to the emptied tables of their ranks. Returns whether all had room.
  bool fill(KeyTable& table, FunctionRef<RecordSource()> source, const Filter& filter = {});

  /// Enters each (group, value) that the table has more than once. Returns the sum of their counts
  /// beyond the first. Local.
  Index enter_repeats(const KeyTable& table);

  /// `locate` may change the listed violations, and returns the records among which their cells
  /// are, with `first_cell` to be added.
  Report report(FunctionRef<RecordSource(std::vector<Violation>&)> locate, Index first_cell,
                Label label);

  const Options& options;
  const Comm& comm;
  std::optional<KeyPlan> plan;
  std::optional<Arena> small;
  std::optional<Distributor> distributor;
  ViolationCollector collector;

 private:
  void allocate();

  const Context& context_;
};

}  // namespace gridcheck::detail
