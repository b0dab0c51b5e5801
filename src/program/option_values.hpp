// The values of options. CLI11's own conversions would take 010 for 8, and -1 for 2^64 - 1.
// Each function throws std::invalid_argument with a message that names the option.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program/io/format.hpp"

namespace gridcheck::cli {

using Text = const std::string&;

[[noreturn]] void refuse(Text option, Text wanted, Text text);

/// Game::file if the text is a path.
io::Game parse_rules(Text text);
io::Box parse_box(Text text);
std::string parse_symbols(Text text);
std::vector<std::string> parse_columns(Text text);
double parse_blanks(Text text);
double parse_seconds(Text text);
std::uint64_t parse_seed(Text text);
/// Bytes, perhaps with K, M, G or T for powers of 1024.
std::int64_t parse_size(Text option, Text text);
std::int64_t parse_count(Text option, Text text, std::int64_t least);
Literal parse_integer(Text option, Text text);
std::pair<Literal, Literal> parse_range(Text text);

bool is_below(Literal a, Literal b);

}  // namespace gridcheck::cli
