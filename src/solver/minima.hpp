#pragma once

#include <algorithm>
#include <climits>
#include <vector>

namespace gridcheck::detail::solver {

/// Finds the first item with the lowest key, and looks again only at the blocks of items in which a
/// key may have changed.
class Minima {
 public:
  static constexpr int none = INT_MAX;  ///< The key of an item that does not count.

  struct Lowest {
    int key = none;
    int item = -1;
  };

  void reset(int items) {
    items_ = items;
    for (shift_ = 4; items >> shift_ > 1 << shift_;) ++shift_;
    blocks_.assign((items >> shift_) + 1, {changed, -1});
  }

  void touch(int item) { blocks_[item >> shift_].key = changed; }

  /// No key is below `least`, so the search may stop at that.
  template <class KeyOf>
  Lowest lowest(int least, const KeyOf& key_of) {
    Lowest best;
    for (int number = 0; number < static_cast<int>(blocks_.size()) && best.key > least; ++number) {
      Lowest& block = blocks_[number];
      if (block.key == changed) {
        block = {};
        const int end = std::min(items_, (number + 1) << shift_);
        for (int item = number << shift_; item < end && block.key > least; ++item) {
          if (const int key = key_of(item); key < block.key) block = {key, item};
        }
      }
      if (block.key < best.key) best = block;
    }
    return best;
  }

 private:
  static constexpr int changed = -1;

  int items_ = 0;
  int shift_ = 0;
  std::vector<Lowest> blocks_;
};

}  // namespace gridcheck::detail::solver
