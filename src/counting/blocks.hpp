// How host threads read keys: a block at a time, word by word, so that loops are short and tight.
#pragma once

#include <string>

#include "counting/rows.hpp"
#include "counting/workspace.hpp"

namespace gridcheck::detail::counting {

struct KeyBlock {
  const Word* words = nullptr;
  Index pitch = 0;
  Index count = 0;
  Index first_item = 0;
  const int* picks = nullptr;  ///< Which items are left, if not all are.

  /// The caller's keys of a later block. A loop that waits for caches anyway should prefetch them.
  const Word* upcoming = words;

  const Word* column(int k) const { return words + k * pitch; }
  Key key(Index i) const { return {words + i, pitch}; }
  Index item(Index i) const { return first_item + (picks != nullptr ? picks[i] : i); }

  /// The spread() of each key.
  void spread(int width, std::uint64_t multiplier, Index n, std::uint32_t* numbers) const {
    for (Index i = 0; i < count; ++i)
      numbers[i] = static_cast<std::uint32_t>(counting::spread(key(i), width, multiplier, n));
  }
};

/// The keys of one part's `number`-th block of items, less those that the input leaves out. For a
/// range of the first word, `seen` is widened by that word of all items.
KeyBlock read_block(const KeyWorkspace& workspace, int worker, const Input& input, int part,
                    Index number, Extremes* seen = nullptr);

inline Index blocks_of(const KeyWorkspace& workspace, const Part& part) {
  return divide_up(part.size(), workspace.block_size());
}

/// Calls `visit(worker, block)` for all keys of one part, on up to `workers` threads. A part
/// with a range fills its zone map in any case. Each call gives a worker the same blocks.
void for_blocks(const KeyWorkspace& workspace, const std::string& label, const Input& input,
                int part, int workers, FunctionRef<void(int, const KeyBlock&)> visit,
                bool fills_zone_map = false);

/// Collects a host thread's rows for a Sink.
class RowBatch {
 public:
  RowBatch(const KeyWorkspace& workspace, int worker, int width, Sink sink)
      : rows_(workspace.block(worker).rows),
        capacity_(workspace.block_size()),
        width_(width),
        sink_(sink) {}

  /// Room for up to so many rows, and for at least one.
  Rows next(Index wanted) {
    if (size_ == capacity_) flush();
    const Rows rows{rows_ + size_ * width_, lesser(wanted, capacity_ - size_), width_};
    size_ += rows.count;
    return rows;
  }
  Word* next() { return next(1).words; }

  void flush() {
    if (size_ > 0) sink_(rows_, std::exchange(size_, 0));
  }

 private:
  Word* rows_;
  Index capacity_;
  int width_;
  Sink sink_;
  Index size_ = 0;
};

}  // namespace gridcheck::detail::counting
