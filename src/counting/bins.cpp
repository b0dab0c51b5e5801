#include "counting/bins.hpp"

#include "core/prefetch.hpp"
#include "counting/load_ahead.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

/// Each thread's cursors start on a cache line of their own.
Index cursors_per_worker(const Bins::Shape& shape) { return round_up(shape.bins, 8); }

Index cursor_bytes(const Bins::Shape& shape) {
  return 24 * shape.workers * cursors_per_worker(shape);
}

}  // namespace

Index Bins::Shape::bytes_for(Index rows) const {
  return cursor_bytes(*this) + 8 * page_words() * (rows / page_rows + bins * workers);
}

Bins::Bins(Arena& arena, const Shape& shape, Index bytes)
    : shape_(shape),
      cursors_(arena.take<Cursor>(shape.workers * cursors_per_worker(shape))),
      heads_(arena.take<Word>(shape.workers * cursors_per_worker(shape))),
      pages_((bytes - cursor_bytes(shape)) / 8 / shape.page_words()),
      pool_(arena.take<Word>(pages_ * shape.page_words())) {
  rewind();
}

void Bins::rewind() {
  for (Index k = 0; k < shape_.workers * cursors_per_worker(shape_); ++k)
    cursors_[k] = {heads_ + k, heads_ + k};
}

[[gnu::noinline]] bool Bins::turn_page(Cursor& cursor) {
  const Index number = pages_taken_.fetch_add(1, std::memory_order_relaxed);
  if (number >= pages_) return false;
  Word* const page = pool_ + (*cursor.end = number * shape_.page_words());
  __builtin_prefetch(page + 8, 1);
  cursor = {page, page + shape_.page_rows * shape_.row_width};
  return true;
}

template <int CodeWidth, int Extra>
void Bins::add_as(Cursor* cursors, const Packing::Codes& block) {
  const int width = CodeWidth > 0 ? CodeWidth : shape_.code_width;
  const KeyBlock codes = block.codes;
  const Word* const counts = block.counts;
  const Index row_width = width + Extra;

  std::uint32_t chosen[KeyWorkspace::most_per_block];
  codes.spread(width, for_bins, shape_.bins, chosen);
  load_ahead(
      codes.count, [&](Index i) { return cursors + chosen[i]; },
      [&](Index i, Cursor* cursor) {
        if (__builtin_expect(cursor->next == cursor->end, 0) && !turn_page(*cursor)) return;
        if (i % 4 == 0) prefetch<true>(codes.upcoming, i);
        Word* const row = cursor->next;
        cursor->next = row + row_width;
        __builtin_prefetch(row + row_width + 8, 1);
        codes.key(i).copy_to(row, width);
        if (Extra > 0) Key{counts + i, codes.pitch}.copy_to(row + width, Extra);
      });
}

void Bins::add(int worker, const Packing::Codes& block) {
  Cursor* const cursors = cursors_ + worker * cursors_per_worker(shape_);
  vectorized([&](auto) {
    const bool has_counts = shape_.row_width > shape_.code_width;
    if (shape_.code_width == 1)
      return has_counts ? add_as<1, count_words>(cursors, block) : add_as<1, 0>(cursors, block);
    if (has_counts) return add_as<0, count_words>(cursors, block);
    shape_.code_width == 2 ? add_as<2, 0>(cursors, block) : add_as<0, 0>(cursors, block);
  });
}

Index Bins::rows_in(Index bin) const {
  const Index words = shape_.page_rows * shape_.row_width;
  Index total = 0;
  for (int worker = 0; worker < shape_.workers; ++worker) {
    const Index k = worker * cursors_per_worker(shape_) + bin;
    total -= cursors_[k].end - cursors_[k].next;
    for (const Word* end = heads_ + k; end != cursors_[k].end; total += words)
      end = pool_ + *end + words;
  }
  return total / shape_.row_width;
}

bool Bins::for_each_page(Index bin, FunctionRef<bool(Word*, Index)> visit) const {
  const Index words = shape_.page_rows * shape_.row_width;
  for (int worker = 0; worker < shape_.workers; ++worker) {
    const Index k = worker * cursors_per_worker(shape_) + bin;
    const Cursor last = cursors_[k];
    for (const Word* end = heads_ + k; end != last.end;) {
      Word* const rows = pool_ + *end;
      end = rows + words;
      for (Index i = words; i >= 0 && end != last.end; i -= 8) __builtin_prefetch(pool_ + *end + i);
      if (!visit(rows, ((end == last.end ? last.next : end) - rows) / shape_.row_width))
        return false;
    }
  }
  return true;
}

Index Bins::replay(int worker, const std::uint8_t* are_labelled, const KeyBlock& block, int* picks,
                   std::uint32_t* rows) {
  Cursor* const cursors = cursors_ + worker * cursors_per_worker(shape_);
  return vectorized([=, codes = block, shape = shape_, pool = pool_](auto) {
    std::uint32_t chosen[KeyWorkspace::most_per_block];
    shape.code_width == 1 ? codes.spread(1, for_bins, shape.bins, chosen)
                          : codes.spread(shape.code_width, for_bins, shape.bins, chosen);
    Index count = 0;
    load_ahead<8>(
        codes.count, [&](Index i) { return are_labelled[chosen[i]]; },
        [&](Index i, std::uint8_t is_labelled) {
          picks[count] = static_cast<int>(i);
          count += is_labelled;
        });
    load_ahead(
        count, [&](Index k) { return cursors + chosen[picks[k]]; },
        [&](Index k, Cursor* cursor) {
          if (__builtin_expect(cursor->next == cursor->end, 0)) {
            cursor->next = pool + *cursor->end;
            cursor->end = cursor->next + shape.page_rows * shape.row_width;
          }
          if (k % 4 == 0) prefetch<true>(codes.upcoming, k);
          rows[k] = static_cast<std::uint32_t>(*cursor->next);
          __builtin_prefetch((cursor->next += shape.row_width) + 16);
        });
    Index kept = 0;
    for_each_where<std::uint32_t>(
        count, [&](Index k) { return rows[k] != 0; },
        [&](Index k) {
          picks[kept] = picks[k];
          rows[kept++] = rows[k] - 1;
        });
    return kept;
  });
}

}  // namespace gridcheck::detail::counting
