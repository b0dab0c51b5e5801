// What the commands print, as text and as JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/report.hpp>

#include "program/id_findings.hpp"
#include "program/io/graphs/graph_file.hpp"
#include "program/mesh_arrays.hpp"
#include "program/verdicts.hpp"

namespace gridcheck::cli {

/// How many violations a summary lists.
inline int most_listed(bool is_json) { return is_json ? 100 : 20; }

/// A file, and how it was read.
struct InputFile {
  std::string name;
  io::Format format;
  std::optional<Rules> rules = {};  ///< Made for its first finding: large ones take memory.
  std::int64_t skipped_lines = 0;
};

/// A violation, and the board that has it.
struct Finding {
  std::size_t source = 0;  ///< An index into Summary::sources.
  std::int64_t board = 0;  ///< In its file, from 1.
  std::int64_t line = 0;   ///< On which the board starts.
  Violation violation;
  std::string drawing = {};    ///< Of the board, perhaps, with its first violation.
  std::string malformed = {};  ///< In place of a violation: why the board cannot be read.
};

/// What `check` found in all its files.
struct Summary {
  std::vector<InputFile> sources;
  Tally tally;
  std::int64_t violation_count = 0;
  std::int64_t skipped_lines = 0;
  std::vector<Finding> findings;  ///< The first violations, in the order of the input.

  std::int64_t boards() const { return tally.complete + tally.partial + tally.invalid; }
};

/// The two forms of output. Both number everything from 1.
std::string as_text(const Summary& summary);
std::string as_json(const Summary& summary);

std::string as_text(const IdsArguments& arguments, const IdSummary& summary);
std::string as_json(const IdSummary& summary);

/// What `coloring` found. Vertices, rows and columns are printed from 1, as in the graph's file.
struct ColoringSummary {
  const ColoringArguments& arguments;
  const io::GraphHeader& header;
  std::int64_t stored_entries;
  const IdFiles& colors;
  const Report& report;
  const std::vector<std::vector<io::IdOrigin>>& places;  ///< Of each violation.
};
std::string as_text(const ColoringSummary& summary);
std::string as_json(const ColoringSummary& summary);

struct GraphSummary {
  const io::GraphFile& graph;
  std::int64_t stored_entries;
  bool is_mirrored;
  Report report;
};
std::string as_text(const GraphSummary& summary);
std::string as_json(const GraphSummary& summary);

struct MeshCase {
  std::vector<std::int64_t> nodes;
  std::vector<std::int64_t> elements;
  std::string sentence;
};

struct MeshSummary {
  const std::vector<MeshFile>& files;
  const MeshArrays& arrays;
  Report report;
  std::map<Kind, std::vector<MeshCase>> cases = {};  ///< The first of each kind that occurs.
};
std::string as_text(const MeshSummary& summary);
std::string as_json(const MeshSummary& summary);

std::string as_json_string(const std::string& text);

}  // namespace gridcheck::cli
