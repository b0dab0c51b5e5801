#pragma once

#include <cstdint>
#include <string>

#include "cli/summary.hpp"

namespace gridcheck::cli {

/// "1 board", "2 boards"
std::string counted(std::int64_t count, const std::string& noun);

/// What is wrong and where, for people.
std::string sentence(const Violation& violation, const InputFile& source);

/// The indices of a cell, from 1.
std::vector<std::int64_t> position_of(std::int64_t cell, const Indices& extents);

}  // namespace gridcheck::cli
