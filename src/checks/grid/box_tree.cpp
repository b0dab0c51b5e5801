#include "checks/grid/box_tree.hpp"

#include <algorithm>
#include <cstdint>

namespace gridcheck::detail {

namespace {

constexpr Index children = 8;

/// The order of the points' interleaved bits, which keeps close points close.
bool in_z_order(const Point& a, const Point& b) {
  int decisive = 0;
  std::uint64_t highest = 0;
  for (int axis = 0; axis < axes; ++axis) {
    const auto bits = static_cast<std::uint64_t>(a[axis] ^ b[axis]);
    if (highest < bits && highest < (highest ^ bits)) {
      decisive = axis;
      highest = bits;
    }
  }
  return a[decisive] < b[decisive];
}

}  // namespace

void BoxTree::build(Index count, FunctionRef<Region(Index)> box_of, Index most) {
  most = lesser(most, count);
  order_.clear();
  order_.reserve(most);
  bool is_sorted = true;
  Point last;
  for (int item = 0; item < count; ++item) {
    const Region box = box_of(item);
    if (box.empty()) continue;
    is_sorted = is_sorted && !in_z_order(box.offset, last);
    last = box.offset;
    order_.push_back(item);
  }
  if (!is_sorted) {
    corners_.clear();
    corners_.reserve(most);
    for (const int item : order_) corners_.push_back({box_of(item).offset, item});
    std::sort(corners_.begin(), corners_.end(),
              [](const Corner& a, const Corner& b) { return in_z_order(a.point, b.point); });
    for (std::size_t i = 0; i < order_.size(); ++i) order_[i] = corners_[i].item;
  }
  nodes_.clear();
  nodes_.reserve(most + most / (children - 1) + (most > 1 ? 16 : 0));
  if (!order_.empty()) add(0, static_cast<Index>(order_.size()), box_of);
}

void BoxTree::add(Index begin, Index end, FunctionRef<Region(Index)> box_of) {
  const auto self = static_cast<int>(nodes_.size());
  if (end - begin == 1) return nodes_.push_back({box_of(order_[begin]), self + 1, order_[begin]});
  nodes_.push_back({{}, 0, ~INT32_MAX});
  Index each = 1;
  while (each * children < end - begin) each *= children;
  for (Index first = begin; first < end; first += each) {
    const std::size_t child = nodes_.size();
    add(first, lesser(first + each, end), box_of);
    nodes_[self].item = ~std::min(nodes_[self].lowest(), nodes_[child].lowest());
    const Region& below = nodes_[child].bounds;
    nodes_[self].bounds = first == begin ? below : bounding(nodes_[self].bounds, below);
  }
  nodes_[self].next = static_cast<int>(nodes_.size());
}

}  // namespace gridcheck::detail
