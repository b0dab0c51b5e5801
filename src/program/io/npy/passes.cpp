#include "program/io/npy/passes.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "checks/grid/access.hpp"
#include "checks/grid/grid_check.hpp"
#include "checks/grid/tiling.hpp"
#include "core/fail.hpp"
#include "driver/check.hpp"

namespace gridcheck::io {

using namespace detail;

namespace {

constexpr Index least_worthwhile = Index{1} << 22;
/// A listed cell needs its number too, in several copies: as much as so many cells of a tile.
constexpr Index list_cost = 12;

Index cell_bytes(const Shape& shape) { return shape.file ? 8 : 4; }

/// Windows are lists, which are held whole, and in several copies while they are made.
Rules rules_within(const Shape& shape, Index memory_limit) {
  constexpr Index bytes_a_cell = 40;
  if (shape.game == Game::windoku && shape.cells() > memory_limit / bytes_a_cell)
    fail("--memory-limit is too small: the windows need {} bytes", shape.cells() * bytes_a_cell);
  return shape.rules();
}

template <class Numbers>
Tile tile_of(const Numbers& cells, const Region& region, const Point& stride,
             const CompiledRules& grid) {
  return {cells.data(), cell_type<typename Numbers::value_type>(), region, stride, grid.alphabet()};
}

}  // namespace

bool Passes::suit(const Shape& shape, std::int64_t memory_limit) {
  return shape.cells() > std::min(least_worthwhile, memory_limit / 8 / cell_bytes(shape));
}

Passes::Passes(const NpyArray& array, std::int64_t memory_limit, std::int64_t most_cells)
    : array_(array),
      rules_(rules_within(array.format().shape, memory_limit)),
      grid_(GridAccess::grid(rules_)),
      memory_limit_(memory_limit),
      most_cells_(lesser(most_cells, memory_limit / 4 * 3 / cell_bytes(array.format().shape))) {
  // The first sweep also counts the blanks and the cells out of range.
  if (!grid_.cover().regions.empty()) sweeps_.push_back({unit_extent, {}});
  const auto listed = static_cast<Index>(grid_.cover().listed.size());
  for (Index begin = 0, step = greater(1, most_cells_ / list_cost); begin < listed; begin += step)
    list_parts_.push_back({-1, begin, lesser(begin + step, listed)});
  for (int family = 0; family < grid_.family_count(); ++family) {
    if (grid_.family(family).is_stencil()) {
      plan_stencil(family);
    } else {
      grid_.family(family).is_list() ? plan_lists(family) : plan_boxes(family);
    }
  }
  count_ = static_cast<Index>(list_parts_.size());
  for (Sweep& sweep : sweeps_) {
    if (!sweep.has_halo) enlarge(sweep);
    sweep.tiles = boxes_touching(grid_.region(), sweep.tile);
    count_ += sweep.tiles.size();
  }
}

void Passes::refuse(const GroupSet& family, std::int64_t cost) const {
  fail("--memory-limit is too small: one {} needs {} bytes", family.name,
       divide_up(cost * cell_bytes(array_.format().shape), 3) * 4);
}

void Passes::plan_boxes(int family) {
  const Point& shape = grid_.family(family).shape;
  if (volume(shape) > most_cells_) refuse(grid_.family(family), volume(shape));
  for (Sweep& sweep : sweeps_) {
    if (sweep.has_halo) continue;
    Point common;
    for (int axis = 0; axis < axes; ++axis) common[axis] = std::lcm(sweep.tile[axis], shape[axis]);
    // Tiles that reach over most of the grid would leave nothing for other ranks.
    const Index most = greater(volume(shape), greater(least_worthwhile, grid_.cell_count() / 16));
    if (volume(common) > lesser(most, most_cells_)) continue;
    sweep.tile = common;
    sweep.families.push_back(family);
    return;
  }
  sweeps_.push_back({shape, {family}});
}

void Passes::plan_stencil(int family) {
  const Groups& stencil = grid_.family(family);
  const auto cost = [&](const Region& anchors) {
    return stencil.is_scattered(anchors) ? anchors.size() * (stencil.per_anchor + 1)
                                         : stencil.reach(anchors).size();
  };
  const Index most = lesser(most_cells_, greater(least_worthwhile, grid_.cell_count() / 16));
  Region tile = grid_.region();
  while (cost(tile) > most && tile.size() > 1) tile = split(tile, 1, 2).first;
  if (cost(tile) > most_cells_) refuse(grid_.family(family), cost(tile));
  sweeps_.push_back({tile.extent, {family}, true});
}

void Passes::plan_lists(int family) {
  const GroupSet& lists = grid_.family(family);
  const auto cost = [&](Index begin, Index end) {
    return (lists.lists->offsets[end] - lists.lists->offsets[begin] + end - begin) * list_cost;
  };
  for (Index begin = 0, end = 0; begin < lists.per_board(); begin = end) {
    while (end < lists.per_board() && cost(begin, end + 1) <= most_cells_) ++end;
    if (end == begin) refuse(lists, cost(begin, begin + 1));
    list_parts_.push_back({family, begin, end});
  }
}

/// Along the file first, for long reads.
void Passes::enlarge(Sweep& sweep) const {
  const Index most = lesser(most_cells_, greater(least_worthwhile, grid_.cell_count() / 16));
  for (int i = 1; i < axes; ++i) {
    const int axis = array_.is_column_major() ? i : axes - i;
    const Index times = greater(1, most / volume(sweep.tile));
    sweep.tile[axis] = lesser(grid_.extent[axis], sweep.tile[axis] * times);
  }
}

Report Passes::validate(const Rules& rules, const std::vector<Tile>& tiles,
                        const GroupSelection& selection) const {
  Options options;
  options.memory_limit = memory_limit_ / 4;
  try {
    return run_once<GridCheck>({}, std::nullopt, options, rules, tiles, selection);
  } catch (const Error& error) {
    fail("with a quarter of --memory-limit as scratch memory: {}", error.what());
  }
}

Report Passes::check(std::int64_t board, std::int64_t pass, NpyArray::Poll poll) {
  for (const Sweep& sweep : sweeps_) {
    if (pass < sweep.tiles.size()) {
      const Region tile = intersect(cells_of(sweep.tiles.point(pass), sweep.tile), grid_.region());
      return check_tile(sweep, tile, board, poll);
    }
    pass -= sweep.tiles.size();
  }
  return check_list_part(list_parts_[pass], board, poll);
}

std::vector<Region> Passes::parts_for(const Sweep& sweep, const Region& tile) const {
  if (!sweep.has_halo) return {tile};
  const Groups& stencil = grid_.family(sweep.families.front());
  const Region anchors = intersect(tile, {{}, stencil.lattice});
  std::vector<Region> parts;
  const auto add = [&](const Region& cells) {
    stencil.for_each_image(cells, [&](const Region& part, const Point&) {
      subtract(parts, part);
      parts.push_back(part);
    });
  };
  if (anchors.empty()) return parts;
  add(stencil.is_scattered(anchors) ? anchors : stencil.reach(anchors));
  for (Index k = 0; k < stencil.per_anchor && stencil.is_scattered(anchors); ++k)
    add(anchors + stencil.steps[k]);
  return parts;
}

Report Passes::check_tile(const Sweep& sweep, const Region& tile, std::int64_t board,
                          NpyArray::Poll poll) {
  const std::vector<Region> parts = parts_for(sweep, tile);
  cells_.resize(greater(1, static_cast<Index>(parts.size())));
  std::vector<Tile> tiles;
  for (const Region& part : parts) {
    CellArray& cells = cells_[tiles.size()];
    const Point stride = array_.read(part.along(0, board, board + 1), poll, false, cells);
    tiles.push_back(
        std::visit([&](const auto& all) { return tile_of(all, part, stride, grid_); }, cells));
  }
  GroupSelection selection{std::vector<Region>(grid_.family_count())};
  if (&sweep == sweeps_.data() && !sweep.has_halo) selection.cells = tile;
  for (const int f : sweep.families) {
    const GroupSet& family = grid_.family(f);
    selection.groups[f] =
        sweep.has_halo ? intersect(tile, {{}, family.lattice}) : boxes_touching(tile, family.shape);
  }
  return validate(rules_, tiles, selection);
}

std::vector<std::int64_t> Passes::read_members(const Index* members, Index count,
                                               std::int64_t board, NpyArray::Poll poll) {
  std::vector<std::int64_t> cells;
  cells_.resize(1);
  for (Index i = 0, length = 0; i < count; i += length) {
    Region run{grid_.region().point(members[i]), unit_extent};
    const Index room = lesser(count - i, grid_.extent[axes - 1] - run.offset[axes - 1]);
    for (length = 1; length < room && members[i + length] == members[i] + length;) ++length;
    run.offset[0] = board;
    run.extent[axes - 1] = length;
    array_.read(run, poll, false, cells_[0]);
    std::visit([&](const auto& some) { cells.insert(cells.end(), some.begin(), some.end()); },
               cells_[0]);
  }
  return cells;
}

/// Its members are checked as a line of their own, and the violations then get their true numbers.
Report Passes::check_list_part(const ListPart& part, std::int64_t board, NpyArray::Poll poll) {
  const GroupSet* const family = part.family >= 0 ? &grid_.family(part.family) : nullptr;
  std::vector<Index> offsets{0, part.end - part.begin};
  const Index* members = family == nullptr ? grid_.cover().listed.data() + part.begin : nullptr;
  if (family != nullptr) {
    const Lists& lists = *family->lists;
    members = lists.members.data() + lists.offsets[part.begin];
    offsets.assign(&lists.offsets[part.begin], &lists.offsets[part.end] + 1);
    for (Index& offset : offsets) offset -= lists.offsets[part.begin];
  }
  std::vector<std::int64_t> cells = read_members(members, offsets.back(), board, poll);
  std::vector<Index> places(cells.size());
  std::iota(places.begin(), places.end(), 0);
  if (cells.empty()) cells.push_back(0);  // A grid needs one.

  Family line = lines(0).any_number();
  if (family != nullptr) {
    line = groups(offsets, places).between(family->bounds.at_least, family->bounds.at_most);
    if (!family->all_sums.empty())
      line = line.sums(
          std::vector(family->all_sums.begin() + part.begin, family->all_sums.begin() + part.end));
  }
  Rules rules = Rules({cells.size()}, grid_.values).with(line);
  // Empty groups can break a bound or a sum, but rules that have no other group are refused.
  if (places.empty()) rules = rules.with(lines(0).any_number());
  const CompiledRules& grid = GridAccess::grid(rules);
  GroupSelection selection{std::vector<Region>(grid.family_count())};
  if (family != nullptr) selection.groups[0].extent = grid.family(0).lattice;
  if (family == nullptr) selection.cells = grid.region();
  const Report report =
      validate(rules, {tile_of(cells, grid.region(), unit_extent, grid)}, selection);
  std::vector<Violation> violations = report.violations();
  for (Violation& violation : violations) {
    for (Index& cell : violation.cells) cell = members[cell];
    if (family == nullptr) continue;
    violation.family = part.family;
    violation.group += part.begin;
  }
  return Access::report(Access::counts(report), nullptr, {std::move(violations)});
}

Report Passes::merge(const Report& a, const Report& b) {
  const auto key = [](const Violation& v) {
    return std::tuple(v.kind, v.family, v.family < 0 ? v.cells.front() : v.group, v.value);
  };
  std::vector<Violation> violations;
  std::merge(a.violations().begin(), a.violations().end(), b.violations().begin(),
             b.violations().end(), std::back_inserter(violations),
             [&](const Violation& x, const Violation& y) { return key(x) < key(y); });
  violations.resize(std::min<std::size_t>(violations.size(), Options().max_violations));
  detail::Counts counts{a.violation_count() + b.violation_count(), a.blanks() + b.blanks()};
  for (std::size_t kind = 0; kind < counts.kinds.size(); ++kind)
    counts.kinds[kind] = Access::counts(a).kinds[kind] + Access::counts(b).kinds[kind];
  return Access::report(counts, nullptr, {std::move(violations)});
}

}  // namespace gridcheck::io
