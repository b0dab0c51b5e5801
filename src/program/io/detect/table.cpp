#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "program/io/detect/infer.hpp"
#include "program/io/detect/sizing.hpp"
#include "program/io/input.hpp"
#include "program/io/text/columns.hpp"
#include "program/io/text/records.hpp"
#include "program/io/text/titles.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

/// So many lines show what each column holds.
constexpr std::size_t sampled = 64;

bool is_names(const TextRecord* line) {
  const Words fields = fields_of(line->text);
  const auto is_name = [](auto w) { return w.size() > 1 && !is_mark(w) && !number_in(w); };
  return 2 * static_cast<std::size_t>(std::count_if(fields.begin(), fields.end(), is_name)) >
         fields.size();
}

/// Where a label stands in 0, 1, 2, ... or A, B, C, ..., where A is 1.
std::optional<std::int64_t> rank_of(std::string_view word) {
  if (word.size() == 1 && is_letter(word[0])) return upper(word[0]) - 'A' + 1;
  return number_in(word);
}

bool counts_from(std::int64_t first, const Words& words) {
  return std::all_of(words.begin(), words.end(), [&](auto w) { return rank_of(w) == first++; });
}

bool is_rule(const TextRecord& record) {
  return record.text.find("--") != npos && record.text.find_first_not_of("-=+: ") == npos;
}

/// The records that have the commonest number of fields. `top` is how many of them to pass over.
struct HeadTable {
  /// Padding is what a spreadsheet fills with delimiters: empty lines and titles.
  HeadTable(TextRecords& records, bool with_padding) : is_whole(records.has_ended()) {
    const std::vector<TextRecord>& head = records.head();
    std::map<std::size_t, std::vector<const TextRecord*>> by_width;
    Words fields;
    for (std::size_t i = 0; i < (is_whole ? head.size() : std::min(head.size(), 4 * sampled));
         ++i) {
      if (head[i].is_damaged || is_rule(head[i]) || (!with_padding && is_padding(head[i].text)))
        continue;
      find_fields(head[i].text, fields);
      by_width[fields.size()].push_back(&head[i]);
    }
    for (auto& [count, alike] : by_width) {
      if (count * alike.size() <= width * lines.size()) continue;
      width = count;
      lines = alike;
    }
    if (width < 4) return;
    // Of a header with several lines, the last will do.
    std::size_t top = 0;
    while (top < 3 && top + 2 < lines.size() && is_names(lines[top + 1])) ++top;
    if (top > 0 && is_names(lines[0]) && !is_names(lines[top + 1]))
      lines.erase(lines.begin(), lines.begin() + top);
    for (std::size_t i = 0; i < std::min(sampled, lines.size()); ++i)
      rows.push_back(fields_of(lines[i]->text));
  }

  /// Whether the first column counts the lines, from the top or anew for each board.
  bool is_index(std::size_t top) const {
    const auto start = rank_of(rows[top][0]);
    if (!start) return false;
    std::int64_t next = *start;
    for (std::size_t i = top; i < rows.size(); ++i, ++next) {
      if (rows[i] == rows[0] && top == 1) {
        --next;
        continue;
      }
      if (next - *start > 3 && rank_of(rows[i][0]) == start) next = *start;
      if (rank_of(rows[i][0]) != next) return false;
    }
    return true;
  }

  /// Equal values in a column of a board, if boards start at `top`. A wrong start makes many.
  std::size_t repeats(std::size_t top) const {
    std::size_t count = 0;
    for (std::size_t row = top; row < rows.size(); ++row) {
      for (std::size_t above = row - (row - top) % width; above < row; ++above) {
        for (std::size_t i = 0; i < width; ++i)
          count += rows[row][i] == rows[above][i] && number_in(rows[row][i]) > 0 ? 1 : 0;
      }
    }
    return count;
  }

  bool is_whole;  ///< The head is the file, so that the number of its lines means something.
  std::size_t width = 0;
  std::vector<const TextRecord*> lines;
  std::vector<Words> rows;  ///< The fields of the first few.
};

/// The first and the last column, from 1, if the user has named a range such as 2-82.
std::optional<std::pair<std::size_t, std::size_t>> column_range(const ReadOptions& options) {
  if (options.columns.size() != 1) return std::nullopt;
  const std::string_view text = options.columns[0];
  const std::size_t dash = text.find('-');
  if (dash == npos) return std::nullopt;
  const std::int64_t first = number_in(text.substr(0, dash)).value_or(0);
  const std::int64_t last = number_in(text.substr(dash + 1)).value_or(0);
  if (first < 1 || last <= first) return std::nullopt;
  return std::pair<std::size_t, std::size_t>(first, last);
}

class TableFinder : HeadTable {
 public:
  TableFinder(TextRecords& records, const ReadOptions& options, bool with_padding)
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
      if (is_titled &&
          (has_names ||
           (is_counted && (options_.file ? names[0].empty() : has_corner || is_line(table.count)))))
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
    if (const auto number = options_.file ? number_in(word) : std::nullopt) {
      const Values& values = options_.file->rules.values();
      return number == values.blank() || (number >= values.first() && number <= values.last());
    }
    if (options_.file && word.size() == 1 && upper(word[0]) != 'X' && !is_mark(word))
      return rank_of(word).value_or(99) + 9 <= options_.file->rules.values().last() &&
             options_.file->rules.values().last() <= max_character_side;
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
      if (options_.file) return !is_cell(word, side);
      return !is_cell(word, side) || number_in(word) > static_cast<std::int64_t>(side) ||
             (side < 10 && word.size() == 1 && is_letter(word[0]) && rank_of(word) > 9 &&
              upper(word[0]) != 'X');
    };
    for (std::size_t i = first; i < first + count; ++i) high += count_in(i, top, is_high);
    return 50 * high <= count * (rows.size() - top);
  }

  bool is_line(std::size_t count) const {
    if (options_.file) return static_cast<std::int64_t>(count) == options_.file->rules.cell_count();
    return count >= 16 && can_be_board(static_cast<std::int64_t>(count), options_);
  }
  static std::size_t root(std::size_t n) { return root_of(static_cast<std::int64_t>(n)); }

  Table margins(std::size_t top, bool has_empty_corner) const {
    if (const auto range = column_range(options_)) {
      if (range->second > width) refuse(fmt::format("there is no column {}", range->second));
      return {width, range->first - 1, range->second - range->first + 1, {}};
    }
    if (options_.syntax == Syntax::lines || options_.syntax == Syntax::rows) return {};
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
      return w.size() >= std::max<std::size_t>(16, end - first) &&
             (root(w.size()) > 0 || may_hold_board(w));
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
             (!is_whole || options_.file || below % side == 0) && suits(side, from, side, top);
    };
    if (is_index(top) && !holds_lines(0)) {
      // The first column of a board may count too, so something else must speak for an index.
      const bool is_sure = has_empty_corner || options_.box || options_.file || first > 0 ||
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
      if (options_.file || count < 36 || !is_line(count) || is_line(width) ||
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
    const bool is_empty = lines[0]->text.find_first_not_of(',') == npos;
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
  Table table = TableFinder(records, options, false).with_margins();
  if (options.file || options.syntax == Syntax::lines || options.syntax == Syntax::rows)
    return table;
  return table.fields > 0 ? table : TableFinder(records, options, true).without_margins();
}

}  // namespace gridcheck::io
