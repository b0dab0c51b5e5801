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
  bool is_unsigned = false;  ///< The value.

  Comm::Tuple tuple() const {
    return {static_cast<Index>(kind), family, place, value, count, is_unsigned ? 1 : 0};
  }
  static Entry from(const Index* t) {
    return {static_cast<Kind>(t[0]), t[1], t[2], t[3], t[4], t[5] != 0};
  }
};

/// What one rank has found: counts a board, and the lowest entries in whatever order they came.
class ViolationCollector {
 public:
  /// For one subject.
  explicit ViolationCollector(std::uint64_t most_entries) : most_(most_entries) {}

  /// For the boards of a batch from `first_board` on, whose counts start at what they hold.
  ViolationCollector(Index first_board, Index* violations, Index* blanks)
      : first_board_(first_board), violations_(violations), blanks_(blanks) {}

  ViolationCollector(const ViolationCollector&) = delete;
  ViolationCollector& operator=(const ViolationCollector&) = delete;

  Index violations() const { return *violations_; }
  Index blanks() const { return *blanks_; }
  void add_violations(Index board, Index count) { violations_[board - first_board_] += count; }
  void add_blanks(Index board, Index count) { blanks_[board - first_board_] += count; }

  /// How many entries it lists at most.
  std::uint64_t capacity() const { return most_; }

  /// Whether this entry would be listed. If not, neither would any higher one.
  bool wants(const Entry& entry) const {
    return heap_.size() < most_ || (most_ > 0 && entry.tuple() < heap_.front());
  }

  /// Lists an entry if it is wanted, and says whether it was.
  bool offer(const Entry& entry);

  /// Sorts the entries, and gives them away.
  std::vector<Comm::Tuple> take_entries();

 private:
  Index own_counts_[2] = {};
  Index first_board_ = 0;
  Index* violations_ = &own_counts_[0];
  Index* blanks_ = &own_counts_[1];
  std::uint64_t most_ = 0;
  std::vector<Comm::Tuple> heap_;
};

}  // namespace gridcheck::detail
