// Small random puzzles, and their solutions by trying every filling against the oracle.
#pragma once

#include <algorithm>
#include <set>

#include "catch.hpp"
#include "support/puzzles.hpp"

namespace support {

struct Riddle {
  gridcheck::Rules rules;
  oracle::Rules plain;
  std::vector<std::int64_t> cells;
  bool is_valid = false;
  std::set<std::vector<std::int64_t>> solutions = {};

  void fill(Numbers& now, const std::vector<std::int64_t>& open, std::size_t next) {
    if (oracle::check(plain, now, {}, 0, 0).violation_count > 0) return;
    if (next == open.size()) {
      solutions.emplace(now.begin(), now.end());
      return;
    }
    for (Number value = plain.first; value <= plain.last; ++value) {
      now[open[next]] = value;
      fill(now, open, next + 1);
    }
    now[open[next]] = plain.blank.value_or(0);
  }

  void require(const gridcheck::Solution& found, std::int64_t limit) const {
    using gridcheck::Answer;
    const Answer expected = !is_valid           ? Answer::invalid
                            : solutions.empty() ? Answer::none
                                                : Answer::solved;
    REQUIRE(found.answer == expected);
    REQUIRE(found.count == std::min<std::int64_t>(solutions.size(), limit));
    REQUIRE((solutions.empty() ? found.cells.empty() : solutions.count(found.cells) == 1));
  }
};

inline Riddle random_riddle(Random& random) {
  for (;;) {
    const Puzzle puzzle = random.one_in(5) ? square(random, 6) : any_rules(random);
    const oracle::Rules& plain = puzzle.plain;
    const Number values = Number{plain.last} - plain.first + 1;
    if (values > 20 || plain.cell_count() > 60) continue;
    Riddle riddle{puzzle.rules, plain, {puzzle.cells.begin(), puzzle.cells.end()}};
    std::set<std::int64_t> covered;
    for (const oracle::Family& family : plain.families) {
      for (const oracle::Group& group : family.groups) covered.insert(group.begin(), group.end());
    }
    std::vector<std::int64_t> order(covered.begin(), covered.end());
    random.shuffle(order);
    std::vector<std::int64_t> open;
    Number fillings = 1;
    for (const std::int64_t cell : order) {
      if (plain.blank && (riddle.cells[cell] == plain.blank || fillings * values <= 3000)) {
        riddle.cells[cell] = *plain.blank;
        open.push_back(cell);
        fillings *= values;
      }
    }
    if (fillings > 3000) continue;
    Numbers now(riddle.cells.begin(), riddle.cells.end());
    riddle.is_valid = oracle::check(plain, now).violation_count == 0;
    riddle.fill(now, open, 0);
    return riddle;
  }
}

}  // namespace support
