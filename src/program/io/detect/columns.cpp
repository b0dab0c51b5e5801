#include "program/io/text/columns.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "program/io/detect/infer.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

using Records = std::vector<const TextRecord*>;

/// Commas also stand within the fields of TSV, so the delimiter is the one that all lines agree on.
void find_delimiter(const Records& boards, Columns& columns) {
  for (const char delimiter : {'\t', ';', ','}) {
    const auto count = [&](const TextRecord* r) {
      return std::count(r->text.begin(), r->text.end(), delimiter);
    };
    const auto first = count(boards[0]);
    if (first == 0 ||
        std::any_of(boards.begin(), boards.end(), [&](auto* r) { return count(r) != first; }))
      continue;
    columns.delimiter = delimiter;
    columns.fields = first + 1;
    return;
  }
}

std::size_t field_named(const std::string& name, const TextRecord* top, const TextRecord* first,
                        Columns& columns) {
  for (const TextRecord* record = top; record != first; ++record) {
    const Words fields = fields_of(record->text, columns);
    const auto is_it = [&](std::string_view field) { return upper(field) == upper(name); };
    const auto found = std::find_if(fields.begin(), fields.end(), is_it);
    if (found == fields.end()) continue;
    columns.header = record->text;
    columns.header_line = record->line;
    if (fields.size() == 1 && columns.delimiter == 0) columns.delimiter = '\n';
    if (columns.delimiter != 0) columns.fields = std::max(columns.fields, fields.size());
    return found - fields.begin();
  }
  if (const auto number = number_in(name); number > 0) return *number - 1;
  detail::fail("--columns: {} is neither in a header nor a number from 1", shown(name));
}

}  // namespace

void choose_columns(const std::vector<TextRecord>& head, const Records& boards,
                    const ReadOptions& options, Format& format) {
  Columns& columns = format.columns;
  columns.others = options.notation.symbols + options.notation.blank.value_or("");
  find_delimiter(boards, columns);
  for (const std::string& name : options.columns)
    columns.chosen.push_back(field_named(name, head.data(), boards.front(), columns));
  columns.has_givens = columns.chosen.size() == 2;
  columns.has_only_records = options.keeps_malformed;
  if (!columns.chosen.empty()) return;

  std::size_t pairs = 0;
  std::int64_t more_blanks_last = 0;
  const auto blanks = [&](std::string_view board) {
    const Words cells = cells_in(board, format.shape.cells());
    return std::count_if(cells.begin(), cells.end(),
                         [&](auto cell) { return format.notation.is_blank(cell); });
  };
  Words found;
  for (const TextRecord* record : boards) {
    columns.starts_with_words = columns.starts_with_words || is_prose(record->text);
    if (static_cast<std::int64_t>(record->text.size()) <= 2 * format.shape.cells()) continue;
    find_boards(record->text, format, found);
    if (found.size() != 2) continue;
    if (pairs++ == 0) columns.runs_with_pair = runs_of(record->text, columns.others).size();
    if (pairs <= 256) more_blanks_last += blanks(found[1]) - blanks(found[0]);
  }
  columns.has_givens = pairs > 0;
  // A single line without its solution is more likely cut short than a kind of its own, and
  // under a header all lines are alike.
  columns.always_givens =
      pairs > 0 && (pairs + 1 >= boards.size() || &head.front() != boards.front());
  columns.solution_first = more_blanks_last > 0;
}

}  // namespace gridcheck::io
