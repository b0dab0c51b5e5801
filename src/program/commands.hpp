// The commands. They run on rank 0, and throw whatever should end in exit status 2.
#pragma once

#include "program/arguments.hpp"
#include "tasks/task_farm.hpp"

namespace gridcheck::cli {

namespace tasks = detail::tasks;

/// Whether all boards passed.
bool check(CheckArguments arguments, tasks::TaskFarm& farm);

/// Whether all puzzles were solved.
bool solve(SolveArguments arguments, tasks::TaskFarm& farm);

/// What the other ranks do for those.
tasks::TaskRunner help_with(SolveArguments arguments, std::string_view setup_data);
tasks::TaskRunner help_with(CheckArguments arguments, std::string_view setup_data);

/// Whether there is no violation. All ranks call these, and all throw an error in the input.
bool mesh(const MeshArguments& arguments);
bool graph(const GraphArguments& arguments);
bool ids(const IdsArguments& arguments);
bool coloring(const ColoringArguments& arguments);

void generate(const GenerateArguments& arguments);

std::string info();

}  // namespace gridcheck::cli
