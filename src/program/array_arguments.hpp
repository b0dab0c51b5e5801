// The arguments of the commands that check arrays, and not boards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gridcheck/indices.hpp>

namespace gridcheck::cli {

struct IdsArguments {
  std::vector<std::string> files;
  std::string dataset;
  std::vector<std::string> columns;
  bool unordered = false;
  std::int64_t at_most = 1;
  std::optional<std::pair<Literal, Literal>> exactly;
  std::optional<Literal> ignoring;
  bool json = false;
};

struct ColoringArguments {
  std::string graph;
  std::string colors;
  int distance = 1;
  bool partial = false;
  std::optional<Literal> uncolored;
  bool json = false;
};

}  // namespace gridcheck::cli
