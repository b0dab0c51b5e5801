// The commands. They run on rank 0 alone, and throw whatever should end in exit status 2.
#pragma once

#include "cli/arguments.hpp"
#include "cli/team.hpp"

namespace gridcheck::cli {

/// Whether all boards passed.
bool check(const CheckArguments& arguments, Team& team);

void generate(const GenerateArguments& arguments);

void info();

}  // namespace gridcheck::cli
