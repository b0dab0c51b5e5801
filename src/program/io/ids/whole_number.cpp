#include "program/io/ids/whole_number.hpp"

#include <algorithm>
#include <string>

#include "core/fail.hpp"
#include "program/io/input.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::string_view without_sign(std::string_view word) {
  return word.substr(starts_with(word, "-") || starts_with(word, "+") ? 1 : 0);
}

Literal whole_float(std::string_view word) {
  const std::string_view number = without_sign(word);
  const std::size_t e = number.find_first_of("eE");
  const std::size_t point = std::min(number.find('.'), e);
  const std::string_view whole = number.substr(0, point);
  const std::string_view fraction = point < e ? number.substr(point + 1, e - point - 1) : "";
  const std::optional<Literal> shift = e == npos ? Literal(0) : integer_in(number.substr(e + 1));
  const std::string digits = std::string(whole) + std::string(fraction);
  if (!is_digits(whole) || !is_digits(digits) || !shift || shift->bits < 0)
    detail::fail("{} is not a whole number", shown(word));
  if (point == npos) detail::fail("{} does not fit 64 bits", shown(word));
  if (e == npos && fraction.size() == 3 && whole.size() <= 3)
    detail::fail("the point in {} may mark thousands or a fraction: write integers", shown(word));

  const std::size_t units = whole.size() + static_cast<std::size_t>(shift->bits);
  if (digits.find_first_not_of('0', units) != npos)
    detail::fail("{} is not a whole number", shown(word));
  // From 2^53 on, a double stands for several integers.
  const auto value = decimal(std::string_view(digits).substr(0, units));
  if (units > digits.size() || !value || *value >= std::int64_t{1} << 53)
    detail::fail("{} may have been rounded: write it as an integer, with all digits", shown(word));
  return word[0] == '-' ? -*value : *value;
}

}  // namespace

std::optional<Literal> integer_in(std::string_view word) {
  if (starts_with(word, "-")) return decimal<std::int64_t>(word);
  return decimal<std::uint64_t>(without_sign(word));
}

Literal whole_number(std::string_view word) {
  if (const auto integer = integer_in(word)) return *integer;
  if (word.empty()) detail::fail("a field is empty");
  return whole_float(word);
}

bool stands_for_number(std::string_view word) {
  const std::string bare = upper(without_sign(word));
  if (bare.empty()) return !word.empty();
  for (const char* missing : {"NAN", "NA", "N/A", "<NA>", "NULL", "NONE", "INF", "\\N", "?"}) {
    if (bare == missing) return true;
  }
  const auto digit = std::find_if(bare.begin(), bare.end(), is_digit);
  return (digit != bare.end() && std::none_of(bare.begin(), digit, is_letter)) ||
         starts_with_cell_error(bare);
}

bool starts_with_cell_error(std::string_view text) {
  const std::string_view field = text.substr(0, text.find_first_of(",;\t "));
  if (field == "#N/A") return true;
  const std::size_t end = field.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  return field.size() > 3 && field[0] == '#' && end == field.size() - 1 &&
         (field.back() == '!' || field.back() == '?');
}

}  // namespace gridcheck::io
