#include "io/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "io/input_error.hpp"
#include "io/margins.hpp"
#include "io/sizing.hpp"
#include "io/titles.hpp"

namespace gridcheck::io {
namespace {

/// So many lines show what each column holds.
constexpr std::size_t sampled = 64;

/// Where a label stands in 0, 1, 2, ... or A, B, C, ...
std::optional<std::int64_t> rank_of(std::string_view word) {
  if (word.size() == 1 && is_letter(word[0])) return upper(word[0]) - 'A' + 1;
  return number_in(word);
}

bool counts_from(std::int64_t first, const Words& words) {
  return std::all_of(words.begin(), words.end(), [&](auto w) { return rank_of(w) == first++; });
}

bool is_rule(const Record& record) {
  return record.text.find("--") != std::string::npos &&
         record.text.find_first_not_of("-=+: ") == std::string::npos;
}

/// The lines at the head of a file that have the commonest number of fields.
class Lattice {
 public:
  Lattice(Records& records, const ReadOptions& options)
      : records_(records), head_(records.head()), options_(options) {
    std::map<std::size_t, std::vector<const Record*>> by_width;
    // A longer head is no whole file, and then the number of its lines says nothing.
    is_whole_ = records.has_ended();
    for (std::size_t i = 0; i < (is_whole_ ? head_.size() : std::min(head_.size(), 4 * sampled));
         ++i) {
      if (!is_rule(head_[i])) by_width[fields_of(head_[i].text).size()].push_back(&head_[i]);
    }
    for (auto& [width, lines] : by_width) {
      if (width * lines.size() <= width_ * lines_.size()) continue;
      width_ = width;
      lines_ = lines;
    }
    for (std::size_t i = 0; i < std::min(sampled, lines_.size()); ++i)
      rows_.push_back(fields_of(lines_[i]->text));
  }

  Table table() {
    if (width_ < 4) return {};
    const Record* top = lines_.front();
    const Words names = rows_.front();
    const Words rest(names.begin() + 1, names.end());
    const bool has_corner = !number_in(names[0]) && names[0].size() != 1 &&
                            (counts_from(0, rest) || counts_from(1, rest) || has_word(top->text));
    const auto is_name = [&](auto word) { return !is_cell(word, width_); };
    const bool has_names =
        2 * static_cast<std::size_t>(std::count_if(names.begin(), names.end(), is_name)) > width_;
    // The first line is left out while columns are judged, if it may be a header.
    const bool is_titled = rows_.size() > 1 && (has_corner || has_names || counts_from(0, names));
    Table table = margins(is_titled ? 1 : 0, (has_corner || has_names) && names[0].empty());
    if (table.fields > 0) {
      const Words above(names.begin() + table.first, names.begin() + table.first + table.count);
      const bool is_counted = counts_from(0, above) || counts_from(1, above);
      if (is_titled && (has_names || (is_counted && (has_corner || is_line(table.count)))))
        table.header = top->text;
      // As pandas prints it, the header has nothing above the index.
      if (table.header.empty() && top != head_.data()) {
        const Words before = fields_of(top[-1].text);
        if (before.size() == table.count && (counts_from(0, before) || counts_from(1, before)))
          table.header = top[-1].text;
      }
    } else if (rows_.size() > 1 && is_header_of_cells()) {
      table.header = top->text;
      table.header_line = top->line;
    }
    return table;
  }

 private:
  bool is_cell(std::string_view word, std::size_t side) const {
    return is_mark(word) || word.size() == 1 || word == options_.notation.blank ||
           number_in(word).value_or(INT64_MAX) <= static_cast<std::int64_t>(side);
  }

  template <class Test>
  std::size_t count_in(std::size_t column, std::size_t top, const Test& test) const {
    return std::count_if(rows_.begin() + top, rows_.end(),
                         [&](const Words& row) { return test(row[column]); });
  }

  /// Whether few values below the first line are too high for a board of that side.
  bool suits(std::size_t side, std::size_t first, std::size_t count, std::size_t top) const {
    std::size_t high = 0;
    const auto is_high = [&](auto word) {
      return !is_cell(word, side) || number_in(word) > static_cast<std::int64_t>(side) ||
             (side < 10 && word.size() == 1 && is_letter(word[0]) && rank_of(word) > 9 &&
              upper(word[0]) != 'X');
    };
    for (std::size_t i = first; i < first + count; ++i) high += count_in(i, top, is_high);
    return 50 * high <= count * (rows_.size() - top);
  }

  /// Whether the first column counts the lines, from the top or anew for each board.
  bool is_index(std::size_t top) const {
    const auto start = rank_of(rows_[top][0]);
    if (!start) return false;
    std::int64_t next = *start;
    for (std::size_t i = top; i < rows_.size(); ++i, ++next) {
      if (rows_[i] == rows_[0] && top == 1) {
        --next;
        continue;
      }
      if (next - *start > 3 && rank_of(rows_[i][0]) == start) next = *start;
      if (rank_of(rows_[i][0]) != next) return false;
    }
    return true;
  }

  bool is_line(std::size_t count) const {
    return count >= 16 && can_be_board(static_cast<std::int64_t>(count), options_);
  }
  static std::size_t root(std::size_t n) { return root_of(static_cast<std::int64_t>(n)); }

