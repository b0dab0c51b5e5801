#include "solver/search_task.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "checks/grid/access.hpp"
#include "exec/space.hpp"
#include "solver/explorer.hpp"

namespace gridcheck::detail::solver {
namespace {

/// Codes as the rules' own values, for validate(). Those that differ are written to `values`.
Cells decode(const Alphabet& alphabet, const Codes& codes, std::vector<std::int64_t>& values) {
  if (alphabet.first == 1 && alphabet.has_blank && alphabet.blank == 0) return codes;
  std::int64_t stray = 0;  // The values are few, so one is near.
  while (alphabet.code({stray, false}) != alphabet.stray_code()) ++stray;
  values.reserve(codes.size());
  for (const Code code : codes)
    values.push_back(alphabet.is_value(code) ? alphabet.value(code)
                     : code == 0             ? alphabet.blank
                                             : stray);
  return values;
}

std::vector<Status> statuses_of(const Rules& rules, const Codes& boards,
                                const Codes* givens = nullptr) {
  const Alphabet alphabet = GridAccess::grid(rules).alphabet();
  std::vector<Status> statuses(boards.size() / rules.cell_count());
  std::vector<std::int64_t> cell_values;
  std::vector<std::int64_t> given_values;
  Batch batch(rules, decode(alphabet, boards, cell_values));
  if (givens != nullptr) batch = batch.with_givens(decode(alphabet, *givens, given_values));
  static_cast<void>(validate_local(batch, statuses));
  return statuses;
}

/// What one thread keeps from task to task.
class Runner {
 public:
  Runner(Bytes name, const Rules& rules)
      : name_(std::move(name)), rules_(rules), explorer_(rules) {}

  const Bytes& name() const { return name_; }

  Answers run(const SearchTask& search_task, FunctionRef<void()> poll) {
    const Codes& puzzles = search_task.puzzles.codes;
    const Index cells = rules_.cell_count();
    const bool is_batch = search_task.type == SearchTask::Type::batch;
    Answers out = is_batch ? triage(rules_, puzzles, true)
                           : Answers{{Answer::unknown}, {0}, {Codes(cells)}, {}};
    Codes found;
    Codes asked;
    for (std::size_t i = 0; i < out.answers.size(); ++i, poll()) {
      if (out.answers[i] == Answer::invalid) continue;
      const Code* const puzzle = &puzzles[i * cells];
      SearchResult result = search(search_task, puzzle, poll);
      if (is_batch && !result.rest.empty()) continue;
      if (result.rest.empty()) out.answers[i] = result.count > 0 ? Answer::solved : Answer::none;
      out.counts[i] = result.count;
      out.rest = std::move(result.rest);
      if (result.count == 0) continue;
      std::copy(result.solution.begin(), result.solution.end(), &out.solutions.codes[i * cells]);
      found.insert(found.end(), result.solution.begin(), result.solution.end());
      asked.insert(asked.end(), puzzle, puzzle + cells);
    }
    for (const Status status : statuses_of(rules_, found, &asked)) {
      if (status != Status::complete)
        throw tasks::PermanentError("a fault in gridcheck: a solution is not valid");
    }
    if (!search_task.keeps_solutions) out.solutions = {};
    return out;
  }

 private:
  SearchResult search(const SearchTask& search_task, const Code* puzzle, FunctionRef<void()> poll) {
    if (search_task.type == SearchTask::Type::batch)
      return explorer_.quick_search(puzzle, {}, search_task.limit, poll);
    if (search_task.type == SearchTask::Type::root)
      return explorer_.expand(puzzle, search_task.limit, search_task.frontier, poll);
    return explorer_.explore(puzzle, search_task.path, search_task.limit, poll,
                             search_task.type == SearchTask::Type::part);
  }

  Bytes name_;
  Rules rules_;
  Explorer explorer_;
};

}  // namespace

// The low bytes of all codes, and then the high ones unless they are all 0.
void fields(tasks::Packer& wire, PackedBoards& boards) {
  const Codes& codes = boards.codes;
  const bool is_wide =
      std::accumulate(codes.begin(), codes.end(), Code{0}, std::bit_or<Code>()) > 255;
  Bytes high(is_wide ? codes.size() : 0, '\0');
  for (std::size_t i = 0; i < high.size(); ++i) high[i] = static_cast<char>(codes[i] >> 8U);
  wire(Bytes(codes.begin(), codes.end()), high);
}

void fields(tasks::Unpacker& wire, PackedBoards& boards) {
  Bytes low;
  Bytes high;
  wire(low, high);
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(low.data());
  boards.codes.assign(bytes, bytes + low.size());
  for (std::size_t i = 0; i < std::min(low.size(), high.size()); ++i)
    boards.codes[i] |= static_cast<Code>(static_cast<std::uint8_t>(high[i]) << 8U);
}

Answers triage(const Rules& rules, const Codes& puzzles, bool keeps_solutions) {
  Answers out;
  for (const Status status : statuses_of(rules, puzzles))
    out.answers.push_back(status == Status::invalid ? Answer::invalid : Answer::unknown);
  out.counts.resize(out.answers.size());
  out.solutions.codes.resize(keeps_solutions ? puzzles.size() : 0);
  return out;
}

tasks::TaskRunner solver_runner(RulesOf rules_of) {
  const int threads = host_threads();
  const auto runners = std::make_shared<std::vector<std::unique_ptr<Runner>>>(threads);
  const auto run = [runners, rules_of = std::move(rules_of)](const tasks::Task& task) {
    const auto search_task = tasks::unpack<SearchTask>(task.input);
    std::unique_ptr<Runner>& runner = (*runners)[task.thread];
    if (!runner || runner->name() != search_task.rules)
      runner = std::make_unique<Runner>(search_task.rules, rules_of(search_task.rules));
    return tasks::pack(runner->run(search_task, task.poll));
  };
  return {run, threads};
}

}  // namespace gridcheck::detail::solver
