#include "io/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/ruled_text.hpp"

namespace gridcheck::io {
namespace {

using Kind = Parsed::Kind;

template <class Items, class Out>
void append(const Notation& notation, const Items& items, Buffer<Out>& out) {
  const std::size_t first = out.size();
  out.resize(first + items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::int64_t value = notation.value(items[i]);
    if (value < 0) {
      throw std::invalid_argument(fmt::format("cell {} is {}, but the file has {}", i + 1,
                                              shown(fmt::format("{}", items[i])),
                                              notation.describe()));
    }
    out[first + i] = static_cast<Out>(value);
  }
}

void require_width(const Format& format, std::size_t count) {
  if (static_cast<std::int64_t>(count) == format.width()) return;
  throw std::invalid_argument(
      fmt::format("expected {} cells, but the line has {}", format.width(), count));
}

/// A damaged row counts as a row. One that is taken for a title or a rule by mistake leaves its
/// board short, which is an error too.
Parsed classify(const Format& format, const std::string& text, const Words& words, bool started) {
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
  if (count >= width && std::all_of(words.begin(), words.begin() + width, is_cell) &&
      (count == width || !notation.has_letters()))
    return {Kind::cells};

  const auto is_word = [](char c) { return is_letter(c) && upper(c) != 'X'; };
  const bool has_word = std::search_n(text.begin(), text.end(), 3, true,
                                      [&](char c, bool) { return is_word(c); }) != text.end();
  const auto cells = std::count_if(words.begin(), words.end(), is_cell);
  const auto filled = cells - std::count(words.begin(), words.end(), "");
  const bool is_number = header_in(text) && 2 * count <= width + 1;
  const bool is_title =
      is_number ||
      (has_word && !notation.has_letters() && (format.records() > 1 || 2 * filled < width)) ||
      (2 * filled <= width && cells < count) || 2 * cells < count;
  if (!is_title || (is_number && format.records() == 1 && started)) return {Kind::cells};
  return {is_number ? Kind::number : Kind::title, count + 1 >= width && filled > 0};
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

Parsed parse_record(const Format& format, const std::string& file, const Record& record,
                    bool started, Chunk& chunk) {
  if (format.shape.file) {
    auto& cells = chunk.cells_as<std::int64_t>();
    const std::size_t before = cells.size();
    parse_under(format, file, record, cells);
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
  const Words words =
      format.has_numbers() ? cells_of(record.text, format.width()) : characters_of(record.text);
  const Parsed parsed = classify(format, record.text, words, started);
  if (parsed.kind != Kind::cells) return parsed;
  std::visit([&](auto& cells) { append(format.notation, words, cells); }, chunk.cells);
  require_width(format, words.size());
  return parsed;
}

}  // namespace gridcheck::io
