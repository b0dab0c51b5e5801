#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <gridcheck/schedule.hpp>

#include "tasks/job.hpp"

namespace gridcheck::detail::tasks {

/// The tasks that no rank has had yet, as cursors into their groups: a million cost no more than
/// one.
class PendingTasks {
 public:
  PendingTasks(int ranks, Schedule schedule, std::uint64_t seed)
      : schedule_(schedule), seed_(seed), own_(ranks), left_(ranks) {}

  /// A group of tasks with the next numbers.
  void add(Index tasks);
  Index size() const { return size_; }

  /// The next of a rank's share. Under the dynamic schedule no rank has one,
  std::optional<Index> take_own(int rank);
  /// and all draw these, as long as they are below `limit`.
  std::optional<Index> take_common(Index limit);

  Index left_for(int rank) const { return left_[rank] + size_ - common_; }

 private:
  /// The positions `next..end` in the group that has `tasks` tasks from `first` on.
  struct Share {
    Index first;
    Index tasks;
    Index next;
    Index end;
  };

  Index shuffled(Index position, Index tasks) const;

  Schedule schedule_;
  std::uint64_t seed_;
  std::vector<std::deque<Share>> own_;
  std::vector<Index> left_;
  Index common_ = 0;
  Index size_ = 0;
};

}  // namespace gridcheck::detail::tasks
