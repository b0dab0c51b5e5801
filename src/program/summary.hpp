#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/report.hpp>

#include "program/io/format.hpp"
#include "program/io/output_file.hpp"
#include "program/verdicts.hpp"

namespace gridcheck::cli {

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

/// The same for `--each`: a line a board.
std::string each_as_text(const Verdicts& verdicts);
void write_each_as_json(const Verdicts& verdicts, const std::string& file,
                        std::int64_t boards_before, std::int64_t lines_before, io::OutputFile& out);

}  // namespace gridcheck::cli
