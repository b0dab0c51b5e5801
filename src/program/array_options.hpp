// The options of `ids` and `coloring`. Parsing them throws std::invalid_argument.
#pragma once

#include <CLI/CLI.hpp>

#include "program/array_arguments.hpp"

namespace gridcheck::cli {

CLI::App& add_ids(CLI::App& app, IdsArguments& to);
CLI::App& add_coloring(CLI::App& app, ColoringArguments& to);

}  // namespace gridcheck::cli
