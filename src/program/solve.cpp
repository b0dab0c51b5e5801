#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "core/text.hpp"
#include "program/commands.hpp"
#include "program/files.hpp"
#include "program/io/output_file.hpp"
#include "program/long_job.hpp"
#include "program/progress.hpp"
#include "program/puzzles.hpp"

namespace gridcheck::cli {
namespace {

/// A line a puzzle, with its file's symbols.
std::string solutions_of(const solver::PuzzleBatch& batch, const io::Format& format) {
  const Values& values = batch.rules.values();
  std::vector<std::string> words{"."};  // For a cell in no group.
  for (std::int64_t i = 0; i <= values.last() - values.first(); ++i)
    words.push_back(format.notation.spell(values.first() + i));
  const bool is_compact =
      *(batch.rules.extents().end() - 1) > 1 &&
      std::all_of(words.begin(), words.end(), [](const auto& word) { return word.size() == 1; });
  const std::int64_t cells = batch.rules.cell_count();
  const solver::Code* code = batch.out.solutions.codes.data();
  std::string text;
  for (const Answer answer : batch.out.answers) {
    if (answer != Answer::solved) {
      text += to_string(answer);
    } else if (is_compact) {
      text.resize(text.size() + cells);
      std::transform(code, code + cells, text.end() - cells, [&](auto c) { return words[c][0]; });
    } else {
      for (std::int64_t i = 0; i < cells; ++i) text.append(i > 0 ? " " : "").append(words[code[i]]);
    }
    text += '\n';
    code += cells;
  }
  return text;
}

std::string counts_of(const solver::Answers& out) {
  std::string text;
  for (std::size_t i = 0; i < out.answers.size(); ++i)
    text.append(out.answers[i] == Answer::unknown ? "unknown"
                                                  : fmt::format_int(out.counts[i]).c_str()) += '\n';
  return text;
}

}  // namespace

bool solve(SolveArguments arguments, tasks::TaskFarm& farm) {
  prepare_reading(arguments);
  arguments.reading.needs_solutions = false;
  io::OutputFile out(arguments.output);
  Progress progress(out.is_terminal());
  Puzzles puzzles(arguments);
  std::int64_t total = 0;
  std::int64_t solved = 0;
  std::int64_t invalid = 0;
  const auto print = [&](const solver::PuzzleBatch& batch) {
    const auto format = puzzles.next_format();
    out.write(arguments.count ? counts_of(batch.out) : solutions_of(batch, *format));
    const std::vector<Answer>& answers = batch.out.answers;
    total += static_cast<std::int64_t>(answers.size());
    solved += std::count(answers.begin(), answers.end(), Answer::solved);
    invalid += std::count(answers.begin(), answers.end(), Answer::invalid);
    progress.show(total, "puzzle", 0, 0);
  };
  const std::int64_t limit = arguments.count ? arguments.limit : 1;
  solver::SearchCoordinator coordinator(
      {limit, !arguments.count, arguments.options, !arguments.checkpoint.empty()},
      [&] { return puzzles.next(); }, print);
  const auto job = [&] {
    tasks::Job made = coordinator.job();
    made.setup_data = arguments.rules_text();
    return made;
  };
  manage(farm, job, solver::solver_runner(Puzzles::rules_of(arguments.reading)), arguments,
         tasks::pack(std::string("solve"), arguments.count, limit, arguments.options.frontier));
  coordinator.finish();
  progress.clear();
  out.commit();
  if (arguments.count && invalid > 0) {
    std::fprintf(stderr, "gridcheck: 0 also stands for givens that break a rule, in %s\n",
                 detail::counted(invalid, "puzzle").c_str());
  }
  return solved == total;
}

tasks::TaskRunner help_with(SolveArguments arguments, std::string_view setup_data) {
  prepare_reading(arguments, std::string(setup_data));
  return solver::solver_runner(Puzzles::rules_of(arguments.reading));
}

}  // namespace gridcheck::cli
