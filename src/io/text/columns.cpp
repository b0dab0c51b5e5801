#include "io/text/columns.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "io/text/titles.hpp"

namespace gridcheck::io {
namespace {

/// How many runs are as long as a board, and the first two of them.
struct Boards {
  std::size_t count = 0;
  std::string_view first;
  std::string_view second;
};

Boards boards_among(const Words& runs, const Format& format) {
  Boards boards;
  const auto cells = static_cast<std::size_t>(format.shape.cells());
  for (const std::string_view run : runs) {
    if (run.size() == cells && ++boards.count <= 2)
      (boards.count == 1 ? boards.first : boards.second) = run;
  }
  return boards;
}

/// Whether so much of a run is cells that it must be part of a board, and not a hash or a word.
bool is_fragment(std::string_view run, const Format& format, std::int64_t least) {
  if (static_cast<std::int64_t>(run.size()) < least) return false;
  const auto is_cell = [&](char c) { return format.notation.value(c) >= 0; };
  const auto cells = std::count_if(run.begin(), run.end(), is_cell);
  const bool is_rule =
      run.find_first_not_of("-_*+") == npos && !format.notation.uses_blank(run.substr(0, 1));
  // A lost line end joins a board to the next line's text.
  const auto size = static_cast<std::int64_t>(run.size());
  const bool has_board = size > format.shape.cells() &&
                         std::all_of(run.begin(), run.begin() + format.shape.cells(), is_cell);
  return (has_board || (cells >= least && 20 * cells >= 19 * size)) && !is_rule;
}

[[noreturn]] void refuse_length(std::string_view run, const Format& format) {
  detail::fail("expected {} cells, but {} has {}", format.shape.cells(), shown(run), run.size());
}

/// Whether a line without a board is a title, though it has digits.
bool is_plain_title(std::string_view text, const Words& runs, const Format& format) {
  if (is_date(text) || (is_ordinal(text) && series_of(text) == format.series)) return true;
  const auto is_long = [&](std::string_view run) { return is_fragment(run, format, 12); };
  return is_prose(text) && !format.columns.starts_with_words && !format.notation.has_letters() &&
         std::count_if(text.begin(), text.end(), is_digit) <
             std::max<std::int64_t>(16, format.shape.cells() / 4) &&
         std::none_of(runs.begin(), runs.end(), is_long);
}

/// A line without a board must not look like one that has lost it.
void require_title(const TextRecord& record, const Format& format, bool started) {
  const std::string& text = record.text;
  if (std::none_of(text.begin(), text.end(), is_alphanumeric) || (!started && header_in(text)))
    return;
  const auto is_cell = [&](char c) { return format.notation.value(c) >= 0; };
  const auto cells = std::count_if(text.begin(), text.end(), is_cell);
  const bool has_letters = format.notation.has_letters();
  const bool has_many =
      cells >= std::max<std::int64_t>(12, format.shape.cells() / (has_letters ? 2 : 5));
  const bool has_only =
      !has_letters && cells == static_cast<std::int64_t>(characters_of(text).size());
  const Words fields = fields_of(text);
  const auto is_number = [](std::string_view field) {
    return !field.empty() && is_digit(field[0]);
  };
  const bool is_record =
      text.find_first_of(",;\t") != npos && std::any_of(fields.begin(), fields.end(), is_number);
  if (!has_many && !has_only && !is_record) return;
  detail::fail("expected {} cells in one piece, but the line is {}", format.shape.cells(),
               shown(text));
}

std::size_t field_named(const std::string& name, const std::vector<TextRecord>& head,
                        const TextRecord* first) {
  for (auto record = head.begin(); &*record != first; ++record) {
    const Words fields = fields_of(record->text);
    const auto is_it = [&](std::string_view field) { return upper(field) == upper(name); };
    const auto found = std::find_if(fields.begin(), fields.end(), is_it);
    if (found != fields.end()) return found - fields.begin();
  }
  if (const auto number = number_in(name); number > 0) return *number - 1;
  detail::fail("--columns: {} is neither in a header nor a number from 1", shown(name));
}

BoardText in_chosen_fields(const TextRecord& record, const Format& format) {
  const Words fields = fields_of(record.text);
  const auto field = [&](std::size_t i) {
    if (i >= fields.size()) detail::fail("there is no column {}", i + 1);
    if (static_cast<std::int64_t>(fields[i].size()) != format.shape.cells())
      refuse_length(fields[i], format);
    return fields[i];
  };
  const std::vector<std::size_t>& chosen = format.columns.chosen;
  return {field(chosen.back()), chosen.size() == 2 ? field(chosen[0]) : std::string_view()};
}

}  // namespace

Columns choose_columns(const std::vector<TextRecord>& head,
                       const std::vector<const TextRecord*>& boards, const Format& format,
                       const ReadOptions& options) {
  Columns columns;
  columns.others = options.notation.symbols + options.notation.blank.value_or("");
  for (const std::string& name : options.columns)
    columns.chosen.push_back(field_named(name, head, boards.front()));
  columns.has_givens = columns.chosen.size() == 2;
  if (!columns.chosen.empty()) return columns;

  std::size_t pairs = 0;
  std::int64_t more_blanks_last = 0;
  const auto blanks = [&](std::string_view text) {
    return std::count_if(text.begin(), text.end(),
                         [&](char c) { return format.notation.value(c) == 0; });
  };
  Words runs;
  for (const TextRecord* record : boards) {
    columns.starts_with_words = columns.starts_with_words || is_prose(record->text);
    if (static_cast<std::int64_t>(record->text.size()) <= 2 * format.shape.cells()) continue;
    find_runs(record->text, columns.others, runs);
    const Boards pair = boards_among(runs, format);
    if (pair.count != 2) continue;
    if (pairs++ == 0) columns.runs_with_pair = runs.size();
    more_blanks_last += blanks(pair.second) - blanks(pair.first);
  }
  columns.has_givens = pairs > 0;
  // A single line without its solution is more likely cut short than a kind of its own, and
  // under a header all lines are alike.
  columns.always_givens =
      pairs > 0 && (pairs + 1 >= boards.size() || &head.front() != boards.front());
  columns.solution_first = more_blanks_last > 0;
  return columns;
}

BoardText find_board(const TextRecord& record, const Format& format, bool started) {
  const Columns& columns = format.columns;
  thread_local Words runs;
  find_runs(record.text, columns.others, runs);
  const Boards boards = boards_among(runs, format);
  if (boards.count == 0 && is_plain_title(record.text, runs, format)) return {};
  if (!columns.chosen.empty() && boards.count > 0) return in_chosen_fields(record, format);

  std::int64_t least = std::max<std::int64_t>(12, format.shape.cells() / 4);
  if (boards.count == 0 && started && !format.notation.has_letters()) least = 4;
  if (boards.count == 0 && runs.size() == 1 && runs[0].size() == record.text.size()) {
    if (started || !header_in(record.text))
      least = format.notation.has_letters() && !started ? least : 1;
  }
  for (const std::string_view run : runs) {
    const bool is_board = static_cast<std::int64_t>(run.size()) == format.shape.cells();
    if (!is_board && is_fragment(run, format, least)) refuse_length(run, format);
  }

  std::int64_t other_cells = 0;
  for (const std::string_view run : runs) {
    if (run.size() < 4 && is_fragment(run, format, 1))
      other_cells += static_cast<std::int64_t>(run.size());
  }
  if (boards.count > 0 && other_cells >= std::max<std::int64_t>(format.shape.cells(), 64)) {
    detail::fail("beside the board stands another, in pieces: choose with --columns");
  }
  if (boards.count > 1 && record.text.find("><") != npos) {
    detail::fail("the line has several XML elements with boards: give each a line");
  }
  if (boards.count > (columns.has_givens ? 2 : 1)) {
    detail::fail("the line has {} boards: choose with --columns", boards.count);
  }
  if (boards.count == 2 && columns.solution_first) return {boards.first, boards.second};
  if (boards.count == 2) return {boards.second, boards.first};
  if (boards.count == 0) {
    require_title(record, format, started);
    return {};
  }
  if (columns.has_givens && (columns.always_givens || runs.size() >= columns.runs_with_pair)) {
    detail::fail("the line has one board, where others have a puzzle and its solution");
  }
  return {boards.first, {}};
}

bool is_padding(std::string_view text) {
  const std::size_t end = text.find_last_not_of(",;\t ") + 1;
  if (end == 0) return true;
  const std::string_view title = text.substr(0, end);
  return text.size() > end + 2 && is_letter(text[0]) && has_word(title) &&
         (title.find_first_of(",;\t") == npos || (is_prose(title) && title.size() < 64));
}

std::optional<std::string_view> cells_part(std::string_view text, const Table& table) {
  if (table.fields == 0) return text;
  if (table.first > 0 && is_padding(text)) return std::nullopt;
  thread_local Words fields;
  find_fields(text, fields);
  const std::size_t end = table.first + table.count;
  // A comment may have delimiters of its own.
  const bool has_comment =
      fields.size() > end && end < table.fields && has_word(fields[end]) && !is_mark(fields[end]);
  if (fields.size() != table.fields && !has_comment) return std::nullopt;
  const char* const start = fields[table.first].data();
  const std::string_view last = fields[end - 1];
  return std::string_view(start, last.data() + last.size() - start);
}

}  // namespace gridcheck::io
