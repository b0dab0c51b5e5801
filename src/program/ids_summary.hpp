#pragma once

#include <string>
#include <vector>

#include "program/arguments.hpp"
#include "program/places.hpp"

namespace gridcheck::cli {

/// What `gridcheck ids` has found.
struct IdsSummary {
  const IdsArguments& arguments;
  const IdFiles& files;
  std::vector<bool> is_unsigned = {};  ///< For each word.
  Report report = {};
  Origins origins = {};
};

std::string as_text(const IdsSummary& summary);
std::string as_json(const IdsSummary& summary);

}  // namespace gridcheck::cli
