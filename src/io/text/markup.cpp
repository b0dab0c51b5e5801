#include "io/text/markup.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "io/text/words.hpp"

namespace gridcheck::io {
namespace {

constexpr auto special = [] {
  std::array<unsigned char, 256> table{};
  for (const char c : std::string_view("#%/\"'|[{\xC2\xE2"))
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

/// A spreadsheet writes #N/A or #DIV/0! for a cell, and the rest of that line is no comment.
bool starts_with_error(std::string_view text) {
  if (text.empty() || text[0] != '#') return false;
  const std::string_view field = text.substr(0, text.find_first_of(",;\t"));
  return field.size() > 3 && field.size() < text.size() && field.find(' ') == npos &&
         field == upper(field) && (field == "#N/A" || field.back() == '!' || field.back() == '?');
}

/// As in "Daily #3,...": the text starts at the sign, and more fields follow.
bool is_numbered_field(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789", 1);
  return text[0] == '#' && end > 1 && end < 8 && std::string_view(",;\t").find(text[end]) != npos;
}

}  // namespace

bool is_bare(std::string_view line) {
  return !line.empty() && line.front() != ' ' && line.back() != ' ' && !has_special(line);
}

std::size_t comment_in(std::string_view text) {
  for (std::size_t i = starts_with_error(text) ? 1 : 0; i < text.size(); ++i) {
    if (const std::size_t end = text[i] == '"' ? text.find('"', i + 1) : npos; end != npos) i = end;
    if (text[i] != '#' && text[i] != '%' && text[i] != '/') continue;
    const bool starts = text[i] != '/' || text.substr(i, 2) == "//";
    if (starts && !is_numbered_field(text.substr(i)) &&
        (i == 0 || text[i - 1] == ' ' || text[i - 1] == '\t'))
      return i;
  }
  return npos;
}

std::string_view without_assignment(std::string_view text) {
  const std::size_t bracket = text.find('[');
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
