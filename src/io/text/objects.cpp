#include "io/text/objects.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "io/detect/sizing.hpp"
#include "io/input.hpp"
#include "io/text/words.hpp"

namespace gridcheck::io {
namespace {

constexpr std::int64_t fewest_cells = 16;

bool is_quote(char c) { return c == '"' || c == '\''; }

/// How many characters can be cells, or 0 if the value has words, as a list of tags does.
std::int64_t cells_in(std::string_view value) {
  std::int64_t cells = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value.substr(i, 4) == "null" || value.substr(i, 4) == "None") {
      ++cells;
      i += 3;
    } else if (value.substr(i, 3) == "NaN") {
      ++cells;
      i += 2;
    } else if (value[i] == '{' || (value[i] >= 'a' && value[i] <= 'z' && value[i] != 'x')) {
      return 0;
    } else if (is_alphanumeric(value[i]) || is_mark(value.substr(i, 1)) ||
               value.substr(i, 2) == "\"\"") {
      ++cells;
    }
  }
  return cells;
}

}  // namespace

std::size_t length_of_value(std::string_view text) {
  std::int64_t depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (is_quote(c)) {
      quote = c;
    } else {
      depth += (c == '[' || c == '{' ? 1 : 0) - (c == ']' || c == '}' ? 1 : 0);
    }
    if (depth == 0 && quote == 0) return i + 1;
  }
  return npos;
}

bool stops_among_cells(std::string_view line) {
  if (line.empty() || (line[0] != '{' && line[0] != '"') || line.find("\":") == npos) return false;
  if (std::count(line.begin(), line.end(), '"') % 2 != 0 && line.find('\\') == npos) return true;
  return line[0] == '{' && length_of_value(line) == npos &&
         line.find_first_of("0123456789", line.find('[')) != npos;
}

std::string_view board_member(std::string_view object, std::string_view key) {
  std::string_view array;
  std::string_view objects;
  std::string_view name;
  int boards = 0;
  for (std::size_t i = 0; i < object.size(); ++i) {
    if (object[i] != '[' && !is_quote(object[i])) continue;
    const std::size_t length = length_of_value(object.substr(i));
    if (length == npos) break;
    const std::string_view value = object.substr(i, length);
    i += length - 1;
    if (trimmed(object.substr(i + 1)).substr(0, 1) == ":") {
      name = value.substr(1, length - 2);
      continue;
    }
    if (!key.empty() && upper(name) == upper(key)) return value;
    if (value[0] == '[' && starts_with(trimmed(value.substr(1)), "{") &&
        std::count_if(value.begin(), value.end(), is_digit) >= fewest_cells)
      objects = value;
    const std::int64_t cells = cells_in(value);
    if (cells < fewest_cells) continue;
    if (value[0] == '[') array = value;
    boards += value[0] == '[' || root_of(cells) > 0 ? 1 : 0;
  }
  if (array.empty()) return boards == 0 ? objects : std::string_view();
  if (!key.empty()) detail::fail("--columns: the object has no {}", shown(key));
  if (boards > 1) detail::fail("the object has several boards: name one with --columns");
  return array;
}

}  // namespace gridcheck::io
