// What the commands that read boards do about their files before they start, and afterwards.
#pragma once

#include <string>

#include "program/arguments.hpp"
#include "program/io/read_position.hpp"

namespace gridcheck::cli {

/// Checks the options against each other and `-o` against the inputs, and reads the rules file.
void prepare_reading(FileArguments& arguments);

/// The same on another rank, which has the text of the rules file from rank 0.
void prepare_reading(FileArguments& arguments, const std::string& rules_text);

/// Says on standard error if comments or sections of a file, which ends there, seem to hold boards.
void warn_of_suspects(const std::string& file, const io::ReadPosition& end);

}  // namespace gridcheck::cli
