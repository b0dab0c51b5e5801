#include "program/io/text/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "checks/grid/access.hpp"
#include "core/fail.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

using Kind = Parsed::Kind;

/// The one parser of cells. The scans below only hurry it.
template <class Out>
void append(const Format& format, const Words& words, bool are_givens, Buffer<Out>& out) {
  const Notation& notation = format.notation;
  const Rules* const rules = format.shape.file ? &format.shape.file->rules : nullptr;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto value = notation.value(words[i]);
    if (!value || *value != static_cast<std::int64_t>(static_cast<Out>(*value)))
      detail::fail("cell {} is {}, but the file has {}", i + 1, shown(words[i]),
                   notation.describe());
    if (rules != nullptr && !are_givens && !rules->values().blank() && value == notation.blank() &&
        !number_in(words[i]) && !decimal(words[i]) &&
        detail::GridAccess::grid(*rules).cover().contains(static_cast<std::int64_t>(out.size()) %
                                                          rules->cell_count()))
      detail::fail("cell {} of the line is {}, but the rules have no blank", i + 1,
                   shown(words[i]));
    out.push_back(static_cast<Out>(*value));
  }
}

/// Writes the cells of a row of characters, and returns how many: -1 for anything but a plain row.
template <class Out>
std::int64_t scan_characters(const Notation& notation, std::string_view text, Out* out) {
  std::int64_t count = 0;
  for (const char c : text) {
    if (c == ' ' || c == '\t') continue;
    const std::int64_t value = notation.byte(c);
    if (value < 0) return -1;
    out[count++] = static_cast<Out>(value);
  }
  return count;
}

/// Likewise for characters or short numbers, with spaces and at most one delimiter between two.
template <class Out>
std::int64_t scan_numbers(const Notation& notation, std::string_view text, Out* out) {
  const auto is_gap = [](char c) { return c == ' ' || c == ',' || c == ';' || c == '\t'; };
  const char* const end = text.data() + text.size();
  std::int64_t count = 0;
  char delimiter = 0;
  const char* at = text.data();
  // Cells of one character with the same gap after each need no search for their ends.
  if (const char gap = text.size() > 2 ? text[1] : '0'; is_gap(gap)) {
    for (; end - at > 2 && at[1] == gap && notation.byte(*at) >= 0 && notation.byte(at[2]) >= 0;
         at += 2)
      out[count++] = static_cast<Out>(notation.byte(*at));
    if (count > 0 && gap != ' ') delimiter = gap;
  }
  while (at != end) {
    const char* const start = at++;
    std::int64_t value = notation.byte(*start);
    if (is_gap(*start)) return -1;
    if (at != end && !is_gap(*at)) {
      bool is_decimal = notation.is_decimal() && is_digit(*start);
      std::uint32_t number = *start - '0';
      for (; at != end && !is_gap(*at); ++at) {
        is_decimal = is_decimal && is_digit(*at);
        number = 10 * number + (*at - '0');
      }
      value = is_decimal && at - start < 9 && number > 0
                  ? number + 1 - notation.first()
                  : notation.value(std::string_view(start, at - start)).value_or(-1);
      if (!is_decimal && value == notation.blank() && value != 0) return -1;
    }
    if (value < 0) return -1;
    out[count++] = static_cast<Out>(value);
    while (at != end && *at == ' ') ++at;
    if (at == end || !is_gap(*at)) continue;
    if (delimiter != 0 && *at != delimiter) return -1;
    delimiter = *at++;
    while (at != end && *at == ' ') ++at;
    if (at == end) return -1;  // An empty cell or a trailing delimiter.
  }
  return count;
}

/// Most records are just the right number of cells, which takes one pass and no words to see.
template <class Out>
bool append_plain_row(const Format& format, std::string_view text, Buffer<Out>& out) {
  // Without a letter or a digit it may be a rule.
  if (std::none_of(text.begin(), text.end(), is_alphanumeric)) return false;
  const std::size_t first = out.size();
  out.resize(first + text.size());
  const std::int64_t count = format.has_numbers()
                                 ? scan_numbers(format.notation, text, &out[first])
                                 : scan_characters(format.notation, text, &out[first]);
  const bool is_row = count == format.width();
  out.resize(is_row ? first + count : first);
  return is_row;
}

void require_width(const Format& format, std::size_t count) {
  if (static_cast<std::int64_t>(count) == format.width()) return;
  detail::fail("expected {} cells, but the line has {}", format.width(), count);
}

