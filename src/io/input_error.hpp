#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace gridcheck::io {

/// Malformed input. Reading it again cannot help, unlike after a std::system_error.
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& file, const std::string& cause)
      : std::runtime_error(file + ": " + cause) {}

  InputError(const std::string& file, std::int64_t line, const std::string& cause)
      : InputError(file + ":" + std::to_string(line), cause) {}
};

}  // namespace gridcheck::io
