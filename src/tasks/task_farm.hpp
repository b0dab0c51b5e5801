#pragma once

#include <optional>

#include "comm/messenger.hpp"
#include "tasks/job.hpp"

namespace gridcheck::detail::tasks {

/// The ranks that run a job. Rank 0 manages, and works too. After the constructor nothing is
/// collective, so whatever rank 0 throws leaves no rank behind, as long as it stops them.
class TaskFarm {
 public:
  /// Collective. Without a communicator it is this process alone.
  explicit TaskFarm(std::optional<MPI_Comm> comm) : comm_(comm), messenger_(comm_) {
    comm_.duplicate();
  }

  bool is_manager() const { return comm_.rank() == 0; }

  /// For rank 0, once at most. Returns when all results are taken, or the job has ended early,
  /// whatever the other ranks are still doing. Throws Error for a task that has failed for good,
  /// when its turn comes, and Interrupted.
  void manage(Job job, TaskRunner runner);

  /// For rank 0, exactly once. Ends serve() with a status from 0 to 255, and waits until it has.
  void stop_workers(int status);

  /// For the others. Returns that status.
  int serve(FunctionRef<TaskRunner(std::string_view setup_data)> prepare);

 private:
  Comm comm_;
  Messenger messenger_;
};

}  // namespace gridcheck::detail::tasks
