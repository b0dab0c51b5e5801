#pragma once

#include <optional>
#include <string_view>

#include "program/check_tasks.hpp"
#include "program/io/output_file.hpp"
#include "program/progress.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {

/// On rank 0: puts the results of `check`'s tasks together, in their order, as if one reader had
/// gone through the files. Writes the lines of `--each` as it goes.
class Collector {
 public:
  /// All of these must outlive it.
  Collector(const CheckArguments& arguments, const CheckPlan& plan, io::OutputFile& out);

  void take(std::int64_t task, std::string_view result);

  const Summary& summary() const { return summary_; }

 private:
  /// The group of files: calls `read(is_reopened)` with the file open, and anew if a read fails.
  void with_file(const FilePlan& plan, detail::FunctionRef<void(bool)> read);
  void take_part(const FilePlan& plan, std::int64_t part, std::string_view bytes);
  void take_pass(std::int64_t pass, const Report& report);
  /// Reads a part here: for its verdicts and violations, or only for the first of its violations.
  void read_part(const FilePlan& plan, std::int64_t part, bool for_verdicts);
  void add(const Verdicts& verdicts, std::int64_t boards_before, std::int64_t lines_before);
  void list_invalid_boards(const Rules& rules);
  void list(const Report& report, std::int64_t board, std::int64_t line);
  bool lists_more() const;

  const CheckArguments& arguments_;
  const CheckPlan& plan_;
  io::OutputFile& out_;
  Judge judge_;
  Progress progress_;
  Summary summary_;
  std::optional<OpenFile> open_;
  io::ReadPosition place_;  ///< Where the parts so far have ended,
  Report report_;           ///< or what the passes so far have found in a board.
  io::Chunk chunk_;
  int drawings_ = 0;
};

}  // namespace gridcheck::cli
