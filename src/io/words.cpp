#include "io/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace gridcheck::io {
namespace {

constexpr auto npos = std::string_view::npos;

template <class Belongs>
void append_runs(std::string_view text, const Belongs& belongs, Words& words) {
  for (std::size_t start = 0, stop = 0; start < text.size(); start = stop + 1) {
    for (stop = start; stop < text.size() && belongs(text[stop]);) ++stop;
    if (stop > start) words.push_back(text.substr(start, stop - start));
  }
}

bool is_ink(char c) { return c != ' ' && c != '\t'; }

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
  const std::size_t point = word.find('.');
  if (point != npos && (point + 1 == word.size() || word.find_first_not_of('0', point + 1) != npos))
    return std::nullopt;
  word = word.substr(0, point);
  std::int64_t value = 0;
  const auto [rest, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (word.size() > 10 || error != std::errc() || rest != word.data() + word.size())
    return std::nullopt;
  return value;
}

Words fields_of(std::string_view text) {
  Words fields;
  std::size_t first = text.find_first_of(",;");
  if (first == npos) first = text.find('\t');
  if (first == npos) {
    append_runs(text, is_ink, fields);
    return fields;
  }
  for (std::size_t start = 0, stop = 0; stop != npos; start = stop + 1) {
    stop = text.find(text[first], start);
    fields.push_back(trimmed(text.substr(start, stop - start)));
  }
  return fields;
}

Words cells_of(std::string_view text) {
  Words cells;
  for (const std::string_view field : fields_of(text)) {
    if (field.empty()) cells.push_back(field);
    append_runs(field, is_ink, cells);
  }
  return cells;
}

Words cells_of(std::string_view text, std::int64_t count) {
  Words cells = cells_of(text);
  const auto wanted = static_cast<std::size_t>(count);
  if (cells.size() == wanted + 1 && cells.back().empty()) cells.pop_back();
  const auto empty = static_cast<std::size_t>(std::count(cells.begin(), cells.end(), ""));
  if (cells.size() - empty == wanted)
    cells.erase(std::remove(cells.begin(), cells.end(), ""), cells.end());
  return cells;
}

Words characters_of(std::string_view text) {
  Words characters;
  for (const char& c : text) {
    if (is_ink(c)) characters.emplace_back(&c, 1);
  }
  return characters;
}

Words runs_of(std::string_view text, std::string_view others) {
  Words runs;
  const auto belongs = [&](char c) {
    return is_alphanumeric(c) || c == '.' || blank_marks.find(c) != npos || others.find(c) != npos;
  };
  append_runs(text, belongs, runs);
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
