#include "program/io/text/patterns.hpp"

#include <algorithm>

#include "checks/grid/host/vector_kernels.hpp"

namespace gridcheck::io {
namespace {

constexpr std::size_t most_patterns = 8;
constexpr std::int64_t lines_at_once = 128;

std::size_t only_place_of(std::string_view part, std::string_view line) {
  const std::size_t at = line.find(part);
  return at != npos && line.find(part, at + 1) == npos ? at : npos;
}

}  // namespace

Patterns::Patterns(const Format& format)
    : cells_(format.shape.cells()), has_givens_(format.columns.has_givens) {
  const auto is_cell = [&](char c) { return format.notation.byte(c) >= 0; };
  for (char c = '!'; c <= '~'; ++c) {
    // Under --blank one of these may be a cell, and yet change how a line is cut.
    const bool is_syntax = std::string_view("\"'|,;#%[]{}<>/").find(c) != npos;
    const bool is_wrong = has_givens_ && !format.notation.can_be_given(format.notation.byte(c));
    if (is_cell(c) && !is_syntax && !is_wrong) table_[c] = format.notation.byte(c) + 1;
    if (is_digit(c) && is_cell(c) != is_cell('1')) digits_are_alike_ = false;
  }
}

void Patterns::learn(std::string_view line, const BoardText& board) {
  if (board.cells.size() != cells_ || (has_givens_ && board.givens.size() != cells_)) return;
  Pattern pattern{line.size(), only_place_of(board.cells, line), npos, {}};
  if (!board.givens.empty()) pattern.givens_at = only_place_of(board.givens, line);
  if (pattern.cells_at == npos || (has_givens_ && pattern.givens_at == npos)) return;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (at == pattern.cells_at || at == pattern.givens_at) {
      at += cells_ - 1;
      continue;
    }
    const bool any_digit = digits_are_alike_ && is_digit(line[at]);
    pattern.beside.push_back({static_cast<std::uint16_t>(at),
                              static_cast<std::uint8_t>(any_digit ? '0' : line[at]),
                              static_cast<std::uint8_t>(any_digit ? 9 : 0)});
  }
  if (patterns_.size() == most_patterns) patterns_.pop_back();
  patterns_.insert(patterns_.begin(), std::move(pattern));
}

std::int64_t Patterns::Pattern::count_alike(std::string_view lines) const {
  std::size_t count = lines.size() / length;
  // From the line feed backwards, which ends the search soonest.
  for (auto byte = beside.rbegin(); byte != beside.rend() && count > 0; ++byte) {
    const auto fits = [&, rule = *byte](std::size_t line) {
      return static_cast<std::uint8_t>(lines[line * length + rule.at] - rule.lowest) <= rule.more;
    };
    std::size_t alike = 0;
    while (alike < count && fits(alike)) ++alike;
    count = alike;
  }
  return static_cast<std::int64_t>(count);
}

std::int64_t Patterns::translate(const Pattern& pattern, const char* text, std::int64_t lines,
                                 Chunk& chunk) const {
  auto& cells = buffer_of<std::uint8_t>(chunk.cells);
  auto& givens = buffer_of<std::uint8_t>(chunk.givens);
  const std::size_t first = cells.size();
  const auto append = [&](std::size_t at, Buffer<std::uint8_t>& out) {
    out.resize(first + lines * cells_ + Input::slack);
    lines = detail::host::vector_kernels().translate(table_.data(), text + at, pattern.length,
                                                     cells_, lines, &out[first]);
  };
  append(pattern.cells_at, cells);
  if (has_givens_) append(pattern.givens_at, givens);
  cells.resize(first + lines * cells_);
  if (has_givens_) givens.resize(cells.size());
  return lines;
}

Patterns::Taken Patterns::take(Input& input, std::int64_t most, std::int64_t cut, Chunk& chunk) {
  for (auto pattern = patterns_.begin(); pattern != patterns_.end(); ++pattern) {
    const auto length = static_cast<std::int64_t>(pattern->length);
    const std::int64_t before_cut =
        cut > input.offset() ? (cut - input.offset() - 1) / length + 1 : 0;
    const std::string_view text = input.peek(std::min({most, window_, before_cut + 1}) * length);
    std::int64_t lines = pattern->count_alike(text);
    if (lines > 0) lines = translate(*pattern, text.data(), lines, chunk);
    if (lines == 0) {
      window_ = 2;
      continue;
    }
    window_ = std::min(lines_at_once, 2 * lines);
    std::rotate(patterns_.begin(), pattern, pattern + 1);
    return {lines, length};
  }
  return {};
}

}  // namespace gridcheck::io
