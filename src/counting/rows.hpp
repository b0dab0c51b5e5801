// Rows of words in the space's memory.
#pragma once

#include <atomic>
#include <cstring>

#include "counting/source.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail::counting {

struct Rows {
  Word* words = nullptr;
  Index count = 0;
  int width = 1;

  GRIDCHECK_INLINE Word* operator[](Index i) const { return words + i * width; }

  Index size() const { return count; }
  const Word* contiguous() const { return width == 1 ? words : nullptr; }

  GRIDCHECK_INLINE bool read(const Items& items, const KeyBuffer& out) const {
    const Index stride = items.step * width;
    for (int k = 0; k < width; ++k) {
      const Word* const from = (*this)[items.first] + k;
      Word* const to = out.column(k);
      for (Index i = 0, n = items.count; i < n; ++i) to[i] = from[i * stride];
    }
    return true;
  }
};

using RowSource = SourceOf<Rows>;

/// Collects what a Sink gets, in any order. Rows beyond its capacity are only counted.
class RowList {
 public:
  RowList(Arena& arena, Index capacity, int width)
      : space_(arena.space()), room_{arena.take<Word>(capacity * width), capacity, width} {}

  /// Returns the place of the first.
  Index operator()(const Word* rows, Index count) const {
    const Index first = size_.fetch_add(count, std::memory_order_relaxed);
    if (first + count > room_.count) return first;
    const Index bytes = count * room_.width * Index{sizeof(Word)};
    if (space_.on_device()) space_.copy(room_[first], true, rows, true, bytes);
    if (!space_.on_device()) std::memcpy(room_[first], rows, bytes);
    return first;
  }

  /// Into how many parts the work must be cut for the rows to fit: 1 if they have.
  Index parts() const { return parts_for(size_, room_.count); }
  Rows rows() const { return {room_.words, size_, room_.width}; }

  static Index parts_for(Index wanted, Index room) {
    return wanted <= room ? 1 : divide_up(wanted + wanted / 8, greater(room, 1));
  }

 private:
  const Space& space_;
  Rows room_;
  mutable std::atomic<Index> size_{0};
};

}  // namespace gridcheck::detail::counting
