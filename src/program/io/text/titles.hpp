// What the lines between boards look like.
#pragma once

#include <string>
#include <string_view>

namespace gridcheck::io {

/// "2024-01-15", "15.1.2024" or "1/15/2024", perhaps with a time of day.
bool is_date(std::string_view text);

/// "12.5", "-0.25" or "4.7e-06", as programs print them.
bool is_fraction(std::string_view word);

/// "1.", "1)" or "1:".
bool is_ordinal(std::string_view text);

/// Whether it starts with a word of three letters or more, and has no delimited fields.
bool is_prose(std::string_view text);

/// Whether three letters in succession, other than the blank X, are anywhere in it.
bool has_word(std::string_view text);

/// What the titles of a numbered series share: "Grid #" for "Grid 01". Empty unless the text is
/// prose with one number, or an ordinal.
std::string series_of(std::string_view text);

}  // namespace gridcheck::io
