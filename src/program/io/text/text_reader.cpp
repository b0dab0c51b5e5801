// Puts records together into boards.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "program/io/detect/infer.hpp"
#include "program/io/input.hpp"
#include "program/io/reader.hpp"
#include "program/io/text/patterns.hpp"
#include "program/io/text/resynchronize.hpp"
#include "program/io/text/rows.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

class TextReader : public Reader {
 public:
  TextReader(Input& input, const ReadOptions& options)
      : input_(input),
        records_(input, options),
        format_(infer_format(records_, options)),
        keeps_malformed_(options.keeps_malformed),
        needs_solutions_(options.needs_solutions) {
    if (format_.layout == Layout::board_lines && has_byte_cells(format_))
      patterns_.emplace(format_);
    TextReader::select({}, INT64_MAX);
    input_.hold(false);
  }

  const Format& format() const override { return format_; }

  void select(const ReadPosition& from, std::int64_t cut) override {
    records_.go_to(from);
    cut_ = cut;
    state_ = {from.before.boards, from.before.numbers, from.offset > 0, from.ended};
    if (!state_.started) state_.spacers = format_.spacers_on_top;
  }

  bool next(Chunk& chunk) override {
    clear_cells(format_, chunk);
    chunk.lines.clear();
    chunk.malformed.clear();
    chunk.boards_before = state_.boards;
    const std::int64_t most = (chunk_cells - 1) / format_.shape.cells() + 1;
    while (!is_over() && (state_.row > 0 || chunk.boards() < most)) {
      if (!take_known_lines(most - chunk.boards(), chunk)) take_record(chunk);
    }
    return chunk.boards() > 0;
  }

  ReadPosition place() const override {
    ReadPosition place = records_.place();
    place.ended = state_.ended;
    place.before.boards = state_.boards;
    place.before.numbers = state_.numbers;
    place.before.skipped += state_.skipped;
    return place;
  }

  std::optional<ReadPosition> resynchronize(std::int64_t cut, std::int64_t limit) override {
    if (!after_first_board_) {
      Chunk first;
      select({}, 0);
      while (next(first)) {
      }
      after_first_board_ = place();
    }
    return resynchronize_text(records_, format_, *after_first_board_, cut, limit);
  }

  void finish(const ReadPosition& end) const override {
    if (end.before.boards == 0) throw InputError(input_.name(), "no boards found");
    // Where all boards are numbered, the first number is no count.
    if (!format_.stated_boards || format_.stated_boards == end.before.boards ||
        end.before.numbers > 0)
      return;
    if (format_.count_may_be_size) {
      if (end.before.boards == 1 || end.before.boards > format_.stated_boards) return;
      throw InputError(
          input_.name(), end.before.lines,
          fmt::format(
              "the file has {} of the {} boards stated at the top: for a size, write 'order {}'",
              end.before.boards, *format_.stated_boards, format_.shape.side()));
    }
    throw InputError(
        input_.name(), end.before.lines,
        fmt::format("the number {} at the top is neither the side, {}, nor the count of boards, {}",
                    *format_.stated_boards, format_.shape.side(), end.before.boards));
  }

 private:
  bool is_over() const {
    return state_.ended ||
           (state_.after_board && records_.last_line() >= cut_ && records_.is_between_records());
  }

  /// Where no two lines are alike, as with a hash on each, patterns only cost time.
  bool tries_patterns() const {
    return patterns_ && (misses_ <= patience || misses_ % patience == 0);
  }

  bool take_known_lines(std::int64_t most, Chunk& chunk) {
    if (!tries_patterns() || !state_.started || !records_.reads_plain_lines()) return false;
    const Patterns::Taken taken = patterns_->take(input_, most, cut_, chunk);
    if (taken.lines == 0) return false;
    misses_ = std::max<std::int64_t>(0, std::min(misses_, patience) - taken.lines);
    chunk.lines.resize(chunk.lines.size() + taken.lines);
    std::iota(chunk.lines.end() - taken.lines, chunk.lines.end(), records_.line_number() + 1);
    records_.skip_lines(taken.lines, taken.length);
    state_.boards += taken.lines;
    state_.after_board = true;
    state_.open_title = state_.titles = state_.last_number = 0;
    state_.since_row = {};
    return true;
  }

  void take_record(Chunk& chunk) {
    if (!records_.next(record_)) return reach_end(chunk);
    state_.gap = state_.gap || record_.after_gap;
    const bool follows_board = std::exchange(state_.after_board, false) && state_.started;
    const std::int64_t spacers = follows_board && format_.has_spacers ? 1 : state_.spacers;
    state_.spacers = spacers > 0 && is_empty_row(record_.text) ? spacers - 1 : 0;
    if (spacers > 0 && is_empty_row(record_.text)) return;
    const std::size_t before = size_of(chunk.cells);
    try {
      const Parsed parsed = parse_record(format_, record_, state_.started, chunk);
      if (parsed.kind == Parsed::Kind::cells) {
        if (needs_solutions_) require_valid_givens(format_, chunk, before);
        count_row(chunk);
        ++misses_;
        if (tries_patterns() && records_.reads_plain_lines())
          patterns_->learn(records_.plain_line(Patterns::longest_line), parsed.board);
      } else {
        require_no_cells();
        if (parsed.kind != Parsed::Kind::ignored) count_title(parsed, chunk);
      }
    } catch (const Error& error) {
      if (!keeps_malformed_) throw InputError(input_.name(), record_.line, error.what());
      resize(chunk, before);
      resize(chunk, before + format_.width());
      count_row(chunk);
      note_malformed(chunk, error.what());
    }
  }

