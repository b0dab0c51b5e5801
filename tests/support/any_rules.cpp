#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "support/puzzles.hpp"

namespace support {

namespace {

using Limits = std::numeric_limits<std::int64_t>;

struct Both {
  gridcheck::Family family;
  oracle::Family plain;
  bool is_stencil = false;
};

Both some_lines(Random& random, const Extents& extents) {
  const auto axis = static_cast<int>(random.below(extents.size()));
  Extents shape(extents.size(), 1);
  shape[axis] = extents[axis];
  return {gridcheck::lines(axis), plain_boxes(extents, shape)};
}

Both some_boxes(Random& random, const Extents& extents) {
  Extents shape;
  for (const std::int64_t extent : extents) {
    shape.push_back(std::gcd(extent, random.between(1, 2 * extent)));
  }
  return {gridcheck::boxes(shape), plain_boxes(extents, shape)};
}

Both the_diagonals(const oracle::Rules& rules) {
  const std::size_t rank = rules.extents.size();
  oracle::Family plain{std::vector<oracle::Group>(std::size_t{1} << (rank - 1))};
  for (std::int64_t cell = 0; cell < rules.cell_count(); ++cell) {
    const Extents at = coordinates(cell, rules.extents);
    for (std::size_t group = 0; group < plain.groups.size(); ++group) {
      bool on_it = true;
      for (std::size_t axis = 1; axis < rank; ++axis) {
        const bool reversed = (group >> (rank - 1 - axis)) % 2 == 1;
        on_it = on_it && at[axis] == (reversed ? rules.extents[0] - 1 - at[0] : at[0]);
      }
      if (on_it) plain.groups[group].push_back(cell);
    }
  }
  return {gridcheck::diagonals(), plain};
}

Both some_regions(Random& random, std::int64_t cells) {
  const std::int64_t count = random.between(1, cells);
  Extents labels;
  std::map<std::int64_t, oracle::Group> by_label;
  for (std::int64_t cell = 0; cell < cells; ++cell) {
    labels.push_back(random.one_in(8) ? -random.between(1, 3) : 7 * random.below(count));
    if (labels.back() >= 0) by_label[labels.back()].push_back(cell);
  }
  oracle::Family plain;
  for (const auto& [label, group] : by_label) plain.groups.push_back(group);
  return {gridcheck::regions(labels), plain};
}

Both some_groups(Random& random, std::int64_t cells) {
  Extents all(cells);
  std::iota(all.begin(), all.end(), 0);
  Extents offsets{0};
  Extents members;
  oracle::Family plain;
  for (std::int64_t n = random.below(7); n > 0; --n) {
    random.shuffle(all);
    const auto end = all.begin() + random.between(0, std::min<std::int64_t>(cells, 9));
    plain.groups.emplace_back(all.begin(), end);
    members.insert(members.end(), all.begin(), end);
    offsets.push_back(static_cast<std::int64_t>(members.size()));
  }
  return {gridcheck::groups(offsets, members), plain};
}

Extents some_axes(Random& random, const Extents& extents, const Extents& longer_than) {
  Extents axes;
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    if (extents[axis] > longer_than[axis] && random.one_in(2))
      axes.push_back(static_cast<std::int64_t>(axis));
  }
  return axes;
}

Both some_neighbors(Random& random, const Extents& extents) {
  std::vector<Extents> offsets;
  Extents twice(extents.size());
  const std::int64_t reach = random.pick<int>({1, 1, 2, 7});
  for (std::int64_t n = random.between(1, 5); n > 0; --n) {
    Extents offset(extents.size());
    for (std::int64_t& step : offset) step = random.one_in(3) ? 0 : random.between(-reach, reach);
    if (offset == Extents(extents.size())) offset.back() = 1;
    for (std::size_t axis = 0; axis < extents.size(); ++axis)
      twice[axis] = std::max(twice[axis], 2 * std::abs(offset[axis]));
    offsets.push_back(offset);
  }
  const Extents periodic = some_axes(random, extents, twice);
  return {gridcheck::neighbors({offsets.begin(), offsets.end()}).periodic_along(periodic),
          plain_neighbors(extents, offsets, periodic), true};
}

Both some_windows(Random& random, const Extents& extents) {
  Extents shape;
  for (const std::int64_t extent : extents)
    shape.push_back(
        random.between(1, random.one_in(3) ? extent + 1 : std::min<std::int64_t>(extent, 3)));
  const Extents periodic = some_axes(random, extents, shape);
  return {gridcheck::windows(shape).periodic_along(periodic),
          plain_windows(extents, shape, periodic), true};
}

Both some_family(Random& random, const oracle::Rules& rules) {
  const Extents& extents = rules.extents;
  const bool is_cube =
      extents.size() > 1 && std::equal(extents.begin() + 1, extents.end(), extents.begin());
  switch (random.below(11)) {
    case 7:
    case 8:
      return some_neighbors(random, extents);
    case 9:
    case 10:
      return some_windows(random, extents);
    case 0:
      return some_regions(random, rules.cell_count());
    case 1:
      return some_groups(random, rules.cell_count());
    case 2:
      return is_cube ? the_diagonals(rules) : some_lines(random, extents);
    case 3:
    case 4:
      return some_boxes(random, extents);
    default:
      return some_lines(random, extents);
  }
}

void add_bounds(Random& random, Both& both) {
  oracle::Family& plain = both.plain;
  switch (random.below(10)) {
    case 0:
      plain.at_most = random.below(4);
      both.family = both.family.at_most(plain.at_most);
      break;
    case 1:
      plain.at_least = plain.at_most = random.between(1, 2);
      both.family = both.family.exactly(plain.at_most);
      break;
    case 2:
      plain.at_least = random.below(3);
      plain.at_most = plain.at_least + random.below(3);
      both.family = both.family.between(plain.at_least, plain.at_most);
      break;
    case 3:
      plain.at_most = Limits::max();
      both.family = both.family.any_number();
      break;
    default:
      break;
  }
}

void add_sums(Random& random, const Numbers& cells, Both& both) {
  for (const oracle::Group& group : both.plain.groups) {
    Number sum = random.one_in(20) ? 1 : 0;
    for (const std::int64_t cell : group) sum += cells[cell];
    both.plain.sums.push_back(static_cast<std::int64_t>(sum));
  }
  both.family = both.family.sums(both.plain.sums);
}

oracle::Rules some_grid(Random& random) {
  oracle::Rules rules;
  const std::int64_t rank = random.between(1, 4);
  const std::int64_t longest = Extents{60, 12, 6, 4}[rank - 1];
  const bool is_cube = random.one_in(3);
  const std::int64_t side = random.between(1, longest);
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    rules.extents.push_back(is_cube ? side : random.between(1, longest));
  }
  const auto values = random.pick<std::int64_t>(
      {side, side, random.between(1, 12), random.between(1, 33), 256, 700, 70'000, 1LL << 40});
  rules.first = random.pick<std::int64_t>(
      {0, 1, 1, -3, -128, 250, 65'530, 1LL << 33, Limits::min(), Limits::max() - (values - 1)});
  rules.last = rules.first + (values - 1);
  const Number blank =
      random.pick<Number>({0, -1, Number{rules.first} - 1, Number{rules.last} + 1});
  const bool possible = (blank < rules.first || blank > rules.last) && blank >= Limits::min() &&
                        blank <= Limits::max();
  if (possible && !random.one_in(4)) rules.blank = static_cast<std::int64_t>(blank);
  return rules;
}

/// The number of the cell at `at + step`, or -1 if that is outside the grid.
std::int64_t shifted(const Extents& extents, const Extents& at, const Extents& step,
                     const Extents& periodic) {
  std::int64_t cell = 0;
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    std::int64_t index = at[axis] + step[axis];
    if (std::count(periodic.begin(), periodic.end(), axis) > 0)
      index = (index + extents[axis]) % extents[axis];
    if (index < 0 || index >= extents[axis]) return -1;
    cell = cell * extents[axis] + index;
  }
  return cell;
}

}  // namespace

oracle::Family plain_neighbors(const Extents& extents, const std::vector<Extents>& offsets,
                               const Extents& periodic) {
  std::set<Extents> forwards;
  for (const Extents& offset : offsets) {
    Extents opposite = offset;
    for (std::int64_t& step : opposite) step = -step;
    forwards.insert(std::max(offset, opposite));
  }
  oracle::Family plain;
  plain.skips_empty = true;
  for (std::int64_t cell = 0; cell < volume_of(extents); ++cell) {
    for (const Extents& step : forwards) {
      const std::int64_t other = shifted(extents, coordinates(cell, extents), step, periodic);
      plain.groups.push_back(other < 0 ? oracle::Group() : oracle::Group{cell, other});
    }
  }
  return plain;
}

oracle::Family plain_windows(const Extents& extents, const Extents& shape,
                             const Extents& periodic) {
  std::vector<Extents> steps(volume_of(shape));
  for (std::int64_t n = 0; n < volume_of(shape); ++n) steps[n] = coordinates(n, shape);
  oracle::Family plain;
  for (std::int64_t cell = 0; cell < volume_of(extents); ++cell) {
    const Extents at = coordinates(cell, extents);
    oracle::Group group;
    for (const Extents& step : steps) group.push_back(shifted(extents, at, step, periodic));
    if (std::count(group.begin(), group.end(), -1) == 0) plain.groups.push_back(group);
  }
  return plain;
}

Puzzle any_rules(Random& random) {
  const oracle::Rules grid = some_grid(random);
  gridcheck::Values values(grid.first, grid.last);
  if (grid.blank) values = values.with_blank(*grid.blank);
  Puzzle puzzle{gridcheck::Rules(grid.extents, values), grid, {}};

  // Cyclic shifts satisfy lines, and all-different cells satisfy every at-most-once family.
  const std::int64_t count = grid.last - grid.first + 1;
  const std::int64_t shift = random.below(count);
  for (std::int64_t cell = 0; cell < grid.cell_count(); ++cell) {
    const Extents at = coordinates(cell, grid.extents);
    const std::int64_t n =
        count >= grid.cell_count() ? cell : std::accumulate(at.begin(), at.end(), std::int64_t{0});
    puzzle.cells.push_back(grid.first + (n + shift) % count);
  }

  const bool sums_fit = grid.first > -(1LL << 50) && grid.last < 1LL << 50;
  bool has_cells = false;
  for (std::int64_t n = random.between(1, 3); n > 0 || !has_cells; --n) {
    Both both = some_family(random, grid);
    const auto& groups = both.plain.groups;
    const bool is_empty =
        std::all_of(groups.begin(), groups.end(), [](const auto& group) { return group.empty(); });
    if (is_empty && both.is_stencil) continue;
    has_cells = has_cells || !is_empty;
    add_bounds(random, both);
    if (sums_fit && !both.plain.skips_empty && random.one_in(5))
      add_sums(random, puzzle.cells, both);
    puzzle.rules = puzzle.rules.with(both.family);
    puzzle.plain.families.push_back(both.plain);
  }
  return puzzle;
}

}  // namespace support
