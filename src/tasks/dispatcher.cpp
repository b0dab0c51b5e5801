#include "tasks/dispatcher.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/hash.hpp"
#include "tasks/checkpoint.hpp"

namespace gridcheck::detail::tasks {
namespace {

// How far the dynamic schedule runs ahead of the lowest open task.
constexpr Index most_early = 1 << 16;
constexpr std::size_t most_early_bytes = std::size_t{1} << 25;

/// Gives a file system time to recover, where no other rank can try.
constexpr double pause = 0.25;

bool has(const std::vector<int>& ranks, int rank) {
  return std::find(ranks.begin(), ranks.end(), rank) != ranks.end();
}

}  // namespace

Dispatcher::Dispatcher(const Job& job, int ranks)
    : pending_(ranks, job.schedule, job.seed),
      patience_(job.patience),
      checkpoint_(job.checkpoint),
      ranks_(ranks),
      threads_(ranks) {
  pending_.add(job.tasks);
}

void Dispatcher::register_rank(int rank, int threads) {
  threads_ += threads - std::exchange(ranks_[rank].threads, threads);
}

void Dispatcher::add(std::vector<Bytes> inputs) {
  Index task = pending_.size();
  pending_.add(static_cast<Index>(inputs.size()));
  for (Bytes& input : inputs) {
    if (checkpoint_ != nullptr) keys_[task] = static_cast<Index>(mix(checksum(input), task));
    inputs_[task++] = std::move(input);
  }
}

Index Dispatcher::key_of(Index task) const {
  const auto key = keys_.find(task);
  return key != keys_.end() ? key->second : task;
}

bool Dispatcher::is_saved(Index task) const {
  return checkpoint_ != nullptr && checkpoint_->has(key_of(task));
}

void Dispatcher::close(Index task, Outcome outcome) {
  open_.erase(task);
  unheld_.erase(task);
  inputs_.erase(task);
  early_bytes_ += outcome.bytes.size() - early_[task].bytes.size();
  early_[task] = std::move(outcome);
}

std::vector<int> Dispatcher::holders_of(Index task) const {
  const auto open = open_.find(task);
  return open != open_.end() ? open->second.holders : std::vector<int>();
}

const Bytes* Dispatcher::report(int rank, Outcome outcome, double now) {
  --ranks_[rank].load;
  ranks_[rank].last_answer = now;
  const auto open = open_.find(outcome.task);
  if (open == open_.end()) return nullptr;  // Another rank was first.
  Open& task = open->second;
  task.holders.erase(std::find(task.holders.begin(), task.holders.end(), rank));
  if (outcome.kind == Outcome::Kind::failed) {
    task.failed_on.push_back(rank);
    task.since = now;
    if (!task.holders.empty()) return nullptr;
    if (task.failed_on.size() < most_attempts || !has(task.failed_on, 0)) {
      unheld_.insert(outcome.task);
      return nullptr;
    }
  }
  const Index number = outcome.task;
  close(number, std::move(outcome));
  return early_[number].kind == Outcome::Kind::done ? &early_[number].bytes : nullptr;
}

std::optional<Outcome> Dispatcher::next_arrived() {
  if (early_.empty()) return std::nullopt;
  Outcome outcome = std::move(early_.extract(early_.begin()).mapped());
  early_bytes_ -= outcome.bytes.size();
  keys_.erase(outcome.task);
  taken_ = outcome.task + 1;
  return outcome;
}

std::optional<Outcome> Dispatcher::next_in_order() {
  if (early_.count(taken_) == 0 && !is_finished() && is_saved(taken_)) {
    if (auto saved = checkpoint_->take(key_of(taken_))) {
      close(taken_, {taken_, Outcome::Kind::done, std::move(*saved)});
    } else {  // Its record has gone bad since the start.
      open_[taken_];
      unheld_.insert(taken_);
    }
  }
  return early_.count(taken_) > 0 ? next_arrived() : std::nullopt;
}

/// Orders wait on a rank so that it never idles. The last ones had better wait here.
bool Dispatcher::has_room(int rank) const {
  const Rank& it = ranks_[rank];
  return it.load < (pending_.left_for(rank) > threads_ ? 2 * it.threads + 1 : it.threads);
}

bool Dispatcher::is_stalled(int rank, double now) const {
  return ranks_[rank].load > 0 && now - ranks_[rank].last_answer > patience_;
}

bool Dispatcher::may_retry(const Open& task, int rank, double now) const {
  // The last attempt is rank 0's, which has seen the input.
  if (task.failed_on.size() + 1 >= most_attempts && !has(task.failed_on, 0)) return rank == 0;
  if (!has(task.failed_on, rank)) return true;
  for (int other = 0; other < static_cast<int>(ranks_.size()); ++other) {
    if (!has(task.failed_on, other) && !is_stalled(other, now)) return false;
  }
  return now - task.since >= pause * static_cast<double>(task.failed_on.size());
}

std::optional<Index> Dispatcher::retry(int rank, double now) {
  const auto found = std::find_if(unheld_.begin(), unheld_.end(),
                                  [&](Index task) { return may_retry(open_[task], rank, now); });
  if (found == unheld_.end()) return std::nullopt;
  return unheld_.extract(found).value();
}

std::optional<Index> Dispatcher::fresh(int rank, int owner) {
  // While failed tasks pile up, new ones would most likely fail too.
  if (static_cast<Index>(unheld_.size()) > 4 * threads_) return std::nullopt;
  const Index limit = taken_ + (early_bytes_ < most_early_bytes ? most_early : 1);
  for (;;) {
    std::optional<Index> task = pending_.take_own(owner);
    if (!task && rank == owner) task = pending_.take_common(limit);
    if (!task) return std::nullopt;
    if (!is_saved(*task) && *task >= taken_ && open_.count(*task) + early_.count(*task) == 0)
      return task;
  }
}

Dispatcher::Stalled Dispatcher::find_stalled(double now) const {
  Stalled stalled;
  for (int rank = 0; rank < static_cast<int>(ranks_.size()); ++rank) {
    if (is_stalled(rank, now)) stalled.ranks.push_back(rank);
  }
  for (auto open = open_.rbegin(); open != open_.rend() && !stalled.ranks.empty(); ++open) {
    // A task may just be long, so each further copy waits twice as long.
    const std::vector<int>& holders = open->second.holders;
    if (!holders.empty() &&
        now - open->second.since > std::ldexp(patience_, static_cast<int>(holders.size()) - 1) &&
        std::all_of(holders.begin(), holders.end(),
                    [&](int rank) { return is_stalled(rank, now); }))
      stalled.tasks.push_back(open->first);
  }
  return stalled;
}

std::optional<Index> Dispatcher::take_over(int rank, Stalled& stalled) {
  for (auto task = stalled.tasks.end(); task != stalled.tasks.begin();) {
    const Index number = *--task;
    if (has(open_[number].holders, rank)) continue;
    stalled.tasks.erase(task);
    return number;
  }
  for (; !stalled.ranks.empty(); stalled.ranks.pop_back()) {
    if (const auto task = fresh(rank, stalled.ranks.back())) return task;
  }
  return std::nullopt;
}

std::map<int, std::vector<Order>> Dispatcher::hand_out(double now) {
  std::map<int, std::vector<Order>> orders;
  Stalled stalled = find_stalled(now);
  // One at a time to each, so that a few tasks are spread too.
  for (bool handed_out = true; std::exchange(handed_out, false);) {
    for (int rank = 0; rank < static_cast<int>(ranks_.size()); ++rank) {
      if (!has_room(rank)) continue;
      std::optional<Index> task = retry(rank, now);
      if (!task) task = fresh(rank, rank);
      if (!task && !is_stalled(rank, now)) task = take_over(rank, stalled);
      if (!task) continue;
      Open& open = open_[*task];
      open.holders.push_back(rank);
      open.since = now;
      if (ranks_[rank].load++ == 0) ranks_[rank].last_answer = now;
      const auto input = inputs_.find(*task);
      orders[rank].push_back({*task, input != inputs_.end() ? input->second : Bytes()});
      handed_out = true;
    }
  }
  return orders;
}

}  // namespace gridcheck::detail::tasks
