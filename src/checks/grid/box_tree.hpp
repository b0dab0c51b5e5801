#pragma once

#include <vector>

#include "checks/grid/geometry.hpp"
#include "core/function_ref.hpp"

namespace gridcheck::detail {

/// A bounding volume hierarchy: it finds the boxes that meet a region, in logarithmic time each.
class BoxTree {
 public:
  struct Node {
    Region bounds;
    int next;  ///< The first node that is not below this one.
    int item;  ///< The number of a leaf's box. Other nodes have ~ of the lowest below them.

    GRIDCHECK_INLINE int lowest() const { return item >= 0 ? item : ~item; }
  };

  /// The nodes in preorder, so that a kernel can search them without a stack.
  struct View {
    const Node* nodes = nullptr;
    int size = 0;

    /// Calls `visit(item, box)`, in Z order.
    template <class Visit>
    GRIDCHECK_INLINE void for_each(const Region& region, const Visit& visit) const {
      for (int i = 0; i < size;) {
        const Node& node = nodes[i];
        const bool meets = node.bounds.meets(region);
        if (meets && node.item >= 0) visit(node.item, node.bounds);
        i = meets ? i + 1 : node.next;
      }
    }

    /// Likewise for the items below `end`, for as long as `visit(box)` returns true.
    template <class Visit>
    void for_each_before(int end, const Region& region, const Visit& visit) const {
      for (int i = 0; i < size;) {
        const Node& node = nodes[i];
        const bool meets = node.lowest() < end && node.bounds.meets(region);
        if (meets && node.item >= 0 && !visit(node.bounds)) return;
        i = meets ? i + 1 : node.next;
      }
    }

    /// A box with this point, or -1.
    GRIDCHECK_INLINE int find(const Point& point) const {
      for (int i = 0; i < size; i = nodes[i].bounds.contains(point) ? i + 1 : nodes[i].next) {
        if (nodes[i].item >= 0 && nodes[i].bounds.contains(point)) return nodes[i].item;
      }
      return -1;
    }
  };

  /// Leaves out the empty boxes. It reserves memory for `most` others, or for `count` if that is
  /// less, and allocates only for more than before.
  void build(Index count, FunctionRef<Region(Index)> box_of, Index most = max_size);

  View view() const { return {nodes_.data(), static_cast<int>(nodes_.size())}; }

 private:
  struct Corner {
    Point point;
    int item;
  };

  void add(Index begin, Index end, FunctionRef<Region(Index)> box_of);

  std::vector<Node> nodes_;
  std::vector<int> order_;
  std::vector<Corner> corners_;
};

}  // namespace gridcheck::detail
