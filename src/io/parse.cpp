#include "io/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "io/format.hpp"
#include "io/input_error.hpp"

namespace gridcheck::io {
namespace {

constexpr std::uint8_t no_symbol = 255;

constexpr auto character_values = [] {
  std::array<std::uint8_t, 256> values{};
  for (auto& value : values) value = no_symbol;
  values['.'] = values['0'] = 0;
  std::uint8_t value = 0;
  for (const char symbol : symbols) {
    const auto upper = static_cast<std::size_t>(static_cast<unsigned char>(symbol));
    values[upper] = ++value;
    if (symbol >= 'A') values[upper + ('a' - 'A')] = value;
  }
  return values;
}();

bool is_space(char c) { return c == ' ' || c == '\t'; }

}  // namespace

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 24;
  std::string result = "'";
  for (const char c : text.substr(0, longest)) {
    const bool printable = c >= ' ' && c <= '~';
    result += printable ? std::string{c} : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  }
  return result + (text.size() > longest ? "...'" : "'");
}

void parse_characters(const std::string& file, const Record& record, std::int64_t side,
                      std::vector<std::uint8_t>& cells) {
  const std::string_view text = record.text;
  const std::int64_t highest = std::clamp<std::int64_t>(side, 9, max_character_side);
  cells.resize(cells.size() + text.size());
  std::uint8_t* const out = cells.data() + (cells.size() - text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::uint8_t value = character_values[static_cast<unsigned char>(text[i])];
    if (value > highest) {
      throw InputError(file, record.line,
                       fmt::format("cell {} of the line is {}, which is neither a symbol nor a "
                                   "blank (. or 0)",
                                   i + 1, shown(text.substr(i, 1))));
    }
    out[i] = value;
  }
}

void parse_numbers(const std::string& file, const Record& record,
                   std::vector<std::uint32_t>& cells) {
  const char* const end = record.text.data() + record.text.size();
  for (const char* start = record.text.data(); start != end;) {
    const char* const stop = std::find_if(start, end, is_space);
    const std::string_view word(start, static_cast<std::size_t>(stop - start));
    std::uint32_t value = 0;
    if (word != ".") {
      const auto [rest, error] = std::from_chars(start, stop, value);
      if (rest != stop) {
        throw InputError(
            file, record.line,
            fmt::format("{} is neither a number from 1 up nor a blank (. or 0)", shown(word)));
      }
      if (error != std::errc()) {
        throw InputError(file, record.line,
                         fmt::format("{} is above the limit of {} for a number", shown(word),
                                     std::numeric_limits<std::uint32_t>::max()));
      }
    }
    cells.push_back(value);
    start = std::find_if_not(stop, end, is_space);
  }
}

}  // namespace gridcheck::io
