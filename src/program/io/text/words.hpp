// Ways to cut a record into words. None of them knows the symbols.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridcheck::io {

using Words = std::vector<std::string_view>;

inline constexpr auto npos = std::string_view::npos;

/// The one-character marks for a blank, beside 0 and X.
inline constexpr std::string_view blank_marks = ".-_*+";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
inline bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }
inline bool is_alphanumeric(char c) { return is_digit(c) || is_letter(c); }

std::string upper(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Text from a file, made short and safe for a terminal.
std::string shown(std::string_view text);

/// The whole text as a decimal integer, if it is one that fits.
template <class Integer = std::int64_t>
std::optional<Integer> decimal(std::string_view text) {
  Integer value = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || rest != end) return std::nullopt;
  return value;
}

/// A decimal integer of up to ten digits, perhaps with a minus sign, a fraction of zeros, or a
/// signed exponent.
std::optional<std::int64_t> number_in(std::string_view word);

/// A blank that is no symbol in any alphabet: a mark, -1, NaN or an empty field.
bool is_mark(std::string_view word);

/// The first comma or semicolon, else a tab if there is one, else a space.
char delimiter_of(std::string_view text);

/// What stands between commas or semicolons, else between tabs, empty fields included; else between
/// spaces. A `delimiter` takes the place of that choice.
Words fields_of(std::string_view text, char delimiter = 0);
/// The same, into a vector that keeps its room from line to line.
void find_fields(std::string_view text, Words& fields, char delimiter = 0);

/// Overwrites `words` with what stands between spaces and tabs.
void split_at_spaces(std::string_view text, Words& words);

/// The same, but spaces part cells within a field too.
Words cells_of(std::string_view text);

/// The same, less the empty cells of a trailing delimiter or of tabs that only align, if that
/// leaves `count`.
Words cells_of(std::string_view text, std::int64_t count);

/// Nothing but delimiters, as a spreadsheet saves an empty row.
inline bool is_empty_row(std::string_view text) { return text.find_first_not_of(",;\t") == npos; }

/// Each character that is not a space or a tab.
Words characters_of(std::string_view text);

/// The longest stretches of letters, digits, blank marks and `others`.
Words runs_of(std::string_view text, std::string_view others);
/// The same, into a vector that keeps its room from line to line.
void find_runs(std::string_view text, std::string_view others, Words& runs);

/// One or two numbers on a line of their own, such as "9", "2x3" or "order 30".
struct Header {
  std::int64_t first = 0;
  std::optional<std::int64_t> second;
  bool named = false;  ///< It says that it is a size.
};
std::optional<Header> header_in(std::string_view text);

}  // namespace gridcheck::io
