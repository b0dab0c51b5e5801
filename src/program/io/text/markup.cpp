#include "program/io/text/markup.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "program/io/input.hpp"
#include "program/io/text/skipped.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

constexpr auto special = [] {
  std::array<unsigned char, 256> table{};
  for (const char c : std::string_view("#%/\"'|[{}\xC2\xE2"))
    table[static_cast<unsigned char>(c)] = 1;
  return table;
}();

/// With no branch for each byte: most lines have nothing to find.
bool has_special(std::string_view text) {
  unsigned char found = 0;
  for (const char c : text) found |= special[static_cast<unsigned char>(c)];
  return found != 0;
}

/// Appends the text with a space for each quote, bar, no-break space and box-drawing character.
void append_plain(std::string_view text, std::string& out) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    std::size_t length = c == '"' || c == '\'' || c == '|' ? 1 : 0;
    if (c == '\xC2' && text.substr(i, 2) == "\xC2\xA0") length = 2;
    if (c == '\xE2' && (text.substr(i, 2) == "\xE2\x94" || text.substr(i, 2) == "\xE2\x95"))
      length = 3;
    out += length > 0 ? ' ' : c;
    i += length > 0 ? length - 1 : 0;
  }
}

/// Appends "1,,3,4" for "| 1 |  | 3 | 4 |". False unless some cell is empty and each has its bars.
bool append_barred(std::string_view text, std::string& out) {
  if (text.size() < 2 || text.front() != '|' || text.back() != '|') return false;
  int cells = 0;
  bool has_empty = false;
  for (std::size_t start = 1, stop = 0; start < text.size(); start = stop + 1) {
    stop = text.find('|', start);
    if (stop == start) continue;  // A double bar parts boxes.
    const std::string_view cell = trimmed(text.substr(start, stop - start));
    if (cell.size() > 5 || cell.find_first_of(" \t,;") != npos) return false;
    has_empty = has_empty || cell.empty();
    if (cells++ > 0) out += ',';
    append_plain(cell, out);
  }
  return has_empty && cells > 2;
}

/// Whether the text after a comment's sign is the rest of a field, with a cell or a board in a
/// later one. At the start of a line that is so only for such fields as "#3 hard" and "#N/A".
bool is_in_field(std::string_view rest, bool starts_line) {
  const std::size_t end = rest.find_first_of(",;\t");
  if (end == npos) return false;
  const std::string_view field = rest.substr(0, end);
  if (field.size() > 1 && field.size() < 8 && field[0] == '#' && field.find(' ') == npos &&
      (decimal(field.substr(1)) || field == "#N/A" || field.back() == '!' || field.back() == '?'))
    return true;
  const Words later = fields_of(rest.substr(end));
  // So is "# of clues" before a board, where no space follows the delimiter as it would in prose.
  const bool is_row =
      field.size() > 1 && rest.substr(end + 1, 1) != " " && may_hold_board(rest.substr(end));
  const bool looks_marked = rest[0] != '#' || field.size() < 2 || field[1] == ' ';
  const bool is_comment = starts_line && ((looks_marked && !is_row) || may_hold_board(field));
  return !is_comment && std::any_of(later.begin(), later.end(), [](std::string_view word) {
    return word.find(' ') == npos ? word.size() >= 16 || word.size() == 1 : word[0] == '"';
  });
}

}  // namespace

bool is_bare(std::string_view line) {
  return !line.empty() && line.front() != ' ' && line.back() != ' ' && !has_special(line);
}

std::size_t comment_in(std::string_view text) {
  if (!has_special(text)) return npos;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      const std::size_t end = text.find('"', i + 1);
      if (end == npos && quoting_delimiter(text) != 0) break;
      if (end != npos) i = end;
    }
    if ((text[i] == '#' || text[i] == '%' || (text[i] == '/' && text.substr(i, 2) == "//")) &&
        (i == 0 || text[i - 1] == ' ' || text[i - 1] == '\t') &&
        !is_in_field(text.substr(i), trimmed(text.substr(0, i)).empty()))
      return i;
  }
  return npos;
}

