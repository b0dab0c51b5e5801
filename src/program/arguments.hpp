#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <gridcheck/solve.hpp>

#include "program/io/format.hpp"

namespace gridcheck::cli {

/// For the commands that read boards.
struct FileArguments {
  std::vector<std::string> files;
  io::ReadOptions reading;  ///< Its `file` is set by prepare_reading().
  std::string rules_path;   ///< For Game::file.
  std::string output = "-";
  Schedule schedule = Schedule::dynamic;
  std::uint64_t seed = 0;
  std::string checkpoint;  ///< A folder, or none.

  std::string rules_text() const { return reading.file ? reading.file->text : ""; }
};

struct CheckArguments : FileArguments {
  bool require_complete = false;
  bool each = false;
  bool json = false;

  std::int64_t memory_limit() const { return reading.memory_limit.value_or(1 << 27); }
};

struct SolveArguments : FileArguments {
  bool count = false;
  std::int64_t limit = no_limit;
  SolveOptions options;  ///< Its schedule and seed are those of the files.
};

struct GenerateArguments {
  io::Shape shape{io::Game::sudoku, {3, 3}};
  std::int64_t boards = 1;
  std::optional<double> blanks;
  bool unique = false;
  std::int64_t errors = 0;
  std::uint64_t seed = 0;
  std::string output;
};

struct MeshArguments {
  std::vector<std::string> files;
  std::vector<Kind> allowed;
  bool boundary = false;
  bool json = false;
  std::string output;  ///< For the faults, or none.
};

struct GraphArguments {
  std::string file;
  bool json = false;
};

struct IdsArguments {
  std::vector<std::string> files;
  std::string dataset;
  std::vector<std::string> columns;
  bool unordered = false;
  std::int64_t at_most = 1;
  std::optional<std::pair<Literal, Literal>> exactly;
  std::optional<Literal> ignoring;
  std::vector<std::string> same_as;
  std::vector<std::string> within;
  bool json = false;
};

struct ColoringArguments {
  std::string graph;
  std::string colors;
  std::vector<std::string> columns;
  int distance = 1;
  bool partial = false;
  std::optional<Literal> uncolored;
  bool json = false;
};

/// What --help, --version and `info` print.
struct Help {
  std::string text;
};

using Arguments = std::variant<MeshArguments, GraphArguments, CheckArguments, SolveArguments,
                               IdsArguments, ColoringArguments, GenerateArguments, Help>;

/// Prints nothing. Throws std::invalid_argument for bad usage.
Arguments parse_arguments(int argc, const char* const* argv);

}  // namespace gridcheck::cli
