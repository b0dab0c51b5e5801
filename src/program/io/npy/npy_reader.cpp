// A .npy file as whole boards. All have the same size, so a guess is never wrong.
#include <fmt/format.h>

#include <algorithm>

#include "program/io/npy/npy_array.hpp"
#include "program/io/reader.hpp"

namespace gridcheck::io {
namespace {

class NpyReader : public Reader {
 public:
  NpyReader(Input& input, const ReadOptions& options) : input_(input), array_(input, options) {
    if (!input.size() && format().shape.cells() > max_text_side * max_text_side) {
      throw InputError(
          input.name(),
          fmt::format("from a pipe, a side has a limit of {}: name the file", max_text_side));
    }
    input.hold(array_.is_column_major());
    NpyReader::select({}, INT64_MAX);
  }

  const Format& format() const override { return array_.format(); }

  void select(const ReadPosition& from, std::int64_t cut) override {
    first_ = next_ = from.ended ? boards() : boards_before(from.offset);
    counted_ = from.before.boards;
    end_ = from.last_line >= cut ? next_ : std::min(boards(), boards_before(cut) + 1);
  }

  bool next(Chunk& chunk) override {
    const std::int64_t count =
        std::min((chunk_cells - 1) / format().shape.cells() + 1, end_ - next_);
    if (count <= 0) return false;
    const detail::Region region = array_.all().along(0, next_, next_ + count);
    // Memory is taken only for what a pipe has really brought.
    if (!input_.size()) {
      const std::int64_t from = array_.offset_of(array_.is_column_major() ? 0 : next_);
      const std::int64_t to = array_.offset_of(array_.is_column_major() ? boards() : next_ + count);
      array_.header().bytes_at(input_, from, to - from);
    }
    const auto go_on = [](std::int64_t) {};
    const detail::Point strides = array_.read(region, go_on, true, chunk.cells);
    if (array_.is_column_major())
      std::visit([&](auto& cells) { to_row_major(region.extent, strides, cells); }, chunk.cells);
    buffer_of<std::uint8_t>(chunk.givens).clear();
    chunk.malformed.clear();
    chunk.lines.assign(count, 0);
    chunk.boards_before = counted_ + next_ - first_;
    next_ += count;
    if (next_ == boards()) array_.header().require_end(input_);
    return true;
  }

  ReadPosition place() const override {
    ReadPosition place = before_board(next_);
    place.before.boards = counted_ + next_ - first_;
    return place;
  }

  std::optional<ReadPosition> resynchronize(std::int64_t cut, std::int64_t /*limit*/) override {
    return before_board(std::min(boards(), boards_before(cut) + 1));
  }

 private:
  std::int64_t boards() const { return array_.all().extent[0]; }

  /// How many boards start before an offset.
  std::int64_t boards_before(std::int64_t offset) const {
    const std::int64_t start = array_.offset_of(0);
    return offset <= start
               ? 0
               : std::min(boards(), (offset - start - 1) / (array_.offset_of(1) - start) + 1);
  }

  ReadPosition before_board(std::int64_t board) const {
    return {array_.offset_of(board), array_.offset_of(board - 1), 0, false, board == boards(), {}};
  }

  template <class Array>
  static void to_row_major(const detail::Point& extent, const detail::Point& strides,
                           Array& cells) {
    constexpr int last = detail::axes - 1;
    const detail::Region rows = detail::Region{{}, extent}.along(last, 0, 1);
    Array ordered(cells.size());
    detail::Point row;
    for (auto out = ordered.begin(); out != ordered.end(); rows.advance(row)) {
      const std::int64_t from = dot(row, strides);
      for (std::int64_t i = 0; i < extent[last]; ++i) *out++ = cells[from + i * strides[last]];
    }
    cells.swap(ordered);
  }

  Input& input_;
  NpyArray array_;
  std::int64_t first_ = 0;  ///< The boards of the part,
  std::int64_t next_ = 0;
  std::int64_t end_ = 0;
  std::int64_t counted_ = 0;  ///< and how many its ReadPosition has before it.
};

}  // namespace

std::unique_ptr<Reader> open_npy(Input& input, const ReadOptions& options) {
  return std::make_unique<NpyReader>(input, options);
}

}  // namespace gridcheck::io
