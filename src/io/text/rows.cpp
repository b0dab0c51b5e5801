#include "io/text/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "core/fail.hpp"
#include "io/text/ruled_text.hpp"
#include "io/text/titles.hpp"

namespace gridcheck::io {
namespace {

using Kind = Parsed::Kind;

template <class Items, class Out>
void append(const Notation& notation, const Items& items, Buffer<Out>& out) {
  const std::size_t first = out.size();
  out.resize(first + items.size());
  Out* const cells = out.data() + first;
  for (std::size_t i = 0, count = items.size(); i < count; ++i) {
    const std::int64_t value = notation.value(items[i]);
    if (value < 0) {
      detail::fail("cell {} is {}, but the file has {}", i + 1, shown(fmt::format("{}", items[i])),
                   notation.describe());
    }
    cells[i] = static_cast<Out>(value);
  }
}

/// Writes the cells of a row of characters, and returns how many: -1 for anything but a plain row.
std::int64_t scan(const Notation& notation, std::string_view text, std::uint8_t* out) {
  std::int64_t count = 0;
  for (const char c : text) {
    if (c == ' ' || c == '\t') continue;
    const std::int64_t value = notation.value(c);
    if (value < 0) return -1;
    out[count++] = static_cast<std::uint8_t>(value);
  }
  return count;
}

/// Likewise for characters or short numbers, with spaces and at most one delimiter between two.
std::int64_t scan(const Notation& notation, std::string_view text, std::uint32_t* out) {
  const auto is_gap = [](char c) { return c == ' ' || c == ',' || c == ';' || c == '\t'; };
  const char* const end = text.data() + text.size();
  std::int64_t count = 0;
  char delimiter = 0;
  const char* at = text.data();
  // Cells of one character with the same gap after each need no search for their ends.
  if (const char gap = text.size() > 2 ? text[1] : '0'; is_gap(gap)) {
    for (; end - at > 2 && at[1] == gap && notation.value(*at) >= 0 && notation.value(at[2]) >= 0;
         at += 2)
      out[count++] = static_cast<std::uint32_t>(notation.value(*at));
    if (count > 0 && gap != ' ') delimiter = gap;
  }
  while (at != end) {
    const char* const start = at++;
    std::int64_t value = notation.value(*start);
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
                  : notation.value(std::string_view(start, at - start));
    }
    if (value < 0) return -1;
    out[count++] = static_cast<std::uint32_t>(value);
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
  const std::int64_t count = scan(format.notation, text, out.data() + first);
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
  const auto is_cell = [&](auto word) { return notation.value(word) >= 0; };
  const auto is_ink = [&](char c) { return is_alphanumeric(c) || notation.value(c) > 0; };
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
  const auto cells = std::count_if(words.begin(), words.end(), is_cell);
  const auto filled = cells - std::count(words.begin(), words.end(), "");
  const bool is_number = header_in(text) && 2 * count <= width + 1;
  const bool is_title =
      is_number ||
      (has_word(text) && !notation.has_letters() && (format.records() > 1 || 2 * filled < width)) ||
      (2 * filled <= width && cells < count) || 2 * cells < count;
  if (!is_title || (is_number && format.records() == 1 && started)) return {Kind::cells};
  return {is_number ? Kind::number : Kind::title, count + 1 >= width && filled > 0};
}

Parsed parse_row(const Format& format, const TextRecord& record, bool started, Chunk& chunk) {
  if (is_header(record, format.table, started)) return {Kind::title};
  const auto part = cells_part(record.text, format.table);
  if (!part && format.table.first > 0 && is_padding(record.text))
    return {is_letter(record.text[0]) ? Kind::title : Kind::ignored};
  const std::string_view text = part.value_or(record.text);
  if (part &&
      (format.has_numbers() ? append_plain_row(format, text, chunk.cells_as<std::uint32_t>())
                            : append_plain_row(format, text, chunk.cells_as<std::uint8_t>())))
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
  std::visit([&](auto& cells) { append(format.notation, words, cells); }, chunk.cells);
  require_width(format, words.size());
  return {Kind::cells};
}

Parsed parse_any(const Format& format, const TextRecord& record, bool started, Chunk& chunk) {
  if (format.shape.file) {
    if (is_title_under(format, record.text)) return {Kind::title};
    auto& cells = chunk.cells_as<std::int64_t>();
    const std::size_t before = cells.size();
    parse_under(format, record.text, cells);
    if (cells.size() == before) return {};
    require_width(format, cells.size() - before);
    return {Kind::cells};
  }
  if (format.layout == Layout::board_lines) {
    const BoardText board = find_board(record, format, started);
    if (board.cells.empty()) return {};
    auto& cells = chunk.cells_as<std::uint8_t>();
    append(format.notation, board.cells, cells);
    append(format.notation, board.givens, chunk.givens);
    if (format.columns.has_givens) chunk.givens.resize(cells.size(), 0);
    return {Kind::cells, false, board};
  }
  return parse_row(format, record, started, chunk);
}

}  // namespace

void clear_cells(const Format& format, Chunk& chunk) {
  if (format.shape.file) {
    chunk.cells_as<std::int64_t>().clear();
  } else if (format.has_numbers()) {
    chunk.cells_as<std::uint32_t>().clear();
  } else {
    chunk.cells_as<std::uint8_t>().clear();
  }
  chunk.givens.clear();
}

Parsed parse_record(const Format& format, const TextRecord& record, bool started, Chunk& chunk) {
  Parsed parsed = parse_any(format, record, started, chunk);
  if (parsed.kind == Kind::cells) return parsed;
  if (record.text.front() == '{' && record.text.back() == '}')
    detail::fail("the object has no board");
  parsed.is_in_series = !format.series.empty() && series_of(record.text) == format.series;
  return parsed;
}

}  // namespace gridcheck::io
