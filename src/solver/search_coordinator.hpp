#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "solver/search_task.hpp"

namespace gridcheck::detail::solver {

/// Puzzles that make one task, and then their answers.
struct PuzzleBatch {
  Bytes name;  ///< Of the rules, for RulesOf.
  Rules rules;
  Codes puzzles;  ///< A cell in no group is 0.
  Answers out = {};

  /// How many puzzles a batch should have.
  static Index size_for(const Rules& rules);
};

/// Rank 0's side of solving: a job that grows. Easy puzzles are answered in batches. A hard one
/// becomes a task, which leaves sub-boards, which are tasks and may leave more. Only a few thousand
/// tasks are out at once, the deepest of the oldest puzzle first, so memory stays bounded.
class SearchCoordinator {
 public:
  struct Goal {
    Index limit = 1;
    bool keeps_solutions = true;
    SolveOptions options;
    /// It names tasks by their numbers, which must then not depend on the time limit.
    bool has_checkpoint = false;
  };

  /// Batches come from `source` until it has none, and go to `sink` in the same order.
  SearchCoordinator(const Goal& goal, std::function<std::optional<PuzzleBatch>()> source,
                    std::function<void(const PuzzleBatch&)> sink);

  /// Call it once, manage the job, and then call finish().
  tasks::Job job();

  /// Hands over what a time limit has left unknown.
  void finish();

 private:
  struct OpenBatch {
    PuzzleBatch batch;
    Index open = 1;  ///< Its own task, or its hard puzzles.
  };
  struct Hard {
    OpenBatch* open_batch;
    Index index;
    std::vector<Path> backlog = {Path()};  ///< The next last.
    std::set<Index> tasks = {};
    Index arrived = 0;  ///< Solutions in results that wait for their turn.
    Index service = 0;  ///< The work that it has had, roughly, if puzzles take turns.
  };
  struct Sent {
    OpenBatch* open_batch;
    Index hard = -1;  ///< None for the batch itself.
    Index arrived = 0;
  };

  tasks::FollowUp take(Index task, std::string_view result);
  bool is_decided_by(Index task, std::string_view result);
  void take_batch(OpenBatch& open_batch, Answers answers);
  void take_part(Index id, Answers answers, tasks::FollowUp& follow_up);
  std::vector<Bytes> more();
  void add_batches(std::vector<Bytes>& inputs);
  bool takes_turns() const { return goal_.options.time_limit > 0 && !goal_.has_checkpoint; }
  void requeue(Index id, Index more_service);
  SearchTask next_part();

  Goal goal_;
  std::function<std::optional<PuzzleBatch>()> source_;
  std::function<void(const PuzzleBatch&)> sink_;
  bool is_exhausted_ = false;
  std::deque<OpenBatch> batches_;
  Index held_cells_ = 0;
  Index batches_out_ = 0;
  std::map<Index, Hard> hard_;                      ///< Numbered in the order of the input.
  std::set<std::pair<Index, Index>> with_backlog_;  ///< The service and number of each.
  Index hard_so_far_ = 0;
  std::map<Index, Sent> sent_;
  Index tasks_so_far_ = 0;
};

}  // namespace gridcheck::detail::solver
