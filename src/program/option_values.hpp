// The values of options. CLI11's own conversions would take 010 for 8, and -1 for 2^64 - 1.
// Each function throws std::invalid_argument with a message that names the option.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <gridcheck/schedule.hpp>

#include "program/io/format.hpp"

namespace gridcheck::cli {

[[noreturn]] void refuse(const std::string& option, const std::string& wanted,
                         const std::string& text);

/// Game::file if the text is a path.
io::Game parse_rules(const std::string& text);
io::Syntax parse_format(const std::string& text);
Schedule parse_schedule(const std::string& text);
io::Box parse_box(const std::string& text);
std::string parse_symbols(const std::string& text);
std::vector<std::string> parse_columns(const std::string& text);
double parse_blanks(const std::string& text);
double parse_seconds(const std::string& text);
std::uint64_t parse_seed(const std::string& text);
/// Bytes, perhaps with K, M, G or T for powers of 1024.
std::int64_t parse_size(const std::string& option, const std::string& text);
std::int64_t parse_count(const std::string& option, const std::string& text, std::int64_t least);

}  // namespace gridcheck::cli
