#pragma once

#include <cstdint>
#include <string>

#include "program/arguments.hpp"
#include "program/io/graphs/graph_file.hpp"
#include "program/places.hpp"

namespace gridcheck::cli {

/// What `gridcheck coloring` has found.
struct ColoringSummary {
  const ColoringArguments& arguments;
  const io::GraphHeader& header;
  std::int64_t stored_entries;
  const IdFiles& colors;
  bool is_unsigned = false;
  Report report = {};
  Origins origins = {};
};

/// Both number vertices, rows and columns from 1, as the graph's file does.
std::string as_text(const ColoringSummary& summary);
std::string as_json(const ColoringSummary& summary);

}  // namespace gridcheck::cli
