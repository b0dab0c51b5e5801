#include "solve/campaign.hpp"

#include <algorithm>
#include <utility>

#include "rules/access.hpp"
#include "solve/classic.hpp"

namespace gridcheck::detail::solver {
namespace {

// None of these depends on the ranks, so neither do the tasks and their numbers.
constexpr Index most_tasks = 4096;
constexpr Index most_cells = Index{1} << 24;  ///< In the lots, and in the tasks that are out.
constexpr Index most_steps = Index{1} << 21;  ///< In the paths that wait, roughly.
constexpr std::size_t most_lots = 1 << 14;
/// With more hard puzzles than this, they keep the ranks busy without a frontier each.
constexpr std::size_t most_expanded = 16;

}  // namespace

Index Lot::size_for(const Rules& rules) {
  return is_classic(Access::grid(rules)) ? 256 : greater(1, 2048 / rules.cell_count());
}

Campaign::Campaign(const Goal& goal, std::function<std::optional<Lot>()> source,
                   std::function<void(const Lot&)> sink)
    : goal_(goal), source_(std::move(source)), sink_(std::move(sink)) {}

tasks::Job Campaign::job() {
  tasks::Job job;
  job.take = [this](Index task, std::string_view result) { return take(task, result); };
  job.is_decided_by = [this](Index task, std::string_view result) {
    return is_decided_by(task, result);
  };
  job.schedule = goal_.options.schedule;
  job.seed = goal_.options.seed;
  job.time_limit = goal_.options.time_limit;
  job.inputs = more();
  return job;
}

Errand Campaign::next_part() {
  const Index id = *with_backlog_.begin();
  Hard& hard = hard_.at(id);
  const Lot& lot = hard.held->lot;
  const auto puzzle = lot.puzzles.begin() + hard.index * lot.rules.cell_count();
  const bool expands =
      hard.backlog.back().empty() && hard_.size() <= most_expanded && goal_.options.frontier != 1;
  const auto depth = static_cast<Index>(hard.backlog.back().size());
  const bool has_room = static_cast<Index>(hard.backlog.size() + sent_.size()) * depth < most_steps;
  Errand errand{expands    ? Errand::Type::root
                : has_room ? Errand::Type::part
                           : Errand::Type::whole_part,
                lot.name,
                {Codes(puzzle, puzzle + lot.rules.cell_count())},
                goal_.limit - lot.out.counts[hard.index],
                goal_.keeps_solutions && lot.out.counts[hard.index] == 0,
                goal_.options.frontier,
                std::move(hard.backlog.back())};
  hard.backlog.pop_back();
  if (hard.backlog.empty()) with_backlog_.erase(id);
  hard.tasks.insert(tasks_so_far_);
  sent_[tasks_so_far_++] = {hard.held, id};
  return errand;
}

std::vector<Bytes> Campaign::more() {
  std::vector<Bytes> inputs;
  while (!with_backlog_.empty()) {
    const Index cells = hard_.at(*with_backlog_.begin()).held->lot.rules.cell_count();
    if (static_cast<Index>(sent_.size()) >= greater(2, lesser(most_tasks, most_cells / cells)))
      return inputs;
    inputs.push_back(tasks::pack(next_part()));
  }
  while (!is_exhausted_ && held_cells_ < most_cells && lots_.size() < most_lots &&
         lots_out_ < most_tasks) {
    std::optional<Lot> next = source_();
    is_exhausted_ = !next;
    if (!next) break;
    const Lot& lot = lots_.emplace_back(Held{std::move(*next)}).lot;
    held_cells_ += static_cast<Index>(lot.puzzles.size());
    ++lots_out_;
    sent_[tasks_so_far_++] = {&lots_.back()};
    inputs.push_back(tasks::pack(
        Errand{Errand::Type::lot, lot.name, {lot.puzzles}, goal_.limit, goal_.keeps_solutions}));
  }
  return inputs;
}

void Campaign::take_lot(Held& held, Answers answers) {
  held.lot.out = std::move(answers);
  held.open = 0;
  --lots_out_;
  for (std::size_t i = 0; i < held.lot.out.answers.size(); ++i) {
    if (held.lot.out.answers[i] != Answer::unknown) continue;
    ++held.open;
    with_backlog_.insert(hard_so_far_);
    hard_.emplace(hard_so_far_++, Hard{&held, static_cast<Index>(i)});
  }
}

void Campaign::take_part(Index id, Answers answers, tasks::Sequel& sequel) {
  Hard& hard = hard_.at(id);
  Answers& out = hard.held->lot.out;
  Index& count = out.counts[hard.index];
  const Codes& solution = answers.solutions.codes;
  if (count == 0)
    std::copy(solution.begin(), solution.end(),
              out.solutions.codes.begin() + hard.index * solution.size());
  count += lesser(answers.counts[0], goal_.limit - count);
  std::move(answers.rest.rbegin(), answers.rest.rend(), std::back_inserter(hard.backlog));
  if (!hard.backlog.empty()) with_backlog_.insert(id);
  if (count < goal_.limit && !(hard.backlog.empty() && hard.tasks.empty())) return;

  out.answers[hard.index] = count > 0 ? Answer::solved : Answer::none;
  --hard.held->open;
  sequel.dropped.assign(hard.tasks.begin(), hard.tasks.end());
  for (const Index task : hard.tasks) sent_.erase(task);
  with_backlog_.erase(id);
  hard_.erase(id);
}

tasks::Sequel Campaign::take(Index task, std::string_view result) {
  tasks::Sequel sequel;
  const Sent sent = sent_.extract(task).mapped();
  if (sent.hard < 0) {
    take_lot(*sent.held, tasks::unpack<Answers>(result));
  } else {
    hard_.at(sent.hard).tasks.erase(task);
    hard_.at(sent.hard).arrived -= sent.arrived;
    take_part(sent.hard, tasks::unpack<Answers>(result), sequel);
  }
  for (; !lots_.empty() && lots_.front().open == 0; lots_.pop_front()) {
    sink_(lots_.front().lot);
    held_cells_ -= static_cast<Index>(lots_.front().lot.puzzles.size());
  }
  sequel.more = more();
  return sequel;
}

/// Results are taken in order, but the last puzzle need not wait for that to reach its limit.
bool Campaign::is_decided_by(Index task, std::string_view result) {
  Sent& sent = sent_.at(task);
  if (sent.hard < 0 || goal_.limit == no_limit) return false;
  Hard& hard = hard_.at(sent.hard);
  sent.arrived = tasks::unpack<Answers>(result).counts[0];
  hard.arrived += sent.arrived;
  return is_exhausted_ && lots_out_ == 0 && hard_.size() == 1 &&
         hard.arrived >= goal_.limit - hard.held->lot.out.counts[hard.index];
}

void Campaign::finish() {
  const auto hand_over = [&](Lot& lot) {
    if (lot.out.answers.empty()) lot.out = triage(lot.rules, lot.puzzles, goal_.keeps_solutions);
    sink_(lot);
  };
  for (Held& held : lots_) hand_over(held.lot);
  while (!is_exhausted_) {
    std::optional<Lot> lot = source_();
    is_exhausted_ = !lot;
    if (lot) hand_over(*lot);
  }
}

}  // namespace gridcheck::detail::solver
