#include "driver/collector.hpp"

#include <algorithm>
#include <utility>

namespace gridcheck::detail {

bool Collector::is_lower(const Index* a, const Index* b) const {
  int k = 0;
  while (k + 1 < width_ && a[k] == b[k]) ++k;
  return a[k] < b[k];
}

bool Collector::wants(const Index* row) const {
  return highest() != nullptr ? is_lower(row, highest()) : capacity_ > 0;
}

bool Collector::offer(const Index* row) {
  if (!wants(row)) return false;
  if (heap_.size() == capacity_) {
    const Index first = heap_.front();
    std::copy_n(row, width_, &rows_[first]);
    std::size_t at = 0;
    for (std::size_t child = 1; child < capacity_; child = 2 * at + 1) {
      child += child + 1 < capacity_ && order()(heap_[child], heap_[child + 1]) ? 1 : 0;
      if (!order()(first, heap_[child])) break;
      heap_[std::exchange(at, child)] = heap_[child];
    }
    heap_[at] = first;
    return true;
  }
  if (heap_.empty()) {
    heap_.reserve(capped(128, capacity_));
    rows_.reserve(heap_.capacity() * width_);
  }
  rows_.insert(rows_.end(), row, row + width_);
  heap_.push_back(static_cast<Index>(rows_.size()) - width_);
  if (heap_.size() < capacity_) return true;
  // Most checks find their violations in order, and those are a heap backwards.
  std::reverse(heap_.begin(), heap_.end());
  if (!std::is_heap(heap_.begin(), heap_.end(), order()))
    std::make_heap(heap_.begin(), heap_.end(), order());
  return true;
}

std::vector<Index> Collector::sorted_rows() const {
  std::vector<Index> firsts = heap_;
  if (firsts.size() == capacity_) std::reverse(firsts.begin(), firsts.end());
  if (!std::is_sorted(firsts.begin(), firsts.end(), order()))
    std::sort(firsts.begin(), firsts.end(), order());
  std::vector<Index> sorted;
  sorted.reserve(rows_.size());
  for (const Index first : firsts)
    sorted.insert(sorted.end(), &rows_[first], &rows_[first] + width_);
  return sorted;
}

}  // namespace gridcheck::detail
