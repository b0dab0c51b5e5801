#pragma once

#include <atomic>

#include "counting/packing.hpp"

namespace gridcheck::detail::counting {

/// Codes, sorted into bins by their hash. A bin is a chain of pages for each host thread, and all
/// pages come from one pool, so any bin may be of any size.
class Bins {
 public:
  struct Shape {
    Index bins = 1;
    int workers = 1;
    Index page_rows = 1;
    int code_width = 1;
    int row_width = 1;  ///< With the counts, if there are any.

    /// A page's rows are followed by a link to the next. Its size is no power of two, so that the
    /// ends of the bins spread over the cache's sets.
    Index page_words() const { return (divide_up(1 + page_rows * row_width, 8) | 1) * 8; }
    Index bytes_for(Index rows) const;
  };

  /// Takes `bytes`, which are at least `shape.bytes_for(0)`.
  Bins(Arena& arena, const Shape& shape, Index bytes);

  void add(int worker, const Packing::Codes& block);

  /// Whether the pool has run out, and codes have been lost.
  bool overflowed() const { return pages_taken_ > pages_; }

  Index rows_in(Index bin) const;

  /// Calls `visit(rows, count)` for the pages of a bin, as long as it returns true.
  bool for_each_page(Index bin, FunctionRef<bool(Word*, Index)> visit) const;

  /// Prepares for replay(), after which nothing else may be called.
  void rewind();

  /// A Packing::Pick, for the blocks that the worker has added, in the same order. In the bins that
  /// `are_labelled`, each row must by now start with its key's row plus 1, or with 0.
  Index replay(int worker, const std::uint8_t* are_labelled, const KeyBlock& block, int* picks,
               std::uint32_t* rows);

 private:
  struct Cursor {
    Word* next;
    Word* end;
  };

  template <int CodeWidth, int Extra>
  void add_as(Cursor* cursors, const Packing::Codes& block);
  bool turn_page(Cursor& cursor);

  Shape shape_;
  Cursor* cursors_;
  Word* heads_;  ///< For each cursor, the link to its first page.
  Index pages_;
  Word* pool_;
  std::atomic<Index> pages_taken_{0};
};

}  // namespace gridcheck::detail::counting
