// Seeded rules and boards. Each rule is made twice: for the library, and by hand for the oracle.
#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include <gridcheck/gridcheck.hpp>

#include "support/oracle.hpp"

namespace support {

using oracle::Number;
using oracle::Numbers;
using Extents = std::vector<std::int64_t>;

/// The same numbers on every rank and platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::int64_t below(std::uint64_t n) { return static_cast<std::int64_t>(engine_() % n); }
  std::int64_t between(std::int64_t low, std::int64_t high) { return low + below(high - low + 1); }
  bool one_in(std::uint64_t n) { return below(n) == 0; }

  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::mt19937_64 engine_;
};

struct Puzzle {
  gridcheck::Rules rules;
  oracle::Rules plain;
  Numbers cells;  ///< Complete for sudoku() and latin().
};

/// The index of each axis of a row-major cell number.
Extents coordinates(std::int64_t cell, const Extents& extents);

/// The groups of boxes of this shape.
oracle::Family plain_boxes(const Extents& extents, const Extents& shape);

oracle::Family plain_neighbors(const Extents& extents, const std::vector<Extents>& offsets,
                               const Extents& periodic);
oracle::Family plain_windows(const Extents& extents, const Extents& shape, const Extents& periodic);

inline std::int64_t volume_of(const Extents& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies<>());
}

Puzzle sudoku(Random& random, int box_rows, int box_columns);
Puzzle latin(Random& random, int n);

/// A Sudoku or a Latin square with a side of at most `largest`.
Puzzle square(Random& random, int largest);

/// 1 to 4 extents, any values, and any families, bounds and sums. The cells are often valid.
Puzzle any_rules(Random& random);

/// Perhaps some blanks, and perhaps some faults of every kind, from one to wrong everywhere.
Numbers spoil(Random& random, const oracle::Rules& rules, Numbers cells);

/// A puzzle that `cells` answer, or nearly.
Numbers givens_for(Random& random, const oracle::Rules& rules, Numbers cells);

/// Blanks the givens that would be an Error. Strays in no group, or without a blank, stay.
Numbers without_stray_givens(const oracle::Rules& rules, Numbers givens);

}  // namespace support
