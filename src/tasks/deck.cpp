#include "tasks/deck.hpp"

#include "rules/grid.hpp"

namespace gridcheck::detail::tasks {

Deck::Deck(Index tasks, int ranks, Schedule schedule, std::uint64_t seed)
    : shares_{schedule == Schedule::dynamic ? 0 : tasks, ranks},
      common_(shares_.size),
      size_(tasks) {
  if (schedule == Schedule::shuffle) seed_ = seed;
  for (int rank = 0; rank < ranks; ++rank) own_.push_back(shares_.start(rank));
}

/// A Feistel network permutes the numbers below a power of 4. Applying it until the number is a
/// task's again permutes the tasks.
Index Deck::shuffled(Index position) const {
  if (!seed_) return position;
  unsigned half = 1;
  while (Index{1} << (2 * half) < shares_.size) ++half;
  const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
  auto number = static_cast<std::uint64_t>(position);
  do {
    for (std::uint64_t round = 0; round < 4; ++round) {
      const std::uint64_t low = number & mask;
      number = low << half | ((number >> half) ^ (mix(mix(*seed_, round), low) & mask));
    }
  } while (static_cast<Index>(number) >= shares_.size);
  return static_cast<Index>(number);
}

std::optional<Index> Deck::draw_own(int rank) {
  if (own_[rank] == shares_.start(rank + 1)) return std::nullopt;
  return shuffled(own_[rank]++);
}

std::optional<Index> Deck::draw_common(Index limit) {
  if (common_ >= lesser(size_, limit)) return std::nullopt;
  return common_++;
}

Index Deck::left_for(int rank) const {
  return shares_.start(rank + 1) - own_[rank] + size_ - common_;
}

}  // namespace gridcheck::detail::tasks