char quoting_delimiter(std::string_view text) {
  const auto delimiter_at = [&](std::size_t at) {
    return at != npos && std::string_view(",;\t").find(text[at]) != npos ? text[at] : '\0';
  };
  for (std::size_t quote = text.find('"'); quote != npos; quote = text.find('"', quote + 1)) {
    const std::size_t before = quote == 0 ? npos : text.find_last_not_of(' ', quote - 1);
    if (before == npos) {
      std::size_t end = text.find('"', quote + 1);
      while (end != npos && text.substr(end, 2) == "\"\"") end = text.find('"', end + 2);
      const char after = end == npos ? '\0' : delimiter_at(text.find_first_not_of(' ', end + 1));
      return after != 0 ? after : ',';
    }
    if (delimiter_at(before) != 0) return text[before];
  }
  return 0;
}

std::string as_field(std::string_view text) {
  const bool is_array = starts_with(trimmed(text), "[");
  std::string field;
  std::string row;
  if (text.find_first_of(",;\t\r\n[") == npos) return remove_markup(text, field), field;
  std::pair<std::size_t, std::size_t> width;  // In words and in characters.
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.size(), text.find_first_of(is_array ? "]" : "\r\n", start));
    std::string_view part = text.substr(start, end - start);
    if (const std::size_t open = part.rfind('['); is_array && (open != npos || start > 0)) {
      // Between arrays only delimiters may stand.
      if (part.substr(0, open).find_first_not_of("[, \t\r\n") == npos)
        part.remove_prefix(std::min(open, part.size() - 1) + 1);
    }
    remove_markup(part, row);
    std::replace_if(
        row.begin(), row.end(), [](char c) { return c == '\r' || c == '\n'; }, ' ');
    if (row.empty() || (row.find("--") != npos && row.find_first_not_of("-=+: ") == npos &&
                        row.find_first_of("=+: ") != npos))
      continue;
    const Words words = cells_of(row);
    const std::pair own(words.size(), characters_of(row).size());
    // Rows of different lengths must not pass for a board.
    if (!field.empty() && own.first != width.first) field += "/ ";
    if (!field.empty() && own.first == 1 && own.second != width.second) field += "/ ";
    width = own;
    for (std::string_view word : words) {
      if (is_array && words.size() > 1 && word.size() > 1 && word.size() < 4 &&
          word.back() == '.' && decimal(word.substr(0, word.size() - 1)) &&
          text.find_first_of("\"',") == npos)
        word.remove_suffix(1);  // NumPy prints 3.0 so.
      field.append(word.empty() || word == "null" || word == "None" ? "." : word) += ' ';
    }
  }
  std::replace_if(
      field.begin(), field.end(), [](char c) { return c == ',' || c == ';'; }, '/');
  return std::string(trimmed(field));
}

std::string_view without_assignment(std::string_view text) {
  const std::size_t bracket = text.find_first_of("[{");
  if (bracket == npos || !is_letter(text[0])) return text;
  const std::string_view start = trimmed(text.substr(0, bracket));
  const auto is_code = [](char c) {
    return is_alphanumeric(c) || std::strchr("_. =(", c) != nullptr;
  };
  const bool is_assignment = (start.back() == '=' || start.back() == '(') && start.size() < 64 &&
                             std::all_of(start.begin(), start.end(), is_code);
  return is_assignment ? text.substr(bracket) : text;
}

void remove_markup(std::string_view text, std::string& out) {
  out.clear();
  if (!has_special(text)) {
    out.append(text);
  } else if (!append_barred(trimmed(text), out)) {
    out.clear();
    append_plain(text, out);
  }
  while (!out.empty() && out.back() == ' ') out.pop_back();
  if (!out.empty() && out.front() == ' ') out.erase(0, out.find_first_not_of(' '));
}

}  // namespace gridcheck::io