/// A damaged row counts as a row. One that is taken for a title or a rule by mistake leaves its
/// board short, which is an error too.
Parsed classify(const Format& format, std::string_view text, const Words& words, bool started) {
  const Notation& notation = format.notation;
  const std::int64_t width = format.width();
  const auto count = static_cast<std::int64_t>(words.size());
  const auto is_cell = [&](auto word) { return notation.value(word).has_value(); };
  const auto is_ink = [&](char c) {
    return is_alphanumeric(c) || (notation.is_cell(c) && !notation.is_blank({&c, 1}));
  };
  if (std::none_of(text.begin(), text.end(), is_ink)) {
    const auto is_blank = [&](auto word) { return notation.uses_blank(word); };
    const bool is_row = count == width && std::all_of(words.begin(), words.end(), is_blank);
    return {is_row ? Kind::cells : Kind::ignored};
  }
  if (count != width && is_date(text)) return {Kind::title};
  if (count >= width && std::all_of(words.begin(), words.begin() + width, is_cell) &&
      (count == width || !notation.has_letters()))
    return {Kind::cells};

  if (is_ordinal(text) && format.records() > 1) return {Kind::number};
  const Words fields = fields_of(text);
  const auto is_value = [&](auto word) { return is_cell(word) && !notation.is_blank(word); };
  if (delimiter_of(text) != ' ' && static_cast<std::int64_t>(fields.size()) == width &&
      std::any_of(fields.begin(), fields.end(), is_value))
    return {Kind::cells};
  const auto cells = std::count_if(words.begin(), words.end(), is_cell);
  const auto filled = cells - std::count(words.begin(), words.end(), "");
  const bool is_number = header_in(text) && 2 * count <= width + 1;
  const bool is_title =
      is_number ||
      (has_word(text) && !notation.has_letters() && (format.records() > 1 || 2 * filled < width)) ||
      ((format.records() > 1 || has_word(text)) &&
       ((2 * filled <= width && cells < count) || 2 * cells < count));
  if (!is_title || (is_number && format.records() == 1 && started)) return {Kind::cells};
  return {is_number ? Kind::number : Kind::title, count + 1 >= width && filled > 0};
}

Parsed parse_row(const Format& format, const TextRecord& record, bool started, Chunk& chunk) {
  if (is_header(record, format.table, started)) return {Kind::title};
  const auto part = cells_part(record.text, format.table);
  if (!part && format.table.first > 0 && is_padding(record.text))
    return {is_letter(record.text[0]) ? Kind::title : Kind::ignored};
  const std::string_view text = part.value_or(record.text);
  if (part && text.size() < record.text.size()) {
    const std::string_view line = record.text;
    if (may_hold_board(line.substr(0, text.data() - line.data())) ||
        may_hold_board(line.substr(text.data() + text.size() - line.data())))
      detail::fail("beside the cells stands a board: give each a line of its own");
  }
  if (part &&
      std::visit([&](auto& cells) { return append_plain_row(format, text, cells); }, chunk.cells))
    return {Kind::cells};

  const Words words = format.has_numbers() ? cells_of(text, format.width()) : characters_of(text);
  const Parsed parsed = classify(format, text, words, started);
  // A line with an index is a row, whatever has become of its cells.
  const bool has_index = part && format.table.first > 0 && is_digit(record.text[0]);
  if (parsed.kind != Kind::cells && !has_index) return parsed;
  if (!part) {
    detail::fail("expected {} fields, but the line has {}", format.table.fields,
                 fields_of(text).size());
  }
  std::visit([&](auto& cells) { append(format, words, false, cells); }, chunk.cells);
  require_width(format, words.size());
  return {Kind::cells};
}

Parsed parse_board(const Format& format, const TextRecord& record, bool started, Chunk& chunk) {
  const BoardText board = find_board(record, format, started);
  if (board.cells.empty())
    return {std::any_of(record.text.begin(), record.text.end(), is_alphanumeric) ? Kind::title
                                                                                 : Kind::ignored};
  const auto add = [&](std::string_view text, bool are_givens, CellArray& to) {
    std::visit(
        [&](auto& cells) {
          if (text.empty()) return cells.resize(size_of(chunk.cells), format.notation.blank());
          if (!append_plain_row(format, text, cells))
            append(format, cells_in(text, format.width()), are_givens, cells);
        },
        to);
  };
  add(board.cells, false, chunk.cells);
  if (format.columns.has_givens) add(board.givens, true, chunk.givens);
  return {Kind::cells, false, board};
}

}  // namespace

bool has_byte_cells(const Format& format) {
  return !format.has_numbers() && format.notation.blank() >= 0 &&
         format.notation.blank() < UINT8_MAX;
}

void clear_cells(const Format& format, Chunk& chunk) {
  for (CellArray* const cells : {&chunk.cells, &chunk.givens}) {
    if (has_byte_cells(format)) {
      buffer_of<std::uint8_t>(*cells).clear();
    } else if (format.shape.file) {
      buffer_of<std::int64_t>(*cells).clear();
    } else {
      buffer_of<std::uint32_t>(*cells).clear();
    }
  }
}

Parsed parse_record(const Format& format, const TextRecord& record, bool started, Chunk& chunk) {
  if (record.is_damaged) throw Error(record.text);
  Parsed parsed = format.layout == Layout::board_lines ? parse_board(format, record, started, chunk)
                                                       : parse_row(format, record, started, chunk);
  if (parsed.kind == Kind::cells) return parsed;
  if (record.is_object) detail::fail("the object has no board");
  parsed.is_in_series = !format.series.empty() && series_of(record.text) == format.series;
  return parsed;
}

}  // namespace gridcheck::io
