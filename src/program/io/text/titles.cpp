#include "program/io/text/titles.hpp"

#include <algorithm>

#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

/// Removes the leading digits, and returns how many they were.
std::size_t take_digits(std::string_view& text) {
  const std::size_t count = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  text.remove_prefix(count);
  return count;
}

}  // namespace

bool is_date(std::string_view text) {
  if (text.size() > 32) return false;
  const std::size_t first = take_digits(text);
  if (text.empty() || std::string_view("-./").find(text[0]) == npos) return false;
  const char separator = text[0];
  text.remove_prefix(1);
  const std::size_t month = take_digits(text);
  if (month < 1 || month > 2 || text.empty() || text[0] != separator) return false;
  text.remove_prefix(1);
  const std::size_t last = take_digits(text);
  const std::size_t day = std::min(first, last);
  if (std::max(first, last) != 4 || day < 1 || day > 2) return false;
  return text.empty() || ((text[0] == ' ' || text[0] == 'T') && text.find(':') <= 3);
}

bool is_fraction(std::string_view word) {
  if (word.size() > 26) return false;
  word.remove_prefix(word.substr(0, 1) == "-" ? 1 : 0);
  if (take_digits(word) == 0 || word.substr(0, 1) != ".") return false;
  word.remove_prefix(1);
  return take_digits(word) > 0 && (word.empty() || (word.size() == 4 && upper(word[0]) == 'E'));
}

bool is_ordinal(std::string_view text) {
  const std::size_t digits = take_digits(text);
  return digits > 0 && digits < 8 && (text == "." || text == ")" || text == ":");
}

bool is_prose(std::string_view text) {
  const std::size_t letters = std::find_if_not(text.begin(), text.end(), is_letter) - text.begin();
  if (letters == text.size() || !has_word(text.substr(0, letters))) return false;
  return (text[letters] == ' ' || text[letters] == ':') && text.find_first_of(";\t") == npos &&
         (text.find(',') == npos || text.find(',') == text.find(", "));
}

bool has_word(std::string_view text) {
  const auto is_word = [](char c, bool) { return is_letter(c) && upper(c) != 'X'; };
  return std::search_n(text.begin(), text.end(), 3, true, is_word) != text.end();
}

std::string series_of(std::string_view text) {
  if (!is_prose(text) && !is_ordinal(text)) return {};
  const std::size_t start = std::find_if(text.begin(), text.end(), is_digit) - text.begin();
  std::string_view rest = text.substr(start);
  if (take_digits(rest) == 0 || std::any_of(rest.begin(), rest.end(), is_digit)) return {};
  return std::string(text.substr(0, start)) + '#' + std::string(rest);
}

}  // namespace gridcheck::io
