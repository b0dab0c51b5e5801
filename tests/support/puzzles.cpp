#include "support/puzzles.hpp"

#include <limits>
#include <numeric>

namespace support {

namespace {

Extents shuffled(Random& random, std::int64_t n) {
  Extents order(n);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

/// An order of lines that keeps each band together.
Extents shuffled_bands(Random& random, int bands, int size) {
  Extents order;
  for (const std::int64_t band : shuffled(random, bands)) {
    for (const std::int64_t line : shuffled(random, size)) order.push_back(band * size + line);
  }
  return order;
}

Number any_value(Random& random, const oracle::Rules& rules) {
  return random.between(rules.first, rules.last);
}

/// Mostly numbers that look like a value or a blank when their high bits are dropped.
Number stray(Random& random, const oracle::Rules& rules) {
  const Number base = rules.blank && random.one_in(4) ? *rules.blank : any_value(random, rules);
  const Number number =
      random.pick<Number>({Number{rules.last} + 1, Number{rules.first} - 2, base + 16, base + 32,
                           base + 128, base - 128, base + 256, base - 256, base + 65536,
                           base + (Number{1} << 32), base - (Number{1} << 32)});
  using Limits = std::numeric_limits<std::int64_t>;
  return number < Limits::min() || number > Limits::max() ? base : number;
}

}  // namespace

Extents coordinates(std::int64_t cell, const Extents& extents) {
  Extents at(extents.size());
  for (std::size_t axis = extents.size(); axis-- > 0; cell /= extents[axis]) {
    at[axis] = cell % extents[axis];
  }
  return at;
}

oracle::Family plain_boxes(const Extents& extents, const Extents& shape) {
  std::int64_t cells = 1;
  std::int64_t groups = 1;
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    cells *= extents[axis];
    groups *= extents[axis] / shape[axis];
  }
  oracle::Family family{std::vector<oracle::Group>(groups)};
  for (std::int64_t cell = 0; cell < cells; ++cell) {
    const Extents at = coordinates(cell, extents);
    std::int64_t group = 0;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
      group = group * (extents[axis] / shape[axis]) + at[axis] / shape[axis];
    }
    family.groups[group].push_back(cell);
  }
  return family;
}

Puzzle sudoku(Random& random, int box_rows, int box_columns) {
  const int n = box_rows * box_columns;
  Puzzle puzzle{gridcheck::Rules::sudoku(box_rows, box_columns), {{n, n}, 1, n, 0, {}}, {}};
  for (const Extents& shape : {Extents{1, n}, Extents{n, 1}, Extents{box_rows, box_columns}}) {
    puzzle.plain.families.push_back(plain_boxes({n, n}, shape));
  }
  const Extents values = shuffled(random, n);
  const Extents columns = shuffled_bands(random, box_rows, box_columns);
  for (const std::int64_t r : shuffled_bands(random, box_columns, box_rows)) {
    for (const std::int64_t c : columns) {
      puzzle.cells.push_back(1 + values[(r % box_rows * box_columns + r / box_rows + c) % n]);
    }
  }
  return puzzle;
}

Puzzle latin(Random& random, int n) {
  Puzzle puzzle = sudoku(random, 1, n);
  puzzle.rules = gridcheck::Rules::latin(n);
  puzzle.plain.families.pop_back();
  return puzzle;
}

Puzzle square(Random& random, int largest) {
  if (random.one_in(3)) return latin(random, static_cast<int>(random.between(1, largest)));
  const auto box_rows = static_cast<int>(random.between(1, std::min(largest, 8)));
  return sudoku(random, box_rows, static_cast<int>(random.between(1, largest / box_rows)));
}

Numbers spoil(Random& random, const oracle::Rules& rules, Numbers cells) {
  const auto anywhere = [&]() -> Number& { return cells[random.below(cells.size())]; };
  if (rules.blank && random.one_in(2)) {
    const auto size = static_cast<std::int64_t>(cells.size());
    for (auto n = random.pick<std::int64_t>({1, 3, size, 4 * size}); n > 0; --n) {
      anywhere() = *rules.blank;
    }
  }
  switch (random.below(12)) {
    case 0:
      anywhere() = any_value(random, rules);
      break;
    case 1:
      std::swap(anywhere(), anywhere());
      break;
    case 2:
    case 3:
      anywhere() = stray(random, rules);
      break;
    case 4:  // Three equal values in a group, which a parity or a sum of bits would miss.
      if (!rules.families.empty()) {
        const oracle::Family& family = rules.families[random.below(rules.families.size())];
        if (family.groups.empty()) break;
        oracle::Group group = family.groups[random.below(family.groups.size())];
        random.shuffle(group);
        const Number value = any_value(random, rules);
        for (std::size_t i = 0; i < std::min<std::size_t>(3, group.size()); ++i) {
          cells[group[i]] = value;
        }
      }
      break;
    case 5:
      for (Number& cell : cells) {
        cell = random.one_in(50) ? stray(random, rules) : any_value(random, rules);
      }
      break;
    case 6:
      if (random.one_in(3)) std::fill(cells.begin(), cells.end(), any_value(random, rules));
      break;
    default:
      break;
  }
  return cells;
}

Numbers givens_for(Random& random, const oracle::Rules& rules, Numbers cells) {
  for (Number& cell : cells) {
    if (rules.blank && !random.one_in(3)) cell = *rules.blank;
  }
  for (auto n = random.pick<int>({0, 0, 0, 1, 3}); n > 0; --n) {
    const Number number = random.one_in(6) ? stray(random, rules) : any_value(random, rules);
    cells[random.below(cells.size())] = number;
  }
  return without_stray_givens(rules, std::move(cells));
}

Numbers without_stray_givens(const oracle::Rules& rules, Numbers givens) {
  if (!rules.blank || givens.empty()) return givens;
  for (const oracle::Family& family : rules.families) {
    for (const oracle::Group& group : family.groups) {
      for (const std::int64_t cell : group) {
        if (givens[cell] < rules.first || givens[cell] > rules.last) givens[cell] = *rules.blank;
      }
    }
  }
  return givens;
}

}  // namespace support
