// The commands. They run on rank 0, and throw whatever should end in exit status 2.
#pragma once

#include "cli/arguments.hpp"
#include "tasks/crew.hpp"

namespace gridcheck::cli {

namespace tasks = detail::tasks;

/// Whether all boards passed.
bool check(const CheckArguments& arguments, tasks::Crew& crew);

/// Whether all puzzles were solved.
bool solve(const SolveArguments& arguments, tasks::Crew& crew);

/// What the other ranks do for those.
tasks::Labour help_with(const SolveArguments& arguments, std::string_view briefing);
tasks::Labour help_with(const CheckArguments& arguments, std::string_view briefing);

void generate(const GenerateArguments& arguments);

void info();

}  // namespace gridcheck::cli
