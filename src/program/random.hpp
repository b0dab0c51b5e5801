#pragma once

#include <cstdint>
#include <random>
#include <utility>

namespace gridcheck::cli {

/// Random choices that are the same on every platform. The standard fixes the output of its
/// engines, but not that of its distributions or of std::shuffle.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// From 0 to `bound` - 1. The bias, bound / 2^64, is too small to matter.
  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(bound));
  }

  template <class T>
  void shuffle(T* items, std::int64_t count) {
    for (std::int64_t i = count - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  std::mt19937_64 engine_;
};

/// Picks exactly `wanted` of `total` items as they pass, each subset as likely as any other.
class Selection {
 public:
  Selection(std::int64_t wanted, std::int64_t total) : wanted_(wanted), left_(total) {}

  /// Whether the next item is picked. Call it `total` times at most.
  bool picks(Random& random) {
    const bool picked = wanted_ > 0 && random.below(left_) < wanted_;
    wanted_ -= picked ? 1 : 0;
    --left_;
    return picked;
  }

 private:
  std::int64_t wanted_;
  std::int64_t left_;
};

}  // namespace gridcheck::cli
