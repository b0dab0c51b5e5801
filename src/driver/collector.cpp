#include "driver/collector.hpp"

#include <algorithm>

namespace gridcheck::detail {

bool Collector::is_lower(const Index* a, const Index* b) const {
  return std::lexicographical_compare(a, a + width_, b, b + width_);
}

bool Collector::wants(const Index* row) const {
  return highest() != nullptr ? is_lower(row, highest()) : capacity_ > 0;
}

bool Collector::offer(const Index* row) {
  if (!wants(row)) return false;
  if (heap_.size() == capacity_) {
    std::pop_heap(heap_.begin(), heap_.end(), order());
  } else {
    rows_.resize(rows_.size() + width_);
    heap_.push_back(static_cast<Index>(rows_.size()) - width_);
  }
  std::copy_n(row, width_, &rows_[heap_.back()]);
  std::push_heap(heap_.begin(), heap_.end(), order());
  return true;
}

std::vector<Index> Collector::sorted_rows() {
  std::sort_heap(heap_.begin(), heap_.end(), order());
  std::vector<Index> sorted;
  for (const Index first : heap_)
    sorted.insert(sorted.end(), &rows_[first], &rows_[first] + width_);
  return sorted;
}

}  // namespace gridcheck::detail
