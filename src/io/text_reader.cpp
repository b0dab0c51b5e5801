#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/columns.hpp"
#include "io/infer.hpp"
#include "io/input_error.hpp"
#include "io/reader.hpp"
#include "io/ruled_text.hpp"

namespace gridcheck::io {
namespace {

template <class Cell>
class TextReader : public Reader {
 public:
  TextReader(std::unique_ptr<Records> records, Format format)
      : records_(std::move(records)),
        format_(std::move(format)),
        rows_(format_.has_rows() ? format_.shape.rows() : 1),
        width_(format_.shape.cells() / rows_) {}

  const Format& format() const override { return format_; }

  bool next(Chunk& chunk) override {
    auto& cells = chunk.cells.emplace<std::vector<Cell>>();
    chunk.givens.clear();
    chunk.lines.clear();
    chunk.boards_before = boards_;
    const auto has_room = [&] {
      return row_ > 0 || (static_cast<std::int64_t>(cells.size()) < chunk_cells &&
                          chunk.boards() < chunk_boards);
    };
    while (has_room()) {
      if (!records_->next(record_)) {
        finish();
        break;
      }
      try {
        if (!take(cells, chunk.givens)) continue;
      } catch (const std::invalid_argument& error) {
        throw InputError(records_->name(), record_.line, error.what());
      }
      count_row(chunk);
    }
    return chunk.boards() > 0;
  }

 private:
  /// Appends the record's cells, or returns false for a title or a rule.
  bool take(std::vector<Cell>& cells, std::vector<std::uint8_t>& givens) {
    gap_ = gap_ || record_.after_gap;
    if constexpr (std::is_same_v<Cell, std::int64_t>) {
      const std::size_t before = cells.size();
      parse_under(format_, records_->name(), record_, cells);
      if (cells.size() > before) require_width(cells.size() - before);
      return cells.size() > before;
    } else if (format_.layout == Layout::board_lines) {
      const BoardText board = find_board(record_, format_, boards_ > 0);
      if (board.cells.empty()) return false;
      append(board.cells, cells);
      append(board.givens, givens);
      if (format_.columns.has_givens) givens.resize(cells.size());
      return true;
    } else {
      const Words words =
          format_.has_numbers() ? cells_of(record_.text, width_) : characters_of(record_.text);
      if (!is_data(words)) return false;
      append(words, cells);
      require_width(words.size());
      return true;
    }
  }

  template <class Items, class Out>
  void append(const Items& items, std::vector<Out>& out) const {
    const std::size_t first = out.size();
    out.resize(first + items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      const std::int64_t value = format_.notation.value(items[i]);
      if (value < 0) {
        throw std::invalid_argument(fmt::format("cell {} is {}, but the file has {}", i + 1,
                                                shown(fmt::format("{}", items[i])),
                                                format_.notation.describe()));
      }
      out[first + i] = static_cast<Out>(value);
    }
  }

  void require_width(std::size_t count) const {
    if (static_cast<std::int64_t>(count) == width_) return;
    throw std::invalid_argument(
        fmt::format("expected {} cells, but the line has {}", width_, count));
  }

