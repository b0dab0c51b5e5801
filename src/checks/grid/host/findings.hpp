#pragma once

#include <mutex>

#include "checks/grid/rules/groups.hpp"
#include "checks/grid/tiles.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail::host {

/// One thread's way to the collector and to the masks. Few violations are listed, so it seldom
/// locks.
class Findings {
 public:
  /// `family` is -1 for single cells.
  Findings(Collector& collector, std::mutex& mutex, int family, const Tiles& tiles, bool marks)
      : collector_(collector), mutex_(mutex), family_(family), tiles_(tiles), marks_(marks) {}
  Findings(const Findings&) = delete;
  Findings& operator=(const Findings&) = delete;
  ~Findings() { flush(); }

  Index board() const { return board_; }
  void turn_to(Index board) {
    if (board != board_) flush();
    board_ = board;
  }
  void add_violations(Kind kind, Index count) { violations_[static_cast<int>(kind)] += count; }
  void add(const Faults& faults) {
    add_violations(Kind::too_many, faults.too_many);
    add_violations(Kind::too_few, faults.too_few);
    add_violations(Kind::wrong_sum, faults.wrong_sum ? 1 : 0);
  }
  void add_blanks(Index count) { blanks_ += count; }

  /// Whether a violation in this group, or of this cell, may be listed. If not, none in a higher
  /// is.
  bool wants(Kind kind, Index place) {
    Index& refused = refused_[static_cast<int>(kind)];
    if (place >= refused) return false;
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!collector_.wants({kind, family_, place, INT64_MIN})) refused = place;
    return place < refused;
  }

  /// Returns whether it was listed.
  bool offer(Kind kind, Index place, Number value, Index count) {
    const std::lock_guard<std::mutex> lock(mutex_);
    return collector_.offer({kind, family_, place, value.bits, count, value.huge});
  }

  bool marks() const { return marks_; }
  const Tiles& tiles() const { return tiles_; }
  void mark(Point cell) {
    cell[0] = board_;
    marked_ = tiles_.find(cell, marked_);
    if (marked_ != nullptr) marked_->mark(cell);
  }

 private:
  void flush() {
    if (violations_ == decltype(violations_){} && blanks_ == 0) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    for (std::size_t kind = 0; kind < violations_.size(); ++kind)
      collector_.add_violations(static_cast<Kind>(kind), std::exchange(violations_[kind], 0),
                                board_);
    collector_.add_blanks(std::exchange(blanks_, 0), board_);
  }

  Collector& collector_;
  std::mutex& mutex_;
  int family_;
  const Tiles& tiles_;
  bool marks_;
  const MaskedTile* marked_ = nullptr;
  Index board_ = 0;
  std::array<Index, 5> violations_ = {};
  Index blanks_ = 0;
  Index refused_[5] = {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX};
};

}  // namespace gridcheck::detail::host
