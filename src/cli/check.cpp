#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

#include <gridcheck/gridcheck.hpp>

#include "cli/commands.hpp"
#include "cli/summary.hpp"
#include "io/input_error.hpp"
#include "io/output_file.hpp"
#include "io/reader.hpp"
#include "io/rules_json.hpp"

namespace gridcheck::cli {
namespace {

/// From this size on, the ranks share each board, since a file may well hold only one.
constexpr std::int64_t large_cells = 128 * 128;

constexpr std::size_t listed_in_text = 20;
constexpr std::size_t listed_in_json = 100;

/// Validates chunks, and keeps the summary of them all.
class Checker {
 public:
  Checker(Team& team, std::size_t max_findings) : team_(team), max_findings_(max_findings) {}

  /// The chunks that follow come from this source.
  void begin(Source source) { summary_.sources.push_back(std::move(source)); }

  std::vector<Status> check(const io::Chunk& chunk) {
    auto statuses = shape().cells() < large_cells ? check_small(chunk) : check_large(chunk);
    for (const Status status : statuses) {
      summary_.tally.invalid += status == Status::invalid ? 1 : 0;
      summary_.tally.partial += status == Status::partial ? 1 : 0;
      summary_.tally.complete += status == Status::complete ? 1 : 0;
    }
    return statuses;
  }

  const Summary& summary() const { return summary_; }

 private:
  const io::Shape& shape() const { return summary_.sources.back().format.shape; }
  bool lists_more() const { return summary_.findings.size() < max_findings_; }

  std::vector<Status> check_small(const io::Chunk& chunk) {
    Verdicts verdicts = team_.validate_boards(shape(), chunk);
    summary_.violation_count += verdicts.violation_count;
    // A batch has no reports, so the few boards whose violations are listed are validated again.
    for (std::int64_t board = 0; board < chunk.boards() && lists_more(); ++board) {
      if (verdicts.statuses[static_cast<std::size_t>(board)] != Status::invalid) continue;
      const std::int64_t size = shape().cells();
      const auto cells_of = [&](const auto& all) { return Cells(all.data() + board * size, size); };
      const Board one(shape().rules(), std::visit(cells_of, chunk.cells));
      list(validate_local(chunk.givens.empty() ? one : one.with_givens(cells_of(chunk.givens))),
           chunk, board);
    }
    return std::move(verdicts.statuses);
  }

  std::vector<Status> check_large(const io::Chunk& chunk) {
    std::vector<Status> statuses;
    for (std::int64_t board = 0; board < chunk.boards(); ++board) {
      const Report report = team_.validate_grid(shape(), chunk, board);
      statuses.push_back(report.status());
      summary_.violation_count += report.violation_count();
      list(report, chunk, board);
    }
    return statuses;
  }

  void list(const Report& report, const io::Chunk& chunk, std::int64_t board) {
    for (const Violation& violation : report.violations()) {
      if (!lists_more()) return;
      if (auto& rules = summary_.sources.back().rules; !rules) rules = shape().rules();
      summary_.findings.push_back({summary_.sources.size() - 1, chunk.boards_before + board + 1,
                                   chunk.lines[static_cast<std::size_t>(board)], violation});
    }
  }

  Team& team_;
  std::size_t max_findings_;
  Summary summary_;
};

std::size_t max_findings(const CheckArguments& arguments) {
  if (arguments.each) return 0;
  return arguments.json ? listed_in_json : listed_in_text;
}

std::string words(const std::vector<Status>& statuses) {
  std::string text;
  for (const Status status : statuses) text.append(to_string(status)).push_back('\n');
  return text;
}

void refuse_to_overwrite_input(const CheckArguments& arguments) {
  if (arguments.output == "-") return;
  std::vector<std::string> inputs = arguments.files;
  inputs.push_back(arguments.rules_path);
  for (const std::string& file : inputs) {
    std::error_code missing;
    if (std::filesystem::equivalent(file == "-" ? "/dev/stdin" : file, arguments.output, missing)) {
      throw std::invalid_argument(file + ": -o would overwrite this input");
    }
  }
}

io::ReadOptions reading_of(const CheckArguments& arguments) {
  io::ReadOptions reading = arguments.reading;
  const io::NotationOptions& notation = reading.notation;
  if (notation.blank && notation.blank->size() == 1 &&
      notation.symbols.find(*notation.blank) != std::string::npos) {
    throw std::invalid_argument("--blank is one of the --symbols");
  }
  if (reading.game != io::Game::file) return reading;
  if (reading.box) throw std::invalid_argument("--box does not go with a rules file");
  if (!reading.notation.symbols.empty() || reading.notation.blank || !reading.columns.empty()) {
    throw std::invalid_argument("--symbols, --blank and --columns do not go with a rules file");
  }
  reading.file = std::make_shared<const io::RulesFile>(io::read_rules_file(arguments.rules_path));
  constexpr std::int64_t limit = io::max_text_side * io::max_text_side;
  if (reading.file->rules.cell_count() > limit) {
    throw io::InputError(arguments.rules_path,
                         fmt::format("extents: a board of text has a limit of {} cells", limit));
  }
  return reading;
}

}  // namespace

bool check(const CheckArguments& arguments, Team& team) {
  refuse_to_overwrite_input(arguments);
  const io::ReadOptions reading = reading_of(arguments);
  io::OutputFile out(arguments.output);
  Checker checker(team, max_findings(arguments));
  io::Chunk chunk;
  for (const std::string& file : arguments.files) {
    io::Input input(file);
    const auto reader = io::open_reader(input, reading);
    checker.begin({file, reader->format()});
    while (reader->next(chunk)) {
      const std::vector<Status> statuses = checker.check(chunk);
      if (arguments.each) out.write(words(statuses));
    }
    reader->finish(reader->place());
  }

  const Summary& summary = checker.summary();
  if (!arguments.each) out.write(arguments.json ? as_json(summary) : as_text(summary));
  out.commit();
  return summary.tally.invalid == 0 && !(arguments.require_complete && summary.tally.partial > 0);
}

}  // namespace gridcheck::cli
