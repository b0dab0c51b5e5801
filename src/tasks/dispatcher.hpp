#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tasks/pending_tasks.hpp"
#include "tasks/worker_pool.hpp"

namespace gridcheck::detail::tasks {

/// Who runs which task, and what happens when one fails or stalls. It only
/// decides. It sends nothing, and is told the time, in seconds.
class Dispatcher {
 public:
  static constexpr int most_attempts = 3;

  Dispatcher(const Job& job, int ranks);

  /// Until then a rank counts as one thread.
  void register_rank(int rank, int threads);
  void add(std::vector<Bytes> inputs);
  void drop(Index task) { close(task, {task, Outcome::Kind::dropped, {}}); }
  std::vector<int> holders_of(Index task) const;

  /// What a checkpoint calls a task: its number, mixed with its input if it has one.
  Index key_of(Index task) const;

  /// Returns the result if it is the first for its task.
  const Bytes* report(int rank, Outcome outcome, double now);

  /// New orders, by rank.
  std::map<int, std::vector<Order>> hand_out(double now);

  /// The outcome of the lowest task that has not been taken, once it is final.
  std::optional<Outcome> next_in_order();
  /// For a job that ends early: the lowest that there is.
  std::optional<Outcome> next_arrived();

  bool is_finished() const { return taken_ == pending_.size(); }

 private:
  struct Rank {
    int threads = 1;
    int load = 0;            ///< Orders that it has not answered.
    double last_answer = 0;  ///< When it last answered, or got work after having none.
  };
  /// A task that has been handed out, and has no final outcome.
  struct Open {
    std::vector<int> holders;
    std::vector<int> failed_on;
    double since = 0;  ///< When it was last handed out, or failed.
  };
  /// What an idle rank can take over.
  struct Stalled {
    std::vector<Index> tasks;  ///< The lowest last.
    std::vector<int> ranks;
  };

  bool is_saved(Index task) const;
  void close(Index task, Outcome outcome);
  bool has_room(int rank) const;
  bool is_stalled(int rank, double now) const;
  bool may_retry(const Open& task, int rank, double now) const;
  Stalled find_stalled(double now) const;
  std::optional<Index> retry(int rank, double now);
  std::optional<Index> fresh(int rank, int owner);
  std::optional<Index> take_over(int rank, Stalled& stalled);

  PendingTasks pending_;
  double patience_;
  Checkpoint* checkpoint_;
  std::vector<Rank> ranks_;
  Index threads_;
  std::map<Index, Bytes> inputs_;
  std::map<Index, Index> keys_;
  std::map<Index, Open> open_;
  std::set<Index> unheld_;  ///< Of those.
  std::map<Index, Outcome> early_;
  std::size_t early_bytes_ = 0;
  Index taken_ = 0;
};

}  // namespace gridcheck::detail::tasks
