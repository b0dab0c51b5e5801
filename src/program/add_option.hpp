#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

namespace gridcheck::cli {

using Text = const std::string&;

/// Adds an option whose value `take` parses. `value` stands for it in the help.
inline CLI::Option* add(CLI::App& command, Text name, Text value, Text help,
                        const std::function<void(Text)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value);
}

}  // namespace gridcheck::cli
