#include "program/io/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/fail.hpp"

namespace gridcheck::io {

Notation::Notation(std::int64_t side, int first) : side_(side), first_(first) { fill_table(); }

Notation::Notation(std::int64_t side, const NotationOptions& options, const SymbolCounts& sample,
                   bool characters, bool must_be_sure)
    : side_(side), symbols_(options.symbols), only_blank_(options.blank) {
  if (symbols_.empty()) {
    choose_symbols(sample, characters, must_be_sure);
  } else if (static_cast<std::int64_t>(symbols_.size()) != side) {
    detail::fail("the board is {0}x{0}, but --symbols has {1}", side, symbols_.size());
  }
  if (!symbols_.empty() && symbols_[0] == '0') first_ = 0;
  fill_table();
  sample.for_each([&](std::string_view word, std::int64_t) {
    const auto number = number_in(word);
    if (is_blank(word)) note_blank(number ? std::to_string(*number) : word);
  });
}

Notation::Notation(const Values& values, bool characters)
    : side_(values.last()),
      values_(values),
      blank_(values.blank().value_or(values.last() < INT64_MAX ? values.last() + 1 : INT64_MIN)),
      symbols_(characters ? symbols.substr(0, values.last()) : "") {
  fill_table();
  const bool fits = values.blank() && blank_ >= 0 && blank_ < UINT8_MAX;
  for (const char c : std::string(blank_marks) + "Xx") {
    if (byte(c) == 0) table_[c] = fits ? static_cast<std::int16_t>(blank_) : other_blank;
  }
}

void Notation::choose_symbols(const SymbolCounts& sample, bool characters, bool must_be_sure) {
  const std::string top =
      side_ <= max_character_side ? std::string(symbols.substr(side_ - 1, 1)) : "";
  std::int64_t zeros = 0;
  std::int64_t digits = 0;
  std::int64_t letters = 0;
  std::int64_t tops = 0;
  bool has_marks = only_blank_.has_value();
  std::int64_t cells = 0;
  sample.for_each([&](std::string_view word, std::int64_t count) {
    cells += count;
    if (word == only_blank_) return;
    const auto number = number_in(word);
    const bool is_x = upper(word) == "X" && side_ < 24;
    has_marks = has_marks || is_mark(word) || is_x;
    tops += number == side_ || (!word.empty() && upper(word) == top) ? count : 0;
    zeros += number == 0 ? count : 0;
    digits += number > 0 ? count : 0;
    letters += word.size() == 1 && is_letter(word[0]) && !is_x ? count : 0;
  });
  const std::int64_t rows = cells / side_;
  const bool told = only_blank_ && zeros > 0;  // With another blank named, 0 cannot be one.
  const Zeros seen{zeros, tops, rows, has_marks};
  first_ = told || seen.are_values() ? 0 : 1;
  if (first_ == 1 && seen.are_in_doubt() && digits > 0 && must_be_sure) {
    detail::fail("0 can be a symbol or the blank: {}",
                 has_marks ? "name the one blank with --blank, or the symbols with --symbols"
                           : "give --blank 0, or --blank . if it is a symbol");
  }

  // A stray letter among numbers, or digit among letters, is damage and no alphabet.
  if (letters > 4 * digits && side_ <= 26) {
    first_ = 1;
    symbols_ = symbols.substr(9, side_);
  } else if ((characters || 10 * letters > digits) && side_ <= max_character_side) {
    symbols_ = (std::string(1 - first_, '0') + std::string(symbols)).substr(0, side_);
  }
}

void Notation::fill_table() {
  table_.fill(no_cell);
  const auto set = [&](char c, std::int64_t value) {
    table_[static_cast<unsigned char>(c)] = static_cast<std::int16_t>(value);
  };
  // A digit beyond the side is a wrong value, but such a letter is more likely another alphabet.
  if (symbols_.empty() || is_digit(symbols_[0])) {
    for (char c = '0'; c <= '9'; ++c) set(c, c - '0' + 1 - first_);
  }
  if (only_blank_) {
    if (first_ == 1) set('0', no_cell);
    if (only_blank_->size() == 1) set(only_blank_->front(), 0);
  } else {
    for (const char c : std::string(blank_marks) + "Xx") set(c, 0);
    if (first_ == 1) set('0', 0);
  }
  // The other case first, so that symbols may differ in case alone.
  for (std::size_t i = 0; i < symbols_.size(); ++i) {
    if (is_letter(symbols_[i]))
      set(static_cast<char>(symbols_[i] ^ ('a' ^ 'A')), static_cast<std::int64_t>(i) + 1);
  }
  for (std::size_t i = 0; i < symbols_.size(); ++i)
    set(symbols_[i], static_cast<std::int64_t>(i) + 1);
}

std::optional<std::int64_t> Notation::value(std::string_view word) const {
  if (word.size() == 1) {
    if (!is_cell(word[0])) return std::nullopt;
    return byte(word[0]) == other_blank ? blank_ : byte(word[0]);
  }
  const auto number = values_ && decimal(word) ? decimal(word) : number_in(word);
  if (values_ && number) return number;
  if (only_blank_ ? word == only_blank_ : is_mark(word)) return blank_;
  if (!symbols_.empty() || number < 0 || *number + 1 - first_ > UINT32_MAX) return std::nullopt;
  return number == 0 ? value("0") : *number + 1 - first_;
}

bool Notation::uses_blank(std::string_view word) const {
  return is_blank(word) && (word == "." || word == only_blank_ ||
                            std::count(blanks_.begin(), blanks_.end(), word) > 0);
}

void Notation::note_blank(std::string_view word) {
  if (blanks_.size() < 16 && std::count(blanks_.begin(), blanks_.end(), word) == 0)
    blanks_.emplace_back(word);
}

bool Notation::has_letters() const {
  return std::any_of(symbols_.begin(), symbols_.end(), is_letter);
}

std::string Notation::spell(std::int64_t value) const {
  if (value >= 1 && value <= static_cast<std::int64_t>(symbols_.size()))
    return {symbols_[value - 1]};
  return std::to_string(value - (1 - first_));
}

std::string Notation::describe() const {
  if (values_) {
    const bool is_spelled = symbols_.empty() || (blank_ >= 0 && blank_ <= 9);
    return fmt::format("symbols {} to {}, {}{}", spell(values_->first()), spell(side_),
                       values_->blank() ? "blank ." : "no blank",
                       values_->blank() && is_spelled ? fmt::format(" or {}", blank_) : "");
  }
  std::vector<std::string> marks;
  marks.reserve(blanks_.size());
  for (const std::string& mark : blanks_) marks.push_back(mark.empty() ? "an empty field" : mark);
  std::sort(marks.begin(), marks.end());
  const std::string range = fmt::format("symbols {} to {}", spell(1), spell(side_));
  return marks.empty() ? range : fmt::format("{}, blank {}", range, fmt::join(marks, " or "));
}

}  // namespace gridcheck::io
