#include "program/io/text/columns.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "program/io/detect/infer.hpp"
#include "program/io/detect/pairs.hpp"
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
    const Words fields = fields_of(record->text, columns.delimiter);
    const auto is_it = [&](std::string_view field) { return upper(field) == upper(name); };
    const auto found = std::find_if(fields.begin(), fields.end(), is_it);
    if (found == fields.end()) continue;
    columns.header = record->text;
    columns.header_line = record->line;
    if (fields.size() == 1 && columns.delimiter == 0) {
      columns.delimiter = '\n';
      columns.has_only_records = true;
    }
    if (columns.delimiter != 0) columns.fields = std::max(columns.fields, fields.size());
    return found - fields.begin();
  }
  if (const auto number = number_in(name); number > 0) return *number - 1;
  detail::fail("--columns: {} is neither in a header nor a number from 1", shown(name));
}

/// Which fields of the line have these parts of it.
std::vector<std::size_t> fields_with(const Words& boards, const Words& fields) {
  std::vector<std::size_t> numbers;
  for (const std::string_view board : boards) {
    const auto has_begun = [&](std::string_view field) { return field.data() <= board.data(); };
    numbers.push_back(std::count_if(fields.begin() + 1, fields.end(), has_begun));
  }
  return numbers;
}

/// The fields of the nearest line above the boards that has several, and is no title.
Words names_above(const TextRecord* top, const TextRecord* first, const Columns& columns) {
  const std::string& line = first->text;
  while (first != top) {
    const std::string& text = (--first)->text;
    if (first->is_damaged || first->is_object || std::none_of(text.begin(), text.end(), is_letter))
      continue;
    Words names = fields_of(text, columns.delimiter);
    const bool is_title = columns.fields == 0 && (is_prose(text) || delimiter_of(text) == ' ') &&
                          names.size() != fields_of(line, columns.delimiter).size();
    const auto is_name = [](std::string_view name) { return !name.empty(); };
    if (!is_title && std::count_if(names.begin(), names.end(), is_name) > 1) return names;
  }
  return {};
}

/// If all answers are missing, the puzzles must not be checked in their place.
void require_no_lost_solutions(const Words& names, const Records& boards, const Columns& columns) {
  const std::size_t own = columns.found[0];
  const Words first = fields_of(boards[0]->text, columns.delimiter);
  if (own >= names.size() || promises_solution(names[own])) return;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto is_empty = [&](const TextRecord* record) {
      const Words fields = fields_of(record->text, columns.delimiter);
      return i >= fields.size() || fields[i].empty();
    };
    if (promises_solution(names[i], i < first.size() ? first[i] : "") ||
        (i == own + 1 && !names[i].empty() && columns.fields > 0 &&
         std::all_of(boards.begin(), boards.end(), is_empty)))
      detail::fail("the column {} has no solutions: to check the other alone, give --columns {}",
                   shown(names[i]), own + 1);
  }
}

}  // namespace

void choose_columns(const std::vector<TextRecord>& head, const Records& boards,
                    const ReadOptions& options, Format& format) {
  Columns& columns = format.columns;
  columns.others = options.notation.symbols + options.notation.blank.value_or("");
  columns.has_only_records = options.keeps_malformed;
  find_delimiter(boards, columns);
  for (const std::string& name : options.columns)
    columns.chosen.push_back(field_named(name, head.data(), boards.front(), columns));
  columns.has_givens = columns.chosen.size() == 2;
  if (!columns.chosen.empty()) return;

  std::size_t pairs = 0;
  PairOrder order;
  const auto blanks = [&](std::string_view board) {
    const Words cells = cells_in(board, format.shape.cells());
    return std::count_if(cells.begin(), cells.end(),
                         [&](auto cell) { return format.notation.is_blank(cell); });
  };
  Words found;
  find_boards(boards[0]->text, format, found);
  if (found.size() == 1)
    columns.found = fields_with(found, fields_of(boards[0]->text, columns.delimiter));
  for (const TextRecord* record : boards) {
    columns.starts_with_words = columns.starts_with_words || is_prose(record->text);
    if (static_cast<std::int64_t>(record->text.size()) <= 2 * format.shape.cells()) continue;
    find_boards(record->text, format, found);
    if (found.size() != 2) continue;
    if (pairs++ == 0) {
      columns.runs_with_pair = runs_of(record->text, columns.others).size();
      columns.found = fields_with(found, fields_of(record->text, columns.delimiter));
    }
    if (pairs <= 256) order.add(blanks(found[0]), blanks(found[1]));
  }
  columns.has_givens = pairs > 0;
  // A single line without its solution is more likely cut short than a kind of its own, and
  // in a table or under a header all lines are alike.
  columns.always_givens = pairs > 0 && (pairs + 1 >= boards.size() || columns.fields > 0 ||
                                        &head.front() != boards.front());
  const Words names = names_above(head.data(), boards.front(), columns);
  if (columns.has_givens) {
    const auto name = [&](int k) {
      return columns.found[k] < names.size() ? names[columns.found[k]] : "";
    };
    columns.solution_first = order.is_solution_first(name(0), name(1));
    if (columns.solution_first) std::swap(columns.found[0], columns.found[1]);
  } else if (options.needs_solutions && !columns.found.empty()) {
    require_no_lost_solutions(names, boards, columns);
  }
  if (columns.fields == 0 || boards[0]->is_object) columns.found.clear();
}

}  // namespace gridcheck::io
