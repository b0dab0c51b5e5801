#pragma once

#include <optional>

#include "comm/mail.hpp"
#include "tasks/job.hpp"

namespace gridcheck::detail::tasks {

/// The ranks that run a job. Rank 0 leads, and works too. After the constructor nothing is
/// collective, so whatever rank 0 throws leaves no rank behind, as long as it dismisses them.
class Crew {
 public:
  /// Collective. Without a communicator it is this process alone.
  explicit Crew(std::optional<MPI_Comm> comm) : comm_(comm, Comm::Use::duplicate), mail_(comm_) {}

  bool leads() const { return comm_.rank() == 0; }

  /// For rank 0, once at most. Returns when all results are taken, or the job has ended early,
  /// whatever the other ranks are still doing. Throws Error for a task that has failed for good,
  /// when its turn comes, and Interrupted.
  void lead(Job job, Labour labour);

  /// For rank 0, exactly once. Ends serve(), and waits until it has.
  void dismiss(const Bytes& last_word);

  /// For the others. Returns the last word.
  Bytes serve(FunctionRef<Labour(std::string_view briefing)> prepare);

 private:
  Comm comm_;
  Mail mail_;
};

}  // namespace gridcheck::detail::tasks
