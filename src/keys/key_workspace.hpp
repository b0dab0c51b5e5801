// What the checks of IDs and of colourings share.
#pragma once

#include <optional>

#include "comm/record_stream.hpp"
#include "driver/report_builder.hpp"
#include "keys/key_table.hpp"
#include "keys/plan.hpp"

namespace gridcheck::detail {

/// The plan for counting by key, and its first memory. All methods are collective.
class KeyWorkspace {
 public:
  /// `infos` has room for one per rank. Of `mine`, the limit and the threads are filled in.
  KeyWorkspace(const Context& context, KeyRankInfo mine, std::vector<KeyRankInfo> infos,
               int streams, ViolationCollector& violations);

  const Space& space() const { return context_.space(); }

  /// Makes a table of as many of `slots` as fit in `bytes`.
  void make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key);

  /// Adds a source's records to the emptied tables of their ranks. Returns whether all had room.
  bool fill(KeyTable& table, FunctionRef<RecordSource()> source, const Filter& filter = {});

  /// Enters each (group, value) that the table has more than once. Returns the sum of their counts
  /// beyond the first. Local.
  Index enter_repeats(const KeyTable& table);

  /// Makes a Locate of the records among which the cells of the `listed` violations are, with
  /// `first_cell` to be added. Local.
  void locate(const RecordSource& source, Index first_cell, const std::vector<Violation>& listed,
              std::vector<Comm::Tuple>& found);

  const Options& options;
  const Comm& comm;
  std::optional<KeyPlan> plan;
  std::optional<Arena> small;
  std::optional<RecordStream> stream;
  ViolationCollector& collector;

 private:
  const Context& context_;
};

}  // namespace gridcheck::detail
