#include "program/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "program/io/ids/whole_number.hpp"
#include "program/io/text/csv.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::cli {

void refuse(Text option, Text wanted, Text text) {
  throw std::invalid_argument(fmt::format("{} takes {}, not '{}'", option, wanted, text));
}

io::Game parse_rules(Text text) {
  if (text == "sudoku") return io::Game::sudoku;
  if (text == "latin") return io::Game::latin;
  if (text == "x") return io::Game::x;
  if (text == "windoku") return io::Game::windoku;
  // A bare word is more likely a misspelt name than a file, and later names must not hide files.
  if (text.find_first_of("./") != std::string::npos) return io::Game::file;
  refuse("--rules", "sudoku, latin, x, windoku or FILE.json", text);
}

io::Box parse_box(Text text) {
  const std::size_t x = text.find_first_of("xX");
  io::Box box;
  if (x != std::string::npos) {
    box.rows = io::decimal<std::int64_t>(text.substr(0, x)).value_or(0);
    box.columns = io::decimal<std::int64_t>(text.substr(x + 1)).value_or(0);
  }
  if (box.rows < 1 || box.columns < 1) refuse("--box", "rows and columns, such as 2x3", text);
  if (box.rows > io::max_npy_side / box.columns) {
    refuse("--box", fmt::format("a box of at most {} cells", io::max_npy_side), text);
  }
  return box;
}

std::string parse_symbols(Text text) {
  const auto is_usable = [&](char c) {
    return c > ' ' && c <= '~' &&
           std::string_view("\"'|,;#%[]/").find(c) == std::string_view::npos &&
           std::count(text.begin(), text.end(), c) == 1;
  };
  if (text.size() >= 2 && std::all_of(text.begin(), text.end(), is_usable)) return text;
  refuse("--symbols", "two or more different ASCII characters, none of \"'|,;#%[]/", text);
}

double parse_blanks(Text text) {
  char* rest = nullptr;
  const double value = std::strtod(text.c_str(), &rest);
  if (!text.empty() && *rest == '\0' && value >= 0 && value <= 1) return value;
  refuse("--blanks", "a fraction from 0 to 1", text);
}

double parse_seconds(Text text) {
  char* rest = nullptr;
  const double value = std::strtod(text.c_str(), &rest);
  if (*rest == '\0' && value > 0) return value;
  refuse("--time-limit", "a number of seconds above 0", text);
}

std::uint64_t parse_seed(Text text) {
  if (const auto seed = io::decimal<std::uint64_t>(text)) return *seed;
  refuse("--seed", "a whole number from 0 to 2^64 - 1", text);
}

std::int64_t parse_size(Text option, Text text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = io::upper(text.substr(digits));
  const std::int64_t count = io::decimal<std::int64_t>(text.substr(0, digits)).value_or(0);
  std::int64_t factor = 1;
  for (const std::string name : {"", "K", "M", "G", "T"}) {
    const bool is_it = unit == name || unit == name + "B" || unit == name + "IB";
    if (is_it && count <= INT64_MAX / factor && count * factor >= 1 << 20) return count * factor;
    factor *= 1024;
  }
  refuse(option, "a size of at least 1M, such as 512M or 4G", text);
}

std::int64_t parse_count(Text option, Text text, std::int64_t least) {
  const auto count = io::decimal<std::int64_t>(text);
  if (count && *count >= least) return *count;
  refuse(option, fmt::format("a whole number from {} to 2^63 - 1", least), text);
}

Literal parse_integer(Text option, Text text) {
  if (const auto integer = io::integer_in(text)) return *integer;
  refuse(option, "an integer from -2^63 to 2^64 - 1", text);
}

bool is_below(Literal a, Literal b) {
  return std::pair(a.huge, a.bits) < std::pair(b.huge, b.bits);
}

std::pair<Literal, Literal> parse_range(Text text) {
  const std::size_t dots = text.find("..");
  const auto first = io::integer_in(text.substr(0, dots));
  const auto last =
      dots == std::string::npos ? std::nullopt : io::integer_in(text.substr(dots + 2));
  if (!first || !last || is_below(*last, *first))
    refuse("--exactly", "an ascending range, such as 0..999", text);
  const auto span =
      static_cast<std::uint64_t>(last->bits) - static_cast<std::uint64_t>(first->bits);
  if (span >> 62U != 0 || (last->huge && is_below(*first, 0)))
    refuse("--exactly", "a range of at most 2^62 IDs", text);
  return {*first, *last};
}

std::vector<std::string> parse_columns(Text text) {
  std::vector<std::string> columns;
  const auto no_more = [](std::string&) { return false; };
  if (!io::read_csv(text, ',', no_more, columns) ||
      std::count(columns.begin(), columns.end(), "") > 0)
    refuse("--columns", "names or numbers, with commas between them", text);
  return columns;
}

}  // namespace gridcheck::cli