  /// Whether the record is a row, if perhaps a damaged one. One that is taken for a title or a rule
  /// by mistake leaves its board short, which is an error too.
  bool is_data(const Words& words) {
    const Notation& notation = format_.notation;
    const std::string& text = record_.text;
    const auto count = static_cast<std::int64_t>(words.size());
    const auto cells = std::count_if(words.begin(), words.end(),
                                     [&](auto word) { return notation.value(word) >= 0; });
    const auto is_ink = [&](char c) { return is_alphanumeric(c) || notation.value(c) > 0; };
    if (std::none_of(text.begin(), text.end(), is_ink)) {
      return count == width_ && std::all_of(words.begin(), words.end(),
                                            [&](auto word) { return notation.uses_blank(word); });
    }
    const auto is_cell = [&](auto word) { return notation.value(word) >= 0; };
    if (count >= width_ && std::all_of(words.begin(), words.begin() + width_, is_cell) &&
        (count == width_ || !notation.has_letters()))
      return true;

    const auto is_word = [](char c) { return is_letter(c) && upper(c) != 'X'; };
    const bool has_word = std::search_n(text.begin(), text.end(), 3, true,
                                        [&](char c, bool) { return is_word(c); }) != text.end();
    const auto filled = cells - std::count(words.begin(), words.end(), "");
    const bool is_number = header_in(text) && 2 * count <= width_ + 1;
    const bool is_title =
        is_number || (has_word && !notation.has_letters() && (rows_ > 1 || 2 * filled < width_)) ||
        (2 * filled <= width_ && cells < count) || 2 * cells < count;
    if (!is_title || (is_number && rows_ == 1 && boards_ > 0)) return true;
    if (row_ > 0) refuse_short_board();
    if (is_number && boards_ > 0) format_.stated_boards.reset();  // The boards are numbered.
    last_number_ = is_number ? record_.line : 0;
    // So many may be a board of another size or alphabet.
    const bool counts = boards_ > 0 || (count + 1 >= width_ && filled > 0);
    if (counts && ++titles_ >= std::max<std::int64_t>(4, rows_ - 2)) {
      throw std::invalid_argument(fmt::format(
          "this and the {} lines before it are neither rows nor comments", titles_ - 1));
    }
    return false;
  }

  void count_row(Chunk& chunk) {
    if (row_ == 0) {
      chunk.lines.push_back(first_line_ = record_.line);
      ++boards_;
    }
    // An empty line may part the bands of boxes, or all rows. Elsewhere it ends a board.
    if (row_ == 1) spaced_ = gap_;
    const std::int64_t band = format_.shape.box.rows;
    if (row_ > 0 && gap_ && !spaced_ && (band <= 1 || row_ % band != 0) && !format_.shape.file)
      refuse_short_board();
    row_ = (row_ + 1) % rows_;
    gap_ = false;
    titles_ = last_number_ = 0;
  }

  [[noreturn]] void refuse_short_board() const {
    throw InputError(records_->name(), first_line_,
                     fmt::format("board {} ends after {} of its {} rows", boards_, row_, rows_));
  }

  void finish() const {
    if (row_ > 0) refuse_short_board();
    if (boards_ == 0) throw InputError(records_->name(), "no boards found");
    if (last_number_ > 0)
      throw InputError(records_->name(), last_number_, "the file ends in a number that is no row");
    if (format_.stated_boards && format_.stated_boards != boards_) {
      throw InputError(
          records_->name(), record_.line,
          fmt::format(
              "the number {} at the top is neither the side, {}, nor the count of boards, {}",
              *format_.stated_boards, format_.shape.side(), boards_));
    }
  }

  std::unique_ptr<Records> records_;
  Format format_;
  std::int64_t rows_;   ///< Records a board,
  std::int64_t width_;  ///< and cells a record.
  Record record_;
  std::int64_t boards_ = 0;  ///< Begun so far.
  std::int64_t row_ = 0;
  std::int64_t first_line_ = 0;
  std::int64_t titles_ = 0;       ///< Since the last row,
  std::int64_t last_number_ = 0;  ///< and the line of the last, if it is a number.
  bool gap_ = false;
  bool spaced_ = false;
};

}  // namespace

std::unique_ptr<Reader> open_text(Input& input, const ReadOptions& options) {
  auto records = std::make_unique<Records>(input);
  Format format = infer_format(*records, options);
  if (format.shape.file)
    return std::make_unique<TextReader<std::int64_t>>(std::move(records), std::move(format));
  if (format.has_numbers())
    return std::make_unique<TextReader<std::uint32_t>>(std::move(records), std::move(format));
  return std::make_unique<TextReader<std::uint8_t>>(std::move(records), std::move(format));
}

}  // namespace gridcheck::io
