#include "tasks/pending_tasks.hpp"

#include "core/hash.hpp"

namespace gridcheck::detail::tasks {

void PendingTasks::add(Index tasks) {
  const auto ranks = static_cast<Index>(own_.size());
  const Group shares{schedule_ == Schedule::dynamic ? 0 : tasks, ranks};
  for (Index i = 0; i < lesser(ranks, shares.size); ++i) {
    const Index rank = (size_ + i) % ranks;  // So that small groups do not all go to rank 0.
    own_[rank].push_back({size_, tasks, shares.start(i), shares.start(i + 1)});
    left_[rank] += shares.start(i + 1) - shares.start(i);
  }
  common_ += shares.size;
  size_ += tasks;
}

/// A Feistel network permutes the numbers below a power of 4. Applying it until the number is a
/// task's again permutes the tasks.
Index PendingTasks::shuffled(Index position, Index tasks) const {
  if (schedule_ != Schedule::shuffle) return position;
  unsigned half = 1;
  while (Index{1} << (2 * half) < tasks) ++half;
  const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
  auto number = static_cast<std::uint64_t>(position);
  do {
    for (std::uint64_t round = 0; round < 4; ++round) {
      const std::uint64_t low = number & mask;
      number = low << half | ((number >> half) ^ (mix(mix(seed_, round), low) & mask));
    }
  } while (static_cast<Index>(number) >= tasks);
  return static_cast<Index>(number);
}

std::optional<Index> PendingTasks::take_own(int rank) {
  if (own_[rank].empty()) return std::nullopt;
  Share& share = own_[rank].front();
  const Index task = share.first + shuffled(share.next++, share.tasks);
  if (share.next == share.end) own_[rank].pop_front();
  --left_[rank];
  return task;
}

std::optional<Index> PendingTasks::take_common(Index limit) {
  if (common_ >= lesser(size_, limit)) return std::nullopt;
  return common_++;
}

}  // namespace gridcheck::detail::tasks
