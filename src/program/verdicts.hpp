// What `check` keeps of boards once it has looked at them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <gridcheck/report.hpp>
#include <gridcheck/rules.hpp>

#include "program/arguments.hpp"
#include "program/io/chunk.hpp"
#include "program/io/output_file.hpp"
#include "tasks/wire.hpp"

namespace gridcheck::cli {

/// For `--each --json`.
struct BoardCounts {
  std::int64_t line = 0;
  std::int64_t violations = 0;
  std::int64_t blanks = 0;
};

template <class Wire>
void fields(Wire& wire, BoardCounts& counts) {
  wire(counts.line, counts.violations, counts.blanks);
}

/// Of boards that follow one another.
struct Verdicts {
  Tally tally;
  std::int64_t violation_count = 0;  ///< Not with `--each` alone.
  std::string statuses;              ///< With `--each`: a byte a board,
  std::string counts;                ///< and with `--json` too, its packed BoardCounts.
};

/// Statuses travel four to a byte.
void fields(detail::tasks::Packer& wire, Verdicts& verdicts);
void fields(detail::tasks::Unpacker& wire, Verdicts& verdicts);

void add_to(Tally& total, const Tally& more);

/// For `--each`: a line a board. `name` is that of the file, as a JSON string.
std::string each_as_text(const Verdicts& verdicts);
void write_each_as_json(const Verdicts& verdicts, const std::string& name,
                        std::int64_t boards_before, std::int64_t lines_before, io::OutputFile& out);

/// Validates chunks, and works out no more than the output needs.
class Judge {
 public:
  explicit Judge(const CheckArguments& arguments) : each_(arguments.each), json_(arguments.json) {}

  /// Appends to `verdicts`.
  void judge(const Rules& rules, const io::Chunk& chunk, Verdicts& verdicts);

  /// Of the last chunk.
  const std::vector<Status>& statuses() const { return statuses_; }

  Verdicts of_board(const Report& report) const;

 private:
  void count_violations(const Rules& rules, const io::Chunk& chunk);

  bool each_;
  bool json_;
  bool were_most_invalid_ = false;
  std::vector<Status> statuses_;
  std::vector<std::int64_t> violations_;  ///< Of the invalid boards alone.
  std::vector<std::int64_t> blanks_;
  io::Chunk invalid_;
};

}  // namespace gridcheck::cli
