#pragma once

#include <cstdint>
#include <vector>

#include <gridcheck/report.hpp>

#include "comm/comm.hpp"

namespace gridcheck::detail {

/// A violation without its cells, whose fields are in the order that a Report sorts by.
struct Entry {
  Kind kind = Kind::out_of_range;
  Index family = -1;
  Index place = 0;  ///< The group, or for family -1 the cell.
  std::int64_t value = 0;
  Index count = 0;

  Comm::Tuple tuple() const { return {static_cast<Index>(kind), family, place, value, count}; }
  static Entry from(const Comm::Tuple& r) {
    return {static_cast<Kind>(r[0]), r[1], r[2], r[3], r[4]};
  }
};

/// What one rank has found: counts a board, and the lowest entries in whatever order they came.
class ViolationCollector {
 public:
  /// The counts are those of the boards from `first_board` on, and start at what they hold.
  ViolationCollector(Index first_board, Index* violations, Index* blanks,
                     std::uint64_t most_entries)
      : first_board_(first_board), violations_(violations), blanks_(blanks), most_(most_entries) {}

  void add_violations(Index board, Index count) { violations_[board - first_board_] += count; }
  void add_blanks(Index board, Index count) { blanks_[board - first_board_] += count; }

  /// Whether this entry would be listed. If not, neither would any higher one.
  bool wants(const Entry& entry) const {
    return !failed_ && (heap_.size() < most_ || (most_ > 0 && entry.tuple() < heap_.front()));
  }

  /// Lists an entry if it is wanted, and says whether it was. It never throws, since other ranks
  /// may be waiting in a collective.
  bool offer(const Entry& entry);

  /// Whether memory for the entries has run out.
  bool failed() const { return failed_; }

  /// Sorts the entries, and gives them away.
  std::vector<Comm::Tuple> take_entries();

 private:
  Index first_board_;
  Index* violations_;
  Index* blanks_;
  std::uint64_t most_;
  std::vector<Comm::Tuple> heap_;
  bool failed_ = false;
};

}  // namespace gridcheck::detail
