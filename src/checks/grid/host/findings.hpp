#pragma once

#include <mutex>

#include "checks/grid/tiles.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail::host {

/// One thread's way to the collector and to the masks. Few violations are listed, so it seldom
/// locks.
class Findings {
 public:
  /// `family` is -1 for single cells.
  Findings(ViolationCollector& collector, std::mutex& mutex, int family, const Tiles& tiles,
           bool marks)
      : collector_(collector), mutex_(mutex), family_(family), tiles_(tiles), marks_(marks) {}
  Findings(const Findings&) = delete;
  Findings& operator=(const Findings&) = delete;
  ~Findings() { flush(); }

  Index board() const { return board_; }
  void turn_to(Index board) {
    if (board != board_) flush();
    board_ = board;
  }
  void add_violations(Index count) { violations_ += count; }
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
  void mark(Point cell) {
    cell[0] = board_;
    marked_ = tiles_.find(cell, marked_);
    if (marked_ != nullptr) marked_->mark(cell);
  }

 private:
  void flush() {
    if (violations_ == 0 && blanks_ == 0) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    collector_.add_violations(board_, std::exchange(violations_, 0));
    collector_.add_blanks(board_, std::exchange(blanks_, 0));
  }

  ViolationCollector& collector_;
  std::mutex& mutex_;
  int family_;
  const Tiles& tiles_;
  bool marks_;
  const MaskedTile* marked_ = nullptr;
  Index board_ = 0;
  Index violations_ = 0;
  Index blanks_ = 0;
  Index refused_[5] = {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX};
};

}  // namespace gridcheck::detail::host
