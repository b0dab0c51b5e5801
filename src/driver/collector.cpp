#include "driver/collector.hpp"

#include <algorithm>
#include <utility>

namespace gridcheck::detail {

bool ViolationCollector::offer(const Entry& entry) {
  if (!wants(entry)) return false;
  if (heap_.size() == most_) {
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }
  heap_.push_back(entry.tuple());
  std::push_heap(heap_.begin(), heap_.end());
  return true;
}

std::vector<Comm::Tuple> ViolationCollector::take_entries() {
  std::sort_heap(heap_.begin(), heap_.end());
  return std::move(heap_);
}

}  // namespace gridcheck::detail
