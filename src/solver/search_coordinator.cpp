#include "solver/search_coordinator.hpp"

#include <algorithm>
#include <utility>

#include "checks/grid/access.hpp"
#include "solver/classic.hpp"

namespace gridcheck::detail::solver {
namespace {

// None of these depends on the ranks, so neither do the tasks and their numbers.
constexpr Index most_tasks = 4096;
constexpr Index tasks_per_turn = 32;
/// A task that used up its budget of nodes counts as this many that did not.
constexpr Index service_of_unfinished_task = 256;
constexpr Index most_cells = Index{1} << 24;  ///< In the batches, and in the tasks that are out.
constexpr Index most_steps = Index{1} << 21;  ///< In the paths that wait, roughly.
constexpr std::size_t most_batches = 1 << 14;
/// With more hard puzzles than this, they keep the ranks busy without a frontier each.
constexpr std::size_t most_expanded = 16;

}  // namespace

Index PuzzleBatch::size_for(const Rules& rules) {
  return is_classic(GridAccess::grid(rules)) ? 256 : greater(1, 2048 / rules.cell_count());
}

SearchCoordinator::SearchCoordinator(const Goal& goal,
                                     std::function<std::optional<PuzzleBatch>()> source,
                                     std::function<void(const PuzzleBatch&)> sink)
    : goal_(goal), source_(std::move(source)), sink_(std::move(sink)) {}

tasks::Job SearchCoordinator::job() {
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

/// Puzzles are served in the order of the input. Under a time limit, the one with the least service
/// so far goes first, since another may be endless.
void SearchCoordinator::requeue(Index id, Index more_service) {
  Hard& hard = hard_.at(id);
  with_backlog_.erase({hard.service, id});
  if (takes_turns()) hard.service += more_service;
  if (!hard.backlog.empty()) with_backlog_.emplace(hard.service, id);
}

SearchTask SearchCoordinator::next_part() {
  const Index id = with_backlog_.begin()->second;
  Hard& hard = hard_.at(id);
  const PuzzleBatch& batch = hard.open_batch->batch;
  const auto puzzle = batch.puzzles.begin() + hard.index * batch.rules.cell_count();
  const bool expands =
      hard.backlog.back().empty() && hard_.size() <= most_expanded && goal_.options.frontier != 1;
  const auto depth = static_cast<Index>(hard.backlog.back().size());
  const bool has_room = static_cast<Index>(hard.backlog.size() + sent_.size()) * depth < most_steps;
  SearchTask search_task{expands    ? SearchTask::Type::root
                         : has_room ? SearchTask::Type::part
                                    : SearchTask::Type::whole_part,
                         batch.name,
                         {Codes(puzzle, puzzle + batch.rules.cell_count())},
                         goal_.limit - batch.out.counts[hard.index],
                         goal_.keeps_solutions && batch.out.counts[hard.index] == 0,
                         goal_.options.frontier,
                         std::move(hard.backlog.back())};
  hard.backlog.pop_back();
  requeue(id, 1);
  hard.tasks.insert(tasks_so_far_);
  sent_[tasks_so_far_++] = {hard.open_batch, id};
  return search_task;
}

std::vector<Bytes> SearchCoordinator::more() {
  std::vector<Bytes> inputs;
  if (takes_turns()) add_batches(inputs);
  // Tasks that are out stand before those of any other puzzle.
  const bool others_wait = takes_turns() && (hard_.size() > 1 || batches_out_ > 0);
  const Index most = others_wait
                         ? std::clamp(static_cast<Index>(hard_.size()), tasks_per_turn, most_tasks)
                         : most_tasks;
  while (!with_backlog_.empty()) {
    const Index cells =
        hard_.at(with_backlog_.begin()->second).open_batch->batch.rules.cell_count();
    const Index out = static_cast<Index>(sent_.size()) - (takes_turns() ? batches_out_ : 0);
    if (out >= greater(2, lesser(most, most_cells / cells))) return inputs;
    inputs.push_back(tasks::pack(next_part()));
  }
  add_batches(inputs);
  return inputs;
}

void SearchCoordinator::add_batches(std::vector<Bytes>& inputs) {
  while (!is_exhausted_ && held_cells_ < most_cells && batches_.size() < most_batches &&
         batches_out_ < most_tasks) {
    std::optional<PuzzleBatch> next = source_();
    is_exhausted_ = !next;
    if (!next) break;
    const PuzzleBatch& batch = batches_.emplace_back(OpenBatch{std::move(*next)}).batch;
    held_cells_ += static_cast<Index>(batch.puzzles.size());
    ++batches_out_;
    sent_[tasks_so_far_++] = {&batches_.back()};
    inputs.push_back(tasks::pack(SearchTask{
        SearchTask::Type::batch, batch.name, {batch.puzzles}, goal_.limit, goal_.keeps_solutions}));
  }
}

void SearchCoordinator::take_batch(OpenBatch& open_batch, Answers answers) {
  open_batch.batch.out = std::move(answers);
  open_batch.open = 0;
  --batches_out_;
  for (std::size_t i = 0; i < open_batch.batch.out.answers.size(); ++i) {
    if (open_batch.batch.out.answers[i] != Answer::unknown) continue;
    ++open_batch.open;
    with_backlog_.emplace(0, hard_so_far_);
    hard_.emplace(hard_so_far_++, Hard{&open_batch, static_cast<Index>(i)});
  }
}

void SearchCoordinator::take_part(Index id, Answers answers, tasks::FollowUp& follow_up) {
  Hard& hard = hard_.at(id);
  Answers& out = hard.open_batch->batch.out;
  Index& count = out.counts[hard.index];
  const Codes& solution = answers.solutions.codes;
  if (count == 0)
    std::copy(solution.begin(), solution.end(),
              out.solutions.codes.begin() + hard.index * solution.size());
  count += lesser(answers.counts[0], goal_.limit - count);
  std::move(answers.rest.rbegin(), answers.rest.rend(), std::back_inserter(hard.backlog));
  requeue(id, answers.rest.empty() ? 0 : service_of_unfinished_task);
  if (count < goal_.limit && !(hard.backlog.empty() && hard.tasks.empty())) return;

  out.answers[hard.index] = count > 0 ? Answer::solved : Answer::none;
  --hard.open_batch->open;
  follow_up.dropped.assign(hard.tasks.begin(), hard.tasks.end());
  for (const Index task : hard.tasks) sent_.erase(task);
  with_backlog_.erase({hard.service, id});
  hard_.erase(id);
}

tasks::FollowUp SearchCoordinator::take(Index task, std::string_view result) {
  tasks::FollowUp follow_up;
  const Sent sent = sent_.extract(task).mapped();
  if (sent.hard < 0) {
    take_batch(*sent.open_batch, tasks::unpack<Answers>(result));
  } else {
    hard_.at(sent.hard).tasks.erase(task);
    hard_.at(sent.hard).arrived -= sent.arrived;
    take_part(sent.hard, tasks::unpack<Answers>(result), follow_up);
  }
  for (; !batches_.empty() && batches_.front().open == 0; batches_.pop_front()) {
    sink_(batches_.front().batch);
    held_cells_ -= static_cast<Index>(batches_.front().batch.puzzles.size());
  }
  follow_up.more = more();
  return follow_up;
}

/// Results are taken in order, but the last puzzle need not wait for that to reach its limit.
bool SearchCoordinator::is_decided_by(Index task, std::string_view result) {
  Sent& sent = sent_.at(task);
  if (sent.hard < 0 || goal_.limit == no_limit) return false;
  Hard& hard = hard_.at(sent.hard);
  sent.arrived = tasks::unpack<Answers>(result).counts[0];
  hard.arrived += sent.arrived;
  return is_exhausted_ && batches_out_ == 0 && hard_.size() == 1 &&
         hard.arrived >= goal_.limit - hard.open_batch->batch.out.counts[hard.index];
}

void SearchCoordinator::finish() {
  const auto hand_over = [&](PuzzleBatch& batch) {
    if (batch.out.answers.empty())
      batch.out = triage(batch.rules, batch.puzzles, goal_.keeps_solutions);
    sink_(batch);
  };
  for (OpenBatch& open_batch : batches_) hand_over(open_batch.batch);
  while (!is_exhausted_) {
    std::optional<PuzzleBatch> batch = source_();
    is_exhausted_ = !batch;
    if (batch) hand_over(*batch);
  }
}

}  // namespace gridcheck::detail::solver
