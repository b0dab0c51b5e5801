#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "solve/errand.hpp"

namespace gridcheck::detail::solver {

/// Puzzles that make one task, and then their answers.
struct Lot {
  Bytes name;  ///< Of the rules, for RulesOf.
  Rules rules;
  Codes puzzles;  ///< A cell in no group is 0.
  Answers out = {};

  /// How many puzzles a lot should have.
  static Index size_for(const Rules& rules);
};

/// Rank 0's side of solving: a job that grows. Easy puzzles are answered by the lot. A hard one
/// becomes a task, which leaves sub-boards, which are tasks and may leave more. Only a few thousand
/// tasks are out at once, the deepest of the oldest puzzle first, so memory stays bounded.
class Campaign {
 public:
  struct Goal {
    Index limit = 1;
    bool keeps_solutions = true;
    SolveOptions options;
  };

  /// Lots come from `source` until it has none, and go to `sink` in the same order.
  Campaign(const Goal& goal, std::function<std::optional<Lot>()> source,
           std::function<void(const Lot&)> sink);

  /// Call it once, lead the job, and then call finish().
  tasks::Job job();

  /// Hands over what a time limit has left unknown.
  void finish();

 private:
  struct Held {
    Lot lot;
    Index open = 1;  ///< Its own task, or its hard puzzles.
  };
  struct Hard {
    Held* held;
    Index index;
    std::vector<Path> backlog = {Path()};  ///< The next last.
    std::set<Index> tasks = {};
    Index arrived = 0;  ///< Solutions in results that wait for their turn.
  };
  struct Sent {
    Held* held;
    Index hard = -1;  ///< None for the lot itself.
    Index arrived = 0;
  };

  tasks::Sequel take(Index task, std::string_view result);
  bool is_decided_by(Index task, std::string_view result);
  void take_lot(Held& held, Answers answers);
  void take_part(Index id, Answers answers, tasks::Sequel& sequel);
  std::vector<Bytes> more();
  Errand next_part();

  Goal goal_;
  std::function<std::optional<Lot>()> source_;
  std::function<void(const Lot&)> sink_;
  bool is_exhausted_ = false;
  std::deque<Held> lots_;
  Index held_cells_ = 0;
  Index lots_out_ = 0;
  std::map<Index, Hard> hard_;  ///< Numbered in the order of the input.
  std::set<Index> with_backlog_;
  Index hard_so_far_ = 0;
  std::map<Index, Sent> sent_;
  Index tasks_so_far_ = 0;
};

}  // namespace gridcheck::detail::solver
