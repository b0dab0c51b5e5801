#include "program/io/text/columns.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

/// Whether so much of a run is cells that it must be part of a board, and not a hash or a word.
bool is_fragment(std::string_view run, const Format& format, std::int64_t least) {
  if (static_cast<std::int64_t>(run.size()) < least) return false;
  const auto is_cell = [&](char c) { return format.notation.is_cell(c); };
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
  detail::fail("expected {} cells, but {} has {}", format.shape.cells(), shown(run),
               cells_of(run).size() > 8 ? cells_of(run).size() : characters_of(run).size());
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
  const auto is_cell = [&](char c) { return format.notation.is_cell(c); };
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

BoardText in_chosen_fields(const Words& fields, const Format& format) {
  const Columns& columns = format.columns;
  if (columns.fields > 0 && fields.size() > columns.fields)
    detail::fail("expected {} fields, but the line has {}", columns.fields, fields.size());
  const auto field = [&](std::size_t i) {
    if (i >= fields.size()) detail::fail("there is no column {}", i + 1);
    if (cells_in(fields[i], format.shape.cells()).empty()) refuse_length(fields[i], format);
    return fields[i];
  };
  return {field(columns.chosen.back()),
          columns.chosen.size() == 2 ? field(columns.chosen[0]) : std::string_view()};
}

/// What stands beside the boards must not be another, or a part of one.
void require_no_more(std::string_view text, const Words& boards, const Format& format,
                     std::int64_t least) {
  thread_local std::string rest;
  thread_local Words runs;
  rest = text;
  for (auto board = boards.rbegin(); board != boards.rend(); ++board)
    rest.replace(board->data() - text.data(), board->size(), "@");
  find_runs(rest, format.columns.others, runs);
  for (const std::string_view run : runs) {
    if (is_fragment(run, format, least) &&
        (boards.empty() || format.shape.cells() < 36 || !is_fraction(run)))
      refuse_length(run, format);
  }
  if (boards.empty() || rest.size() < 16) return;
  const Words fields = runs.size() < 9 ? Words() : fields_of(rest, format.columns.delimiter);
  const auto is_row = [&](std::string_view field) {
    return field.size() > 16 && may_hold_row(field);
  };
  if (may_hold_board(rest) || std::any_of(fields.begin(), fields.end(), is_row))
    detail::fail(
        "beside the board stands {}, which could be another or a part of one: choose with "
        "--columns",
        shown(rest));
}

}  // namespace

Words cells_in(std::string_view board, std::int64_t count) {
  Words cells = cells_of(board);
  if (static_cast<std::int64_t>(cells.size()) != count) cells = characters_of(board);
  return static_cast<std::int64_t>(cells.size()) == count ? cells : Words();
}

void find_boards(std::string_view text, const Format& format, Words& boards) {
  const auto count = static_cast<std::size_t>(format.shape.cells());
  const auto is_other = [&](std::string_view run) {
    return run.size() != count || (count < 16 && has_word(run) && !format.notation.has_letters());
  };
  find_runs(text, format.columns.others, boards);
  boards.erase(std::remove_if(boards.begin(), boards.end(), is_other), boards.end());
  if (text.size() <= (boards.size() + 1) * count || text.find(' ') == npos) return;
  const bool is_one_field = delimiter_of(text) == ' ';
  for (const std::string_view field :
       is_one_field ? Words{text} : fields_of(text, format.columns.delimiter)) {
    const Words cells = field.find(' ') == npos ? Words() : cells_in(field, format.shape.cells());
    const auto is_cell = [&](std::string_view cell) {
      return format.notation.value(cell).has_value();
    };
    if (!cells.empty() && std::all_of(cells.begin(), cells.end(), is_cell)) boards.push_back(field);
  }
  std::sort(boards.begin(), boards.end(), [](auto a, auto b) { return a.data() < b.data(); });
}

BoardText find_board(const TextRecord& record, const Format& format, bool started) {
  const Columns& columns = format.columns;
  const std::string& text = record.text;
  thread_local Words boards;
  find_boards(text, format, boards);
  if (!columns.chosen.empty()) {
    const Words fields = fields_of(text, columns.delimiter);
    const bool is_in_table =
        columns.fields > 1 && fields.size() == columns.fields && !is_empty_row(text);
    const bool is_record =
        (is_in_table || columns.has_only_records) && text != columns.header &&
        (started || (!columns.header.empty() && record.line > columns.header_line));
    if (!boards.empty() || record.is_object || is_record) return in_chosen_fields(fields, format);
  }
  std::int64_t least = std::max<std::int64_t>(12, format.shape.cells() / 4);
  if (boards.empty()) {
    const Words runs = runs_of(text, columns.others);
    if (is_plain_title(text, runs, format)) return {};
    const bool has_letters = format.notation.has_letters();
    if (started && !has_letters) least = 4;
    if (runs.size() == 1 && runs[0].size() == text.size() &&
        (started || (!has_letters && !header_in(text))))
      least = 1;
    require_no_more(text, boards, format, least);
    require_title(record, format, started);
    return {};
  }
  if (text.size() > boards[0].size()) require_no_more(text, boards, format, least);
  if (boards.size() > 1 && text.find("><") != npos)
    detail::fail("the line has several XML elements with boards: give each a line");
  if (boards.size() > (columns.has_givens ? 2 : 1))
    detail::fail("the line has {} boards: choose with --columns", boards.size());
  if (boards.size() == 2)
    return {boards[columns.solution_first ? 0 : 1], boards[columns.solution_first ? 1 : 0]};
  const auto has_count = [&] {  // Of solutions, as in "PUZZLE:0": only 1 calls for a board.
    const Words runs = runs_of(text, columns.others);
    return runs.size() < columns.runs_with_pair && runs.back().data() > boards[0].data() &&
           decimal(runs.back()).value_or(1) != 1;
  };
  if (columns.has_givens && (columns.always_givens || record.is_object || !has_count()))
    detail::fail("the line has one board, where others have a puzzle and its solution");
  return {boards[0], {}};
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
