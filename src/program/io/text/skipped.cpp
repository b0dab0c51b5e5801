#include "program/io/text/skipped.hpp"

#include <algorithm>
#include <utility>

#include "program/io/text/titles.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

/// Cells in succession, none above `side`, in words of equal length.
struct Stretch {
  int side;  ///< 9 stands for all larger ones too.
  std::size_t cells;
  std::size_t longest_word;  ///< One that is longer counts only if it is all of the stretch.
};

/// "12.0" and "null" are a cell each.
std::string_view as_cells(std::string_view word, const Stretch& wanted) {
  if (is_mark(word) || word == "null" || word == "None") return ".";
  const auto number =
      word.size() <= 2 || word.find(".0") == word.size() - 2 ? number_in(word) : std::nullopt;
  if (number == 0) return word.size() == 2 ? word : "0";
  if (wanted.side < 9) return word.size() == 3 && number ? word.substr(0, 1) : word;
  const bool is_symbol = word.size() == 1 && is_letter(word[0]) && wanted.cells > 35;
  return (number && word.size() <= 4 && (wanted.longest_word > 1 || number < 10)) || is_symbol
             ? "1"
             : word;
}

/// Two of the cells must not be blank, since less cannot break a rule.
bool has(const Words& words, const Stretch& wanted) {
  std::size_t cells = 0;
  std::size_t symbols = 0;
  std::size_t length = 0;
  const char* last_end = nullptr;
  for (std::string_view word : words) {
    const auto commas = last_end == nullptr ? 0 : std::count(last_end, word.data(), ',');
    if (last_end != nullptr &&
        (word.data()[-1] == '<' || std::string_view(word.data() - 2, 2) == "</"))
      continue;  // A tag.
    // The n of an escaped line end is no cell.
    if (last_end != nullptr && word.data()[-1] == '\\' && word.size() > 1) word.remove_prefix(1);
    last_end = word.data() + word.size();
    word = as_cells(word, wanted);
    const bool is_long = word.size() > wanted.longest_word;
    if (std::exchange(length, word.size()) != word.size() || is_long) cells = symbols = 0;
    const bool is_range =
        length == 9 && word[4] == '-' && word.find_first_not_of("0123456789-") == npos;
    if ((is_long && wanted.cells < 16) || is_range ||
        (length > 4 && length != 16 && is_fraction(word)))
      continue;
    // Time stamps and counters have low digits too, and many zeros.
    if (length > 16 && length <= 24 &&
        (std::all_of(word.begin(), word.end(), is_digit) || word.find("0000000") != npos))
      continue;
    cells += length == 1 && cells > 0 && commas > 1 ? commas - 1 : 0;
    for (const char c : word) {
      const bool is_symbol = c > '0' && c <= '0' + wanted.side;
      const bool is_blank = c == '0' || c == '?' || upper(c) == 'X' || blank_marks.find(c) != npos;
      cells = is_symbol || is_blank ? cells + 1 : 0;
      symbols = cells > 0 ? symbols + (is_symbol ? 1 : 0) : 0;
      if (cells >= wanted.cells && symbols >= 2) return true;
    }
  }
  return false;
}

/// Whether it has only capitals, and no more different ones than a board of that side.
bool is_lettered(std::string_view word, std::size_t side) {
  return std::all_of(
             word.begin(), word.end(),
             [&](char c) { return c == '.' || (c >= 'A' && c < 'A' + static_cast<int>(side)); }) &&
         word.find_first_not_of('.') != npos;
}

/// A board with letters, rather than a hash or a title among dashes.
bool is_long_word(std::string_view word) {
  if (word.size() <= 64)
    return (word.size() == 16 && is_lettered(word, 4)) ||
           (word.size() == 36 && is_lettered(word, 6));
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const bool is_hash = word.size() % 32 == 0 ||
                       (word.size() != 81 && std::any_of(word.begin(), word.end(), is_small) &&
                        word.find('.') == npos && word.size() < 90);
  return std::any_of(word.begin(), word.end(), is_alphanumeric) &&
         (word.size() >= 256 || (!is_hash && word.find_first_of("-_*") == npos));
}

}  // namespace

bool may_hold_board(std::string_view text) {
  if (text.size() < 16) return false;
  thread_local Words words;
  find_runs(text, "?", words);
  // The last is for what is left of a board with separators.
  constexpr Stretch boards[] = {{4, 16, 4}, {6, 36, 6}, {8, 64, 8}, {9, 81, 9}, {9, 12, 1}};
  const auto is_there = [&](const Stretch& board) {
    return text.size() >= board.cells && has(words, board);
  };
  return std::any_of(std::begin(boards), std::end(boards), is_there) ||
         std::any_of(words.begin(), words.end(), is_long_word);
}

bool may_hold_row(std::string_view text) { return has(runs_of(text, ""), {9, 9, 9}); }

bool SkippedLines::add(std::string_view text) {
  const Words words = runs_of(text, "");
  std::int64_t characters = 0;
  for (const std::string_view word : words) characters += static_cast<std::int64_t>(word.size());
  const auto is_uneven = [&](std::string_view word) { return word.size() != words[0].size(); };
  const bool has_letters = std::any_of(text.begin(), text.end(), is_letter) &&
                           !(words.size() == 1 && is_lettered(words[0], words[0].size()));
  const bool has_symbols = std::any_of(text.begin(), text.end(), is_alphanumeric);
  if (has_letters && words.size() > 4 &&
      has(Words(words.end() - 4, words.end()), {4, 4, 1})) {  // "Row 1: 1 2 3 4"
    weight_ += 19;
    ++lines_;
  } else if ((has_letters && std::any_of(words.begin(), words.end(), is_uneven)) ||
             is_date(trimmed(text))) {
    *this = {};
  } else if (has_symbols ||
             characters + std::count(text.begin(), text.end(), ',') <= 9) {  // No rule.
    // Half a 4x4 board of digits is enough, but words are more often just words.
    weight_ +=
        has_letters ? characters : 4 * (characters + std::count(text.begin(), text.end(), ',') / 2);
    lines_ += has_symbols ? 1 : 0;
  }
  return (has_letters ? weight_ >= 56 && lines_ >= 3 : weight_ >= 32 && lines_ >= 2) ||
         may_hold_board(text);
}

}  // namespace gridcheck::io