  Table margins(std::size_t top, bool has_empty_corner) const {
    if (const auto range = column_range(options_)) {
      if (range->second > width_) refuse(fmt::format("there is no column {}", range->second));
      return {width_, range->first - 1, range->second - range->first + 1, {}};
    }
    const std::size_t height = rows_.size() - top;
    const auto is_foreign = [&](std::size_t column) {
      const auto is_other = [&](auto word) { return !is_cell(word, width_); };
      const std::size_t empty = count_in(column, top, [](auto word) { return word.empty(); });
      return 2 * count_in(column, top, is_other) > height - empty;
    };
    std::size_t first = 0;
    std::size_t end = width_;
    if (count_in(end - 1, top, [](auto word) { return word.empty(); }) == height) --end;
    const std::size_t filled = end;
    while (first < end && is_foreign(first)) ++first;
    while (first < end && is_foreign(end - 1)) --end;
    if (end == filled && first > 0 && is_line(width_ - first)) end = width_;
    if (end < first + 4 || !options_.columns.empty()) return {};
    // Beside a board in one piece, small numbers are no cells.
    const auto is_board = [&](auto w) {
      return w.size() >= std::max<std::size_t>(16, end - first) && root(w.size()) > 0;
    };
    if (std::any_of(rows_[top].begin(), rows_[top].end(), is_board)) return {};

    const auto headers = static_cast<std::size_t>(std::count_if(
        lines_.begin(), lines_.end(),
        [&](const Record* line) { return top == 1 && line->text == lines_[0]->text; }));
    const std::size_t lines = lines_.size() - headers;
    const auto holds_lines = [&](std::size_t from) {
      return is_line(end - from) && suits(root(end - from), from, end - from, top);
    };
    const auto holds_rows = [&](std::size_t from) {
      const std::size_t side = end - from;
      return can_be_row(static_cast<std::int64_t>(side), options_) &&
             (!is_whole_ || lines % side == 0) && suits(side, from, side, top);
    };
    if (is_index(top) && !holds_lines(0)) {
      // The first column of a board may count too, so something else must speak for an index.
      const bool is_sure = has_empty_corner || options_.box || first > 0 ||
                           rank_of(rows_.back()[0]) > static_cast<std::int64_t>(width_) ||
                           (options_.game != Game::latin && root(end - 1) > 0);
      if ((holds_lines(1) && (height > 2 || has_empty_corner)) || (is_sure && holds_rows(1)))
        return {width_, 1, end - 1, {}};
    }
    if (holds_lines(first) || holds_rows(first))
      return first > 0 || end < filled ? Table{width_, first, end - first, {}} : Table{};
    return by_size(first, end, top);
  }

  /// Up to two more numbers than a board has cells: they are at the end whose values are too high.
  Table by_size(std::size_t first, std::size_t end, std::size_t top) const {
    for (std::size_t more = 1; more <= 2; ++more) {
      const std::size_t count = end - first - more;
      if (count < 36 || !is_line(count) || is_line(width_) ||
          !suits(root(count), first + more, count - more, top))
        continue;
      const auto is_high = [&](std::size_t column) {
        return is_mostly_above(column, root(count), top);
      };
      if (more == 1 && is_high(first) != is_high(end - 1))
        return {width_, is_high(first) ? first + 1 : first, count, {}};
      if (more == 2 && (is_index(top) || is_high(first)) && is_high(end - 1))
        return {width_, first + 1, count, {}};
      refuse(fmt::format("{} of the {} fields are a board: give --columns {}-{} or --columns {}-{}",
                         count, width_, first + 1, first + count, end - count + 1, end));
    }
    return {};
  }

  bool is_mostly_above(std::size_t column, std::size_t side, std::size_t top) const {
    const auto is_high = [&](auto word) {
      return number_in(word) > static_cast<std::int64_t>(side);
    };
    return 2 * count_in(column, top, is_high) > rows_.size() - top;
  }

  /// Equal values in a column of a board, if boards start at that line. A wrong start makes many.
  std::size_t repeats(std::size_t top) const {
    std::size_t count = 0;
    for (std::size_t row = top; row < rows_.size(); ++row) {
      for (std::size_t above = row - (row - top) % width_; above < row; ++above) {
        for (std::size_t i = 0; i < width_; ++i)
          count += rows_[row][i] == rows_[above][i] && number_in(rows_[row][i]) > 0 ? 1 : 0;
      }
    }
    return count;
  }

  /// The first line may count its columns and yet be a row, so the other lines must show it is not.
  bool is_header_of_cells() const {
    const Words& names = rows_.front();
    const bool from_zero = counts_from(0, names);
    const bool is_empty = lines_[0]->text.find_first_not_of(',') == std::string::npos;
    if (!from_zero && !counts_from(1, names) && !is_empty) return false;
    const bool is_spare = is_whole_ && lines_.size() % width_ == 1;
    if (!is_empty && is_line(width_) && suits(root(width_), 0, width_, 1) &&
        (is_spare || !is_whole_ || lines_.size() % width_ != 0))
      return true;
    const bool is_underlined = lines_[1] == lines_[0] + 2 && is_rule(lines_[0][1]);
    if (is_underlined) return is_spare;
    if (!from_zero || suits(width_ - 1, 0, width_, 1)) return false;
    return is_whole_ ? is_spare : 4 * repeats(1) < repeats(0);
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(records_.name(), lines_.front()->line, cause);
  }

  const Records& records_;
  const std::vector<Record>& head_;
  const ReadOptions& options_;
  bool is_whole_ = false;
  std::size_t width_ = 0;
  std::vector<const Record*> lines_;
  std::vector<Words> rows_;  ///< The fields of the first few.
};

}  // namespace

Table find_table(Records& records, const ReadOptions& options) {
  return Lattice(records, options).table();
}

}  // namespace gridcheck::io
