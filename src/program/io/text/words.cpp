#include "program/io/text/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gridcheck::io {
namespace {

template <class Belongs>
void append_runs(std::string_view text, const Belongs& belongs, Words& words) {
  for (std::size_t start = 0, stop = 0; start < text.size(); start = stop + 1) {
    for (stop = start; stop < text.size() && belongs(text[stop]);) ++stop;
    if (stop > start) words.emplace_back(text.data() + start, stop - start);
  }
}

constexpr auto is_ink = [](char c) { return c != ' ' && c != '\t'; };

constexpr auto run_characters = [] {
  std::array<bool, 256> table{};
  for (int c = '0'; c <= '9'; ++c) table[c] = true;
  for (int c = 'A'; c <= 'Z'; ++c) table[c] = table[c + 'a' - 'A'] = true;
  for (const char c : blank_marks) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

/// "1.20e+01" is 12. The exponent needs its sign, since "1e5" may as well be a hash.
std::optional<std::int64_t> scientific(std::string_view word, std::size_t e) {
  const std::size_t point = word[0] == '-' ? 2 : 1;
  if (e < point || word.size() != e + 4 || (e > point && word[point] != '.') ||
      word.substr(e + 1, 2) != "+0" || !is_digit(word.back()) || !is_digit(word[point - 1]))
    return std::nullopt;
  std::int64_t value = word[point - 1] - '0';
  std::size_t at = point + 1;
  for (int shift = word.back() - '0'; shift > 0; --shift, ++at) {
    if (at < e && !is_digit(word[at])) return std::nullopt;
    value = 10 * value + (at < e ? word[at] - '0' : 0);
  }
  if (word.find_first_not_of('0', at) < e) return std::nullopt;
  return point == 2 ? -value : value;
}

}  // namespace

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = upper(c);
  return result;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && !is_ink(text.front())) text.remove_prefix(1);
  while (!text.empty() && !is_ink(text.back())) text.remove_suffix(1);
  return text;
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 24;
  std::string result = "'";
  for (const char c : text.substr(0, longest)) {
    const bool printable = c >= ' ' && c <= '~';
    result += printable ? std::string{c} : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  }
  return result + (text.size() > longest ? "...'" : "'");
}

std::optional<std::int64_t> number_in(std::string_view word) {
  if (word.size() == 1 && is_digit(word[0])) return word[0] - '0';
  if (word.size() > 4 && upper(word[word.size() - 4]) == 'E')
    return scientific(word, word.size() - 4);
  const std::size_t point = word.find('.');
  if (point != npos && (point + 1 == word.size() || word.find_first_not_of('0', point + 1) != npos))
    return std::nullopt;
  word = word.substr(0, point);
  return word.size() > 10 ? std::nullopt : decimal(word);
}

bool is_mark(std::string_view word) {
  if (word.size() == 1) return !is_digit(word[0]) && blank_marks.find(word[0]) != npos;
  return word.empty() || word == "nan" || word == "NaN" ||
         (word[0] == '-' && number_in(word) == -1);
}

char delimiter_of(std::string_view text) {
  const std::size_t first = std::min(text.find(','), text.find(';'));
  if (first != npos) return text[first];
  return text.find('\t') != npos ? '\t' : ' ';
}

void find_fields(std::string_view text, Words& fields, char delimiter) {
  fields.clear();
  if (delimiter == 0) delimiter = delimiter_of(text);
  if (delimiter == ' ') {
    append_runs(
        text, [](char c) { return c != ' '; }, fields);
    return;
  }
  for (std::size_t start = 0, stop = 0; start <= text.size(); start = ++stop) {
    while (stop < text.size() && text[stop] != delimiter) ++stop;
    fields.push_back(trimmed({text.data() + start, stop - start}));
  }
}

Words fields_of(std::string_view text, char delimiter) {
  Words fields;
  fields.reserve(text.size() / 2 + 1);
  find_fields(text, fields, delimiter);
  return fields;
}

void split_at_spaces(std::string_view text, Words& words) {
  words.clear();
  append_runs(text, is_ink, words);
}

Words cells_of(std::string_view text) {
  Words fields = fields_of(text);
  if (delimiter_of(text) == ' ' || (text.find(' ') == npos && text.find('\t') == npos))
    return fields;
  Words cells;
  cells.reserve(fields.size());
  for (const std::string_view field : fields) {
    if (field.empty()) cells.push_back(field);
    append_runs(field, is_ink, cells);
  }
  return cells;
}

Words cells_of(std::string_view text, std::int64_t count) {
  Words cells = cells_of(text);
  const auto wanted = static_cast<std::size_t>(count);
  if (cells.size() == wanted) return cells;
  if (cells.size() == wanted + 1 && cells.back().empty()) cells.pop_back();
  const auto empty = static_cast<std::size_t>(std::count(cells.begin(), cells.end(), ""));
  if (cells.size() - empty == wanted)
    cells.erase(std::remove(cells.begin(), cells.end(), ""), cells.end());
  return cells;
}

Words characters_of(std::string_view text) {
  Words characters;
  characters.reserve(text.size());
  for (const char& c : text) {
    if (is_ink(c)) characters.emplace_back(&c, 1);
  }
  return characters;
}

void find_runs(std::string_view text, std::string_view others, Words& runs) {
  runs.clear();
  const auto belongs = [others](char c) {
    return run_characters[static_cast<unsigned char>(c)] || others.find(c) != npos;
  };
  append_runs(text, belongs, runs);
}

Words runs_of(std::string_view text, std::string_view others) {
  Words runs;
  runs.reserve(8);
  find_runs(text, others, runs);
  return runs;
}

std::optional<Header> header_in(std::string_view text) {
  if (text.size() > 40) return std::nullopt;
  std::string plain = upper(text);
  std::replace_if(
      plain.begin(), plain.end(),
      [](char c) { return c == 'X' || c == ',' || c == ';' || c == ':' || c == '='; }, ' ');
  Words words;
  append_runs(plain, is_ink, words);
  const bool named = !words.empty() && (words[0] == "ORDER" || words[0] == "SIZE");
  if (named) words.erase(words.begin());
  const auto is_count = [](std::string_view word) {
    return word[0] != '0' && word.find('.') == npos && number_in(word) > 0;
  };
  if (words.empty() || words.size() > 2 || !std::all_of(words.begin(), words.end(), is_count))
    return std::nullopt;
  return Header{*number_in(words[0]), words.size() == 2 ? number_in(words[1]) : std::nullopt,
                named};
}

}  // namespace gridcheck::io
