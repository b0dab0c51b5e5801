#include "io/ruled_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "io/input_error.hpp"
#include "io/words.hpp"
#include "rules/access.hpp"

namespace gridcheck::io {
namespace {

constexpr auto npos = std::string_view::npos;

template <class Take>
void for_each_word(std::string_view text, const Take& take) {
  for (std::size_t start = 0; start != npos;) {
    const std::size_t stop = text.find_first_of(spaces, start);
    take(text.substr(start, stop - start));
    start = text.find_first_not_of(spaces, stop);
  }
}

bool is_hole(const Rules& rules, std::int64_t cell) {
  const auto& covered = *detail::Access::grid(rules).covered;
  return covered.is_list() &&
         !std::binary_search(covered.members.begin(), covered.members.end(), cell);
}

/// As elsewhere, any digit is a cell, and a letter only up to the last value.
std::optional<std::int64_t> character_value(char c, const Values& values) {
  if (c >= '0' && c <= '9') return c - '0';
  const std::size_t index = symbols.find(c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c);
  if (index == npos || static_cast<std::int64_t>(index) >= values.last()) return std::nullopt;
  return static_cast<std::int64_t>(index) + 1;
}

std::optional<std::int64_t> number_value(std::string_view word) {
  std::int64_t value = 0;
  const auto [rest, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || rest != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace

Layout layout_under(const Rules& rules, const std::string& file, const Record& first) {
  const std::int64_t row = rules.extents()[rules.extents().size() - 1];
  const std::string_view text = trimmed(first.text);
  const bool characters = text.find_first_of(spaces) == npos && row > 1 &&
                          rules.values().first() >= 0 &&
                          rules.values().last() <= max_character_side;
  auto count = static_cast<std::int64_t>(characters ? text.size() : 0);
  if (!characters) for_each_word(text, [&](std::string_view) { ++count; });
  if (count == row) return characters ? Layout::character_rows : Layout::number_rows;
  if (count == rules.cell_count()) return characters ? Layout::board_lines : Layout::number_lines;
  throw InputError(file, first.line,
                   fmt::format("the rules have rows of {} cells and boards of {}, but this line "
                               "has {} {}{}",
                               row, rules.cell_count(), count, characters ? "character" : "word",
                               count == 1 ? "" : "s"));
}

void parse_under(const Format& format, const std::string& file, const Record& record,
                 Buffer<std::int64_t>& cells) {
  const Rules& rules = format.shape.file->rules;
  const Values& values = rules.values();
  const std::size_t before = cells.size();
  const auto take = [&](std::string_view word) {
    const auto refusal = [&](const char* cause) {
      return InputError(file, record.line,
                        fmt::format("cell {} of the line is {}, {}", cells.size() - before + 1,
                                    shown(word), cause));
    };
    if (word == ".") {
      const auto cell = static_cast<std::int64_t>(cells.size()) % rules.cell_count();
      if (!values.blank() && !is_hole(rules, cell)) throw refusal("but the rules have no blank");
      cells.push_back(values.blank().value_or(values.first()));
    } else if (format.has_numbers()) {
      const auto value = number_value(word);
      if (!value) throw refusal("which is neither a 64-bit integer nor a blank (.)");
      cells.push_back(*value);
    } else {
      const auto value = character_value(word.front(), values);
      if (!value) throw refusal("which is neither a symbol nor a blank (.)");
      cells.push_back(*value);
    }
  };
  const std::string_view text = trimmed(record.text);
  if (format.has_numbers() && !text.empty()) return for_each_word(text, take);
  for (const char& c : text) take({&c, 1});
}

}  // namespace gridcheck::io
