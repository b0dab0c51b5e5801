#pragma once

#include <cstdint>

#include "checks/grid/host/findings.hpp"
#include "checks/grid/plan/sizes.hpp"

namespace gridcheck::detail::host {

/// Counts one group after another on one thread, in a table that it leaves all zeros again.
template <class Code>
class TableCounter {
 public:
  using CellOf = FunctionRef<Point(Index)>;
  /// Gets some of a group's codes, and a way to find the cell of each. Those of a box fill a
  /// region, in the order of memory.
  using Take = FunctionRef<void(const Code* codes, Index count, CellOf cell_of)>;
  /// Hands over all codes of a group, each time that it is called. It may leave out those of gaps.
  using Feed = FunctionRef<void(Take)>;

  /// Takes the memory for the table from `memory` on, and advances that.
  TableCounter(const Groups& family, const WorkerSizes& sizes, std::byte*& memory, Findings& found,
               bool column_major);

  /// Counts, lists and marks the violations of a group, of which `feed` gives `held` cells.
  void check(Index group, Index held, Feed feed);

  /// Only lists and marks them.
  void explain(Index group, Index held, Feed feed) { count(group, held, feed); }

  /// Windows that follow each other. Each lacks the first layer of the one before it.
  struct Run {
    const Code* codes;            ///< From the first one's anchor on.
    std::uint8_t* marks;          ///< Null, or a byte for each of those, to set for a repeat.
    const std::uint32_t* places;  ///< Of the cells of a layer.
    Index layer;                  ///< How many those are.
    Index length;                 ///< The layers of a window,
    Index stride;                 ///< and their distance.
    Index windows;
    Index group;  ///< The first one's number,
    Index step;   ///< and how far that is from the next.
  };

  /// Counts the violations of the windows. For a window that is to be listed, or marked for more
  /// than Run::marks shows, it calls `explain(n, faults, sum)` while the table has its counts.
  using Explain = FunctionRef<void(Index, const Faults&, std::int64_t)>;
  void slide(const Run& run, Explain explain);

  /// Lists the faults of the group whose counts the table has, and marks them unless slide() does.
  void report(Index group, const Faults& faults, std::int64_t sum, Feed feed);

 private:
  void prepare();
  bool is_cleared(Index group, Feed feed);
  Faults count(Index group, Index held, Feed feed);
  template <bool Hashed>
  void count_each(Totals& totals, const Code* codes, Index count);
  /// A plain line has layers of one cell, and no marks.
  template <bool Hashed, bool OnlyRepeats, bool IsPlainLine = false>
  void slide_as(Run run, Explain explain);
  void close_gap(Index slot);
  void add_up_table(Totals& totals) const;
  void mark(const Faults& faults, const Code* codes, Index count, CellOf cell_of);
  void list_repeats(Index group, Feed feed);
  template <bool Hashed>
  std::uint32_t& counter(Code code) const;
  std::uint32_t& counter_of(Code code) const;
  bool offer(Kind kind, Index group, Code code, Index count);

  const Groups& family_;
  const WorkerSizes& sizes_;
  Findings& found_;
  bool column_major_;
  Code values_;
  std::uint32_t most_;
  std::uint32_t least_;  ///< At least 1.
  std::uint32_t* counts_;
  std::uint32_t* unmarked_;  ///< For each counter, how many of its oldest cells are owed a mark.
  std::uint8_t* flags_;      ///< For each value, whether it has occurred.
  Code* keys_;               ///< In their place, if codes are hashed.
  Index slots_ = 0;          ///< Those that the group at hand uses.
  bool scans_ = false;       ///< Whether its cells are many enough to look at all counters.
  bool is_prepared_ = false;
  bool has_flags_ = false;
  bool was_valid_ = true;
};

}  // namespace gridcheck::detail::host
