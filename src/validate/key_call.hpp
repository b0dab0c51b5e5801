// What the roads for IDs and for colourings share.
#pragma once

#include <optional>

#include "histogram/key_table.hpp"
#include "histogram/post.hpp"
#include "plan/keys.hpp"
#include "validate/call.hpp"
#include "validate/ledger.hpp"

namespace gridcheck::detail {

/// A call that has been checked on all ranks, with its plan and its first memory.
class KeyCall {
 public:
  /// `check` looks at this rank's arguments, throws Error if they are wrong, and returns its card
  /// with `count`, `work` and `on_device` set. Collective, as are all methods.
  KeyCall(SpaceRef given, Ranks ranks, const Options& chosen, Purpose purpose, Same arguments,
          int posts, FunctionRef<KeyCard()> check);

  /// Gives up this call's memory while another, which may take the whole limit, runs.
  void without_memory(FunctionRef<void()> call);

  /// Makes a table of as many of `slots` as fit in `bytes`.
  void make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key);

  /// Adds a source's items to the emptied tables of their ranks. Returns whether all had room.
  bool fill(KeyTable& table, const Source& source, const Filter& filter = {});

  /// Enters each (group, value) that the table has more than once. Returns the sum of their counts
  /// beyond the first. Local.
  Index enter_repeats(const KeyTable& table);

  /// Sums the ledger over the ranks, and lists the violations. `locate` may change them, and
  /// returns the items among which their cells are, with `first_cell` to be added.
  std::vector<Violation> list(FunctionRef<Source(std::vector<Violation>&)> locate,
                              Index first_cell);

  const Options options;
  const Comm comm;
  std::optional<Space> space;
  std::optional<KeyPlan> plan;
  std::optional<Scratch> small;
  std::optional<Post> post;
  Index violations = 0;
  Index blanks = 0;
  Ledger ledger;

 private:
  void allocate();
};

}  // namespace gridcheck::detail
