#include "io/detect/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/detect/head_table.hpp"
#include "io/detect/sizing.hpp"
#include "io/input_error.hpp"
#include "io/text/margins.hpp"
#include "io/text/titles.hpp"

namespace gridcheck::io {
namespace {

class Survey : HeadTable {
 public:
  Survey(TextRecords& records, const ReadOptions& options, bool with_padding)
      : HeadTable(records, with_padding),
        records_(records),
        head_(records.head()),
        options_(options) {}

  /// Cells with other columns beside them.
  Table with_margins() const {
    if (width < 4) return {};
    const TextRecord* top = lines.front();
    const Words names = rows.front();
    const Words rest(names.begin() + 1, names.end() - (names.back().empty() ? 1 : 0));
    const bool has_corner = !number_in(names[0]) && names[0].size() != 1 &&
                            (counts_from(0, rest) || counts_from(1, rest) || has_word(top->text));
    const auto is_name = [&](auto word) { return !is_cell(word, width); };
    const bool has_names =
        2 * static_cast<std::size_t>(std::count_if(names.begin(), names.end(), is_name)) > width;
    // The first line is left out while columns are judged, if it may be a header.
    const bool is_titled = rows.size() > 1 && (has_corner || has_names || counts_from(0, names));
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
    }
    return table;
  }

  /// Cells alone, perhaps under a header that looks like them.
  Table without_margins() const {
    if (width < 4 || rows.size() < 2 || !is_header_of_cells()) return {};
    return {0, 0, 0, lines[0]->text, lines[0]->line};
  }

 private:
  bool is_cell(std::string_view word, std::size_t side) const {
    return is_mark(word) || word.size() == 1 || word == options_.notation.blank ||
           number_in(word).value_or(INT64_MAX) <= static_cast<std::int64_t>(side);
  }

  template <class Test>
  std::size_t count_in(std::size_t column, std::size_t top, const Test& test) const {
    return std::count_if(rows.begin() + top, rows.end(),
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
    return 50 * high <= count * (rows.size() - top);
  }

  bool is_line(std::size_t count) const {
    return count >= 16 && can_be_board(static_cast<std::int64_t>(count), options_);
  }
  static std::size_t root(std::size_t n) { return root_of(static_cast<std::int64_t>(n)); }

  Table margins(std::size_t top, bool has_empty_corner) const {
    if (const auto range = column_range(options_)) {
      if (range->second > width) refuse(fmt::format("there is no column {}", range->second));
      return {width, range->first - 1, range->second - range->first + 1, {}};
    }
    const std::size_t height = rows.size() - top;
    const auto is_foreign = [&](std::size_t column) {
      const auto is_other = [&](auto word) { return !is_cell(word, width); };
      const std::size_t empty = count_in(column, top, [](auto word) { return word.empty(); });
      return 2 * count_in(column, top, is_other) > height - empty;
    };
    std::size_t first = 0;
    std::size_t end = width;
    if (count_in(end - 1, top, [](auto word) { return word.empty(); }) == height) --end;
    const std::size_t filled = end;
    while (first < end && is_foreign(first)) ++first;
    while (first < end && is_foreign(end - 1)) --end;
    if (end == filled && first > 0 && is_line(width - first)) end = width;
    if (end < first + 4 || !options_.columns.empty()) return {};
    // Beside a board in one piece, small numbers are no cells.
    const auto is_board = [&](auto w) {
      return w.size() >= std::max<std::size_t>(16, end - first) && root(w.size()) > 0;
    };
    if (std::any_of(rows[top].begin(), rows[top].end(), is_board)) return {};

    const auto headers = static_cast<std::size_t>(std::count_if(
        lines.begin(), lines.end(),
        [&](const TextRecord* line) { return top == 1 && line->text == lines[0]->text; }));
    const std::size_t below = lines.size() - headers;
    const auto holds_lines = [&](std::size_t from) {
      return is_line(end - from) && suits(root(end - from), from, end - from, top);
    };
    const auto holds_rows = [&](std::size_t from) {
      const std::size_t side = end - from;
      return can_be_row(static_cast<std::int64_t>(side), options_) &&
             (!is_whole || below % side == 0) && suits(side, from, side, top);
    };
    if (is_index(top) && !holds_lines(0)) {
      // The first column of a board may count too, so something else must speak for an index.
      const bool is_sure = has_empty_corner || options_.box || first > 0 ||
                           rank_of(rows.back()[0]) > static_cast<std::int64_t>(width) ||
                           (options_.game != Game::latin && root(end - 1) > 0);
      if ((holds_lines(1) && (height > 2 || has_empty_corner)) || (is_sure && holds_rows(1)))
        return {width, 1, end - 1, {}};
    }
    if (holds_lines(first) || holds_rows(first))
      return first > 0 || end < filled ? Table{width, first, end - first, {}} : Table{};
    return by_size(first, end, top);
  }

  /// Up to two more numbers than a board has cells: they are at the end whose values are too high.
  Table by_size(std::size_t first, std::size_t end, std::size_t top) const {
    for (std::size_t more = 1; more <= 2; ++more) {
      const std::size_t count = end - first - more;
      if (count < 36 || !is_line(count) || is_line(width) ||
          !suits(root(count), first + more, count - more, top))
        continue;
      const auto is_high = [&](std::size_t column) {
        return is_mostly_above(column, root(count), top);
      };
      if (more == 1 && is_high(first) != is_high(end - 1))
        return {width, is_high(first) ? first + 1 : first, count, {}};
      if (more == 2 && (is_index(top) || is_high(first)) && is_high(end - 1))
        return {width, first + 1, count, {}};
      refuse(fmt::format("{} of the {} fields are a board: give --columns {}-{} or --columns {}-{}",
                         count, width, first + 1, first + count, end - count + 1, end));
    }
    return {};
  }

  bool is_mostly_above(std::size_t column, std::size_t side, std::size_t top) const {
    const auto is_high = [&](auto word) {
      return number_in(word) > static_cast<std::int64_t>(side);
    };
    return 2 * count_in(column, top, is_high) > rows.size() - top;
  }

  /// The first line may count its columns and yet be a row, so the other lines must show it is not.
  bool is_header_of_cells() const {
    const Words& names = rows.front();
    const bool from_zero = counts_from(0, names);
    const bool is_empty = lines[0]->text.find_first_not_of(',') == std::string::npos;
    if (!from_zero && !counts_from(1, names) && !is_empty) return false;
    const bool is_spare = is_whole && lines.size() % width == 1;
    if (!is_empty && is_line(width) && suits(root(width), 0, width, 1) &&
        (is_spare || !is_whole || lines.size() % width != 0))
      return true;
    const bool is_underlined = lines[1] == lines[0] + 2 && is_rule(lines[0][1]);
    if (is_underlined) return is_spare;
    if (!from_zero || suits(width - 1, 0, width, 1)) return false;
    return is_whole ? is_spare : 4 * repeats(1) < repeats(0);
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(records_.name(), lines.front()->line, cause);
  }

  const TextRecords& records_;
  const std::vector<TextRecord>& head_;
  const ReadOptions& options_;
};

}  // namespace

Table find_table(TextRecords& records, const ReadOptions& options) {
  const Table table = Survey(records, options, false).with_margins();
  return table.fields > 0 ? table : Survey(records, options, true).without_margins();
}

}  // namespace gridcheck::io
