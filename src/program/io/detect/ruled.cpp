// Text under a rules file, which fixes the extents, the values and the blank.
#include <fmt/format.h>

#include <algorithm>

#include "program/io/detect/infer.hpp"
#include "program/io/text/columns.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

Words words_of(const Format& format, std::string_view text) {
  return format.has_numbers() ? cells_of(text, format.width()) : characters_of(text);
}

/// Sets the first layout in which the text has as many cells as it should.
bool fit_layout(std::string_view text, const ReadOptions& options, Format& format) {
  const Values& values = options.file->rules.values();
  const bool can_be_characters = format.shape.rows() < format.shape.cells() &&
                                 values.first() >= 0 && values.last() <= max_character_side;
  // Spaces may part the boxes of a row of characters, where "12" cannot be a value.
  const bool are_characters = can_be_characters && text.find_first_of(",;") == npos &&
                              (text.find_first_of(" \t") == npos || values.last() < 10 ||
                               std::any_of(text.begin(), text.end(), is_letter));
  const auto fits = [&](Layout layout, bool characters) {
    format.layout = layout;
    format.columns.has_numbers = !characters;
    if ((characters && !can_be_characters) ||
        options.syntax == (format.records() > 1 ? Syntax::lines : Syntax::rows))
      return false;
    format.notation = Notation(values, characters);
    Words words = words_of(format, text);
    if (layout == Layout::board_lines) return find_boards(text, format, words), !words.empty();
    return static_cast<std::int64_t>(words.size()) == format.width() &&
           (options.columns.empty() || format.table.fields > 0) &&
           std::all_of(words.begin(), words.end(),
                       [&](auto word) { return format.notation.value(word); });
  };
  return fits(Layout::number_rows, false) || fits(Layout::number_lines, false) ||
         (are_characters && format.shape.rows() > 1 && fits(Layout::character_rows, true)) ||
         ((are_characters || text.find_first_of(",;\t=") != npos) &&
          fits(Layout::board_lines, true)) ||
         fits(Layout::board_lines, false) ||
         (format.shape.extents().size() == 1 && decimal(text) >= values.first() &&
          decimal(text) <= values.last() && fits(Layout::number_column, false));
}

}  // namespace

Format format_under_rules(const TextRecords& records, const std::vector<TextRecord>& head,
                          const Table& table, const ReadOptions& options) {
  Format format;
  format.shape = {Game::file, {}, options.file};
  format.table = table;
  const auto has_ink = [](char c) { return is_alphanumeric(c) || c == '.'; };
  const auto fits = [&](const TextRecord& record, Format& tried) {
    const auto text = cells_part(record.text, table);
    return text && !record.is_damaged && !is_header(record, table, false) &&
           fit_layout(*text, options, tried);
  };
  auto first = std::find_if(head.begin(), head.end(), [&](const TextRecord& record) {
    return std::any_of(record.text.begin(), record.text.end(), has_ink) && fits(record, format);
  });
  if (first == head.end() && !fits(*(first = head.begin()), format)) {
    format.layout = Layout::number_rows;
    throw InputError(records.name(), first->line,
                     first->is_damaged
                         ? first->text
                         : fmt::format("the rules have rows of {} cells and boards of {}, but no "
                                       "line has either: the first is {}",
                                       format.width(), format.shape.cells(), shown(first->text)));
  }
  if (first != head.begin()) format.series = series_of(first[-1].text);
  std::vector<const TextRecord*> voters;
  for (auto record = first; record != head.end() && voters.size() < 256; ++record) {
    Format other = format;
    const bool is_inked = std::any_of(record->text.begin(), record->text.end(), has_ink);
    if (record != first && (!is_inked || !fits(*record, other) || other.layout != format.layout))
      continue;
    voters.push_back(&*record);
    // A line of dashes is a row only if other rows have that blank.
    for (const std::string_view word : words_of(format, record->text)) {
      if (format.notation.is_blank(word)) format.notation.note_blank(word);
    }
  }
  if (format.layout == Layout::board_lines) choose_columns(head, voters, options, format);
  return format;
}

}  // namespace gridcheck::io
