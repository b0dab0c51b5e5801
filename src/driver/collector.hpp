#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <gridcheck/report.hpp>

#include "core/index.hpp"

namespace gridcheck::detail {

/// The row of a violation that has a group and a value.
struct Entry {
  static constexpr int width = 6;

  Kind kind = Kind::out_of_range;
  Index family = -1;
  Index place = 0;  ///< The group, or for family -1 the cell.
  std::int64_t value = 0;
  Index count = 0;
  bool is_unsigned = false;  ///< The value.

  std::array<Index, width> row() const {
    return {static_cast<Index>(kind), family, place, value, count, is_unsigned ? 1 : 0};
  }
};

/// What one rank has found: its counts, and the lowest violations in whatever order they came. A
/// violation is a row of numbers that sort as a Report does, and starts with its kind.
class Collector {
 public:
  explicit Collector(std::uint64_t capacity, int width = Entry::width)
      : capacity_(capacity), width_(width) {}

  /// For many subjects, from number `first` on. It only counts, and adds to what the arrays hold.
  Collector(Index first, Index* violations, Index* blanks)
      : first_(first), violations_(violations), blanks_(blanks) {}

  void add_violations(Kind kind, Index count, Index subject = 0) {
    (violations_ != nullptr ? violations_[subject - first_]
                            : counts.kinds[static_cast<int>(kind)]) += count;
  }
  void add_blanks(Index count, Index subject = 0) {
    (blanks_ != nullptr ? blanks_[subject - first_] : counts.blanks) += count;
  }

  /// How many violations it lists at most.
  std::uint64_t capacity() const { return capacity_; }
  int width() const { return width_; }

  /// The highest row, if there is room for no more.
  const Index* highest() const {
    return !heap_.empty() && heap_.size() == capacity_ ? &rows_[heap_.front()] : nullptr;
  }

  /// Whether a row would be listed. If not, neither would any higher one.
  bool wants(const Index* row) const;
  bool wants(const Entry& entry) const { return wants(entry.row().data()); }

  /// Lists a row if it is wanted, and says whether it was.
  bool offer(const Index* row);
  bool offer(const Entry& entry) { return offer(entry.row().data()); }

  /// End to end.
  std::vector<Index> sorted_rows() const;

  Counts counts;  ///< The ranks' are summed, statistics too.

 private:
  bool is_lower(const Index* a, const Index* b) const;
  auto order() const {
    return [this](Index a, Index b) { return is_lower(&rows_[a], &rows_[b]); };
  }

  std::uint64_t capacity_ = 0;
  int width_ = Entry::width;
  Index first_ = 0;
  Index* violations_ = nullptr;
  Index* blanks_ = nullptr;
  std::vector<Index> rows_;
  std::vector<Index> heap_;  ///< Where each row starts. It is a heap once it is full.
};

}  // namespace gridcheck::detail
