#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <gridcheck/schedule.hpp>

#include "tasks/job.hpp"

namespace gridcheck::detail::tasks {

/// The tasks that no rank has had yet, as one cursor a rank: a million cost no more than one.
class Deck {
 public:
  Deck(Index tasks, int ranks, Schedule schedule, std::uint64_t seed);

  /// One more, which belongs to no rank under any schedule. Returns its number.
  Index add() { return size_++; }
  Index size() const { return size_; }

  /// The next of a rank's share, or of those that belong to none, if that is below `limit`.
  std::optional<Index> draw_own(int rank);
  std::optional<Index> draw_common(Index limit);

  Index left_for(int rank) const;

 private:
  Index shuffled(Index position) const;

  Group shares_;
  std::optional<std::uint64_t> seed_;
  std::vector<Index> own_;
  Index common_;
  Index size_;
};

}  // namespace gridcheck::detail::tasks