  /// Only what cannot be a board, or a part of one, is skipped.
  void require_no_cells() {
    const std::string& text = record_.text;
    if (text != format_.table.header && text != format_.columns.header &&
        (state_.since_row.add(text) || (!is_date(text) && may_hold_row(text)))) {
      detail::fail(
          "{} could hold cells, but they do not fit the file's {} in a line: mark a comment with #",
          shown(text), detail::counted(format_.width(), "cell"));
    }
  }

  void count_title(const Parsed& title, Chunk& chunk) {
    State& s = state_;
    // So many may be a board of words.
    if (format_.layout != Layout::board_lines && (s.started || title.is_like_row) &&
        ++s.titles >= std::max<std::int64_t>(4, format_.records() - 2))
      detail::fail("this and the {} lines before it are neither rows nor comments", s.titles - 1);
    end_board(chunk, 0);
    const bool is_number = title.kind == Parsed::Kind::number;
    s.numbers += is_number && s.started ? 1 : 0;
    s.last_number = is_number ? record_.line : 0;
    s.spacers = format_.spacers_on_top;
    ++s.skipped;
    if (!title.is_in_series) return;
    require_board_of_title();
    s.open_title = record_.line;
  }

  void count_row(Chunk& chunk) {
    State& s = state_;
    // An empty line may part the bands of boxes, or all rows. Elsewhere it ends a board.
    if (s.row == 1) s.spaced = s.gap;
    const std::int64_t band = format_.shape.box.rows;
    if (s.gap && !s.spaced && (band <= 1 || s.row % band != 0) && !format_.shape.file)
      end_board(chunk, 1);
    if (s.row == 0) {
      chunk.lines.push_back(record_.line);
      ++s.boards;
      s.is_empty = true;
    }
    s.is_empty = s.is_empty && format_.has_rows() && is_empty_row(record_.text);
    s.row = (s.row + 1) % format_.records();
    s.started = true;
    s.after_board = s.row == 0;
    s.gap = false;
    s.since_row = {};
    s.titles = s.last_number = s.open_title = 0;
  }

  /// For a board that may lack rows. The chunk has `later` rows after it.
  void end_board(Chunk& chunk, std::int64_t later) {
    const std::int64_t rows = std::exchange(state_.row, 0);
    if (rows == 0) return;
    const std::string cause = fmt::format("board {} ends after {} of its {} rows", state_.boards,
                                          rows, format_.records());
    if (!state_.is_empty && !keeps_malformed_)
      throw InputError(input_.name(), chunk.lines.back(), cause);
    const auto mend = [&](auto& cells) {
      const auto end = cells.end() - later * format_.width();
      if (state_.is_empty) return void(cells.erase(end - rows * format_.width(), end));
      cells.insert(end, (format_.records() - rows) * format_.width(), 0);
    };
    std::visit(mend, chunk.cells);
    if (!state_.is_empty) return note_malformed(chunk, cause);
    // A spreadsheet has saved some empty rows.
    chunk.lines.pop_back();
    --state_.boards;
  }

  void resize(Chunk& chunk, std::size_t cells) const {
    std::visit([&](auto& all) { all.resize(cells, 0); }, chunk.cells);
    std::visit(
        [&](auto& all) {
          all.resize(format_.columns.has_givens ? cells : 0, format_.notation.blank());
        },
        chunk.givens);
  }

  static void note_malformed(Chunk& chunk, const std::string& cause) {
    if (chunk.malformed.empty() || chunk.malformed.back().board < chunk.boards() - 1)
      chunk.malformed.push_back({chunk.boards() - 1, cause});
  }

  void require_board_of_title() const {
    if (state_.open_title > 0)
      throw InputError(input_.name(), state_.open_title, "this title has no board");
  }

  void reach_end(Chunk& chunk) {
    end_board(chunk, 0);
    require_board_of_title();
    if (state_.started && state_.last_number > 0)
      throw InputError(input_.name(), state_.last_number,
                       "the file ends in a number that is no row");
    state_.ended = true;
  }

  /// After a board, all that a ReadPosition does not have is as it is here.
  struct State {
    std::int64_t boards = 0;  ///< Begun so far.
    std::int64_t numbers = 0;
    bool started = false;
    bool ended = false;
    bool after_board = true;
    std::int64_t row = 0;
    std::int64_t skipped = 0;
    std::int64_t spacers = 0;  ///< Empty rows that are no rows, if they come next.
    SkippedLines since_row = {};
    bool is_empty = false;         ///< The board's rows so far.
    std::int64_t titles = 0;       ///< Since the last row,
    std::int64_t last_number = 0;  ///< and the line of the last, if it is a number.
    std::int64_t open_title = 0;   ///< The line of a numbered title whose board is still to come.
    bool gap = false;
    bool spaced = false;
  };

  static constexpr std::int64_t patience = 64;

  Input& input_;
  TextRecords records_;
  Format format_;
  bool keeps_malformed_;
  bool needs_solutions_;
  std::optional<Patterns> patterns_;
  std::optional<ReadPosition> after_first_board_;
  std::int64_t cut_ = 0;
  std::int64_t misses_ = 0;  ///< Boards that no pattern took, less those that one did.
  State state_;
  TextRecord record_;
};

}  // namespace

std::unique_ptr<Reader> open_text(Input& input, const ReadOptions& options) {
  return std::make_unique<TextReader>(input, options);
}

}  // namespace gridcheck::io
