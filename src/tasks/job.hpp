// A job is a group of numbered tasks. Any thread of any rank may run any of them, more than once.
// Rank 0 takes the result of each exactly once, and in the order of their numbers. So what it makes
// of them depends neither on who ran what, nor on when.
#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <gridcheck/schedule.hpp>

#include "core/function_ref.hpp"
#include "core/index.hpp"
#include "tasks/wire.hpp"

namespace gridcheck::detail::tasks {

/// A range of work, cut into tasks of even size. Nothing is stored for each.
struct Group {
  Index size = 0;
  Index tasks = 0;

  /// Task i has the work from `start(i)` up to `start(i + 1)`.
  Index start(Index task) const { return size / tasks * task + lesser(task, size % tasks); }
};

/// Ends a task whose result is no longer wanted.
struct Cancelled {};

/// A fault of the input: running the task again cannot help.
class PermanentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Task {
  Index number = 0;
  std::string_view input;  ///< Only a task that was added has one.
  int thread = 0;          ///< Below TaskRunner::threads, and running no other task.
  /// To be called every millisecond or so: it keeps the ranks in touch. Throws Cancelled.
  FunctionRef<void()> poll;
};

/// How a rank runs tasks.
struct TaskRunner {
  std::function<Bytes(const Task&)> run;
  /// How many at once, at most. With 1 they run on the calling thread, and may use MPI and threads.
  int threads = 1;
};

/// What rank 0 does next, having taken a result.
struct FollowUp {
  std::vector<Bytes> more = {};     ///< The inputs of new tasks, which get the next numbers.
  std::vector<Index> dropped = {};  ///< Tasks that are no longer wanted, and will not be taken.
};

class Checkpoint;

struct Job {
  Index tasks = 0;
  Bytes setup_data;  ///< What another rank needs to make its TaskRunner.
  std::function<FollowUp(Index task, std::string_view result)> take;

  Schedule schedule = Schedule::dynamic;
  std::uint64_t seed = 0;
  /// After so many seconds without a result, a rank counts as stalled.
  double patience = 2;
  Checkpoint* checkpoint = nullptr;  ///< Keeps the results, unless they are empty.

  std::vector<Bytes> inputs = {};  ///< Of tasks that are added at the start.
  /// The job ends early after so many seconds, unless that is 0, or once this function, which sees
  /// results as they arrive, returns true. Those that have arrived are then taken, with gaps.
  double time_limit = 0;
  std::function<bool(Index task, std::string_view result)> is_decided_by = {};
};

}  // namespace gridcheck::detail::tasks
